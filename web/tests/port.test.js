// A user's own crate, outside the checkout, with a Data folder.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, describe, test } from "node:test";

import { PNG } from "pngjs";

import { ROOT, TARGET, canvasOf, reach, textOf, useBrowser } from "./browser.js";

const crate = mkdtempSync(`${tmpdir()}/my port-`);
after(() => rmSync(crate, { recursive: true }));

describe("a port", () => {
  before(() => {
    for (const folder of ["src", "Data"]) mkdirSync(`${crate}/${folder}`);
    const manifest = `[package]\nname = "my_port"\nedition = "2024"\n[dependencies]\nengine.path = ${JSON.stringify(`${ROOT}/engine`)}\n`;
    writeFileSync(`${crate}/Cargo.toml`, manifest);
    copyFileSync(`${ROOT}/Cargo.lock`, `${crate}/Cargo.lock`);
    copyFileSync(`${ROOT}/web/tests/port.rs`, `${crate}/src/main.rs`);
    copyFileSync(`${ROOT}/docs/gallery/flag.png`, `${crate}/Data/Flag 1.png`);
    const env = { ...process.env, CARGO_TARGET_DIR: TARGET };
    execFileSync("make", ["page", `CRATE=${crate}`, `ARGS=--out '${crate}/site'`], { cwd: ROOT, env, stdio: "pipe" });
  });
  const open = useBrowser("swiftshader", `${crate}/site`);

  test("draws the image from its Data folder", async (t) => {
    const page = await open(t, "index.html?size=480x360&frames=1");
    await reach(page, "ended");
    assert.ok((await canvasOf(page)).data.equals(PNG.sync.read(readFileSync(`${crate}/Data/Flag 1.png`)).data));
    assert.deepEqual(page.faults, []);
  });

  test("shows a panic's message", async (t) => {
    const page = await open(t, "index.html?input=P");
    await page.waitForSelector("body[data-state=failed]");
    assert.match(await textOf(page, "#message"), /<P> was pressed/);
  });

  test("is not written over other files", () => {
    const { status, stderr } = spawnSync(`${TARGET}/release/glweb`, [crate, "--out", `${crate}/src`], { encoding: "utf8" });
    assert.equal(status, 2);
    assert.match(stderr, /holds other files/);
  });
});
