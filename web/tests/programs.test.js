// Every page of the site in every browser, against the driver's legacy path.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import { ROOT, TARGET, canvasOf, reach, useBrowser } from "./browser.js";
import { assertMatch, nativePicture } from "./pictures.js";

const QUERY = process.env.WEB_QUERY ?? "frames=12&size=640x480&input=Left*5,Up*4";
const TUTORIALS = readdirSync(`${ROOT}/demos/examples`);
const DEMOS = readdirSync(`${ROOT}/demos/src/bin`).map((file) => basename(file, ".rs"));
const PROGRAMS = [...DEMOS.filter((name) => name !== "glcompare"), ...TUTORIALS];

/** SwiftShader is another rasteriser, which filters textures and places edges in its own way. */
const BROWSERS = { llvmpipe: {}, firefox: {}, swiftshader: { percent: 1, step: 40 } };

const references = new Map();
function referenceOf(name) {
  const program = `${TARGET}/release/${TUTORIALS.includes(name) ? "examples/" : ""}${name}`;
  if (!references.has(name)) references.set(name, nativePicture(program, QUERY));
  return references.get(name);
}

for (const [browser, tolerance] of Object.entries(BROWSERS)) {
  describe(browser, () => {
    const open = useBrowser(browser);
    for (const name of PROGRAMS) {
      test(name, async (t) => {
        const page = await open(t, `${name}/index.html?${QUERY}`);
        await reach(page, "ended");
        const picture = await canvasOf(page);
        assert.deepEqual(page.faults, []);
        const found = assertMatch(`${name}-${browser}`, picture, referenceOf(name), tolerance);
        t.diagnostic(`${found.toFixed(3)}% of pixels differ`);
      });
    }
  });
}

describe("the gallery", () => {
  const open = useBrowser("swiftshader");
  test("shows a picture of each program, and leads to it and its source", async (t) => {
    const page = await open(t, "index.html");
    const cards = await page.$$eval("a:has(img)", (links) => links.map((link) => link.getAttribute("href")));
    assert.deepEqual(cards.sort(), PROGRAMS.map((name) => `${name}/index.html`).sort());
    await Promise.all([page.waitForNavigation(), page.click("a[href^=cube]")]);
    await reach(page, "running");
    await Promise.all([page.waitForNavigation(), page.click("a[href='source.html']")]);
    const source = await page.$eval("pre", (block) => block.textContent);
    assert.equal(source.trim(), readFileSync(`${ROOT}/demos/examples/cube/main.rs`, "utf8").trim());
    assert.deepEqual(page.faults, []);
  });
});

test("the downloads are small", (t) => {
  for (const name of PROGRAMS) {
    const folder = `${TARGET}/web/${name}`;
    const files = readdirSync(folder).filter((file) => !["source.html", "picture.png"].includes(file));
    const kilobytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${folder}/${file}`)).length, 0) / 1000;
    t.diagnostic(`${name}: ${Math.round(kilobytes)} KB gzipped`);
    assert.ok(kilobytes < (TUTORIALS.includes(name) ? 600 : 3000), `${name} takes ${kilobytes} KB`);
  }
});
