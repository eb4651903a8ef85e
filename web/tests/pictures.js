// The driver's own pictures, and how far others are from them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { PNG } from "pngjs";

import { TARGET } from "./browser.js";

const FOLDER = `${TARGET}/web-pictures`;
mkdirSync(FOLDER, { recursive: true });

/** Runs a desktop program on the legacy path, with a page's query for its flags. */
export function nativePicture(program, query, { files = [], cwd } = {}) {
  const flags = [...new URLSearchParams(query)].map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`));
  const file = `${FOLDER}/native.png`;
  execFileSync(program, ["--headless", "--gl=native", `--screenshot=${file}`, ...flags, ...files], { cwd, stdio: "pipe" });
  return PNG.sync.read(readFileSync(file));
}

/** The percentage of pixels in which a colour is off by more than `step`. */
export function difference(first, second, step = 8) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  let count = 0;
  for (let at = 0; at < first.data.length; at += 4) {
    count += [at, at + 1, at + 2].some((index) => Math.abs(first.data[index] - second.data[index]) > step);
  }
  return (100 * count) / (first.width * first.height);
}

/** Keeps both pictures, and returns their difference. */
export function assertMatch(name, actual, reference, { percent = 0.5, step = 8 } = {}) {
  writeFileSync(`${FOLDER}/${name}.png`, PNG.sync.write(actual));
  writeFileSync(`${FOLDER}/${name}-native.png`, PNG.sync.write(reference));
  const firstPixel = reference.data.subarray(0, 4);
  const plain = { ...reference, data: Buffer.alloc(reference.data.length, firstPixel) };
  assert.ok(difference(plain, reference, step) > percent, `the reference of ${name} is all but blank`);
  const found = difference(actual, reference, step);
  assert.ok(found <= percent, `${found.toFixed(3)}% of pixels differ: see ${FOLDER}/${name}.png`);
  return found;
}
