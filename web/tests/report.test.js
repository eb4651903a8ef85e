// glcompare's report, in a real browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, describe, test } from "node:test";

import { ROOT, TARGET, textOf, useBrowser } from "./browser.js";

const folder = mkdtempSync(`${tmpdir()}/report-`);
after(() => rmSync(folder, { recursive: true }));

describe("glcompare's report", () => {
  const open = useBrowser("swiftshader", folder);
  before(() => {
    const cube = `${TARGET}/release/examples/cube`;
    const flags = ["--original", cube, "--port", `${cube} --input Wait*3,l,Wait,l`, "--lib", `${ROOT}/target/libgl`];
    assert.equal(spawnSync(`${TARGET}/release/glcompare`, [...flags, "--out", folder]).status, 1);
  });

  const shown = (page) => page.$$eval("#frames img[data-shows]:not([hidden])", async (images) => {
    await Promise.all(images.map((image) => image.decode()));
    return images.map((image) => image.getAttribute("src"));
  });
  const isFindingLit = (page) => page.$eval("[data-finding]", (it) => !it.classList.contains("elsewhere"));

  test("opens on the first frame that differs, and steps through the others", async (t) => {
    const page = await open(t, "index.html");
    assert.match(await textOf(page, "#caption"), /^Frame 4 of 10.*Findings: 1$/);
    assert.deepEqual(await shown(page), ["frames/4-port.png", "frames/4-original.png", "frames/4-difference.png"]);
    assert.ok(await isFindingLit(page));

    await page.keyboard.press("ArrowLeft");
    assert.match(await textOf(page, "#caption"), /^Frame 3 of 10: 640x480, 0.000% of pixels differ$/);
    assert.ok(!(await isFindingLit(page)));
    for (let frame = 3; frame < 12; frame++) {
      await page.click("#on");
      await shown(page);
    }
    assert.match(await textOf(page, "#caption"), /^Frame 10 of 10/);
    await page.click("[data-finding] button");
    assert.match(await textOf(page, "#caption"), /^Frame 4 of 10/);
    assert.deepEqual(page.faults, []);
  });

  test("wipes between the two pictures", async (t) => {
    const page = await open(t, "index.html");
    const wipe = await page.$(".wipe");
    const pictureAt = async (share) => {
      await wipe.scrollIntoView();
      const { x, y, width, height } = await wipe.boundingBox();
      await page.mouse.click(x + share * width, y + height / 2);
      const clip = { x: width * 0.45, y: height * 0.3, width: 20, height: 20 };
      return wipe.screenshot({ clip, encoding: "base64" });
    };
    assert.notEqual(await pictureAt(0.1), await pictureAt(0.9));
  });
});
