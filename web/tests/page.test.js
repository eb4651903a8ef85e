// A page as its visitor meets it: keys, pointer, files, and what can go wrong.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { TARGET, canvasOf, eventually, reach, textOf, useBrowser } from "./browser.js";
import { assertMatch, difference, nativePicture } from "./pictures.js";

const SIZE = "size=320x240";
const PHONE = { width: 390, height: 780, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const scratch = mkdtempSync(`${tmpdir()}/glweb-`);
after(() => rmSync(scratch, { recursive: true }));

function save(name, bytes) {
  writeFileSync(`${scratch}/${name}`, bytes);
  return `${scratch}/${name}`;
}

function hills() {
  const map = new PNG({ width: 65, height: 65 });
  for (let at = 0; at < 65 * 65; at++) {
    const height = 128 + 100 * Math.sin((at % 65) / 7) * Math.cos(at / 500);
    map.data.set([height, height, height, 255], 4 * at);
  }
  return PNG.sync.write(map, { colorType: 0 });
}

/** The picture must be still before `act`, and another after it. */
async function assertAnswers(page, act) {
  await reach(page, "running");
  const before = await eventually(async () => {
    const first = await canvasOf(page);
    await pause(200);
    assert.equal(difference(first, await canvasOf(page)), 0);
    return first;
  });
  const { x, y, width, height } = await (await page.$("canvas")).boundingBox();
  await act(x + width / 2, y + height / 2);
  await eventually(async () => assert.ok(difference(before, await canvasOf(page)) > 1));
  assert.deepEqual(await page.evaluate(() => [scrollX, scrollY]), [0, 0]);
  assert.deepEqual(page.faults, []);
}

async function assertFails(page, words) {
  await page.waitForSelector("body[data-state=failed]");
  await page.waitForSelector("#message", { visible: true });
  const message = await textOf(page, "#message");
  assert.ok(message.includes(words), message);
}

for (const browser of ["llvmpipe", "firefox"]) {
  describe(`input in ${browser}`, () => {
    const open = useBrowser(browser);

    test("typed keys do what the script does, and Escape ends the program", async (t) => {
      const page = await open(t, `bezier/index.html?${SIZE}`);
      await reach(page, "running");
      await page.keyboard.type("++");
      const reference = nativePicture(`${TARGET}/release/examples/bezier`, `${SIZE}&input=%2B,%2B`);
      await eventually(async () => assertMatch("typed", await canvasOf(page), reference, { percent: 0.1 }));
      await page.keyboard.press("Escape");
      await reach(page, "ended");
      assertMatch("last-frame", await canvasOf(page), reference, { percent: 0.1 });
    });

    test("a held key, a drag and the wheel steer", async (t) => {
      const page = await open(t, `explorer/index.html?${SIZE}`);
      await assertAnswers(page, () => page.keyboard.press("ArrowDown", { delay: 500 }));
      await assertAnswers(page, async (x, y) => {
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + 60, y, { steps: 4 });
        await page.mouse.up();
      });
      await assertAnswers(page, () => page.mouse.wheel({ deltaY: 400 }));
    });

    test("a picked file opens", async (t) => {
      const [file, query] = [save("höhe #1.png", hills()), `${SIZE}&frames=2`];
      const page = await open(t, `explorer/index.html?${query}`);
      await reach(page, "ended");
      await (await page.$("#files")).uploadFile(file);
      const reference = nativePicture(`${TARGET}/release/explorer`, query, { files: [file] });
      await eventually(async () => assertMatch("picked", await canvasOf(page), reference));
    });
  });
}

describe("a page", () => {
  const open = useBrowser("llvmpipe");

  test("opens a dropped file", async (t) => {
    const query = `${SIZE}&frames=2`;
    const page = await open(t, `pcx_viewer/index.html?${query}`);
    await reach(page, "ended");
    const files = [save("dropped.png", hills())];
    const devtools = await page.createCDPSession();
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
    }
    const reference = nativePicture(`${TARGET}/release/pcx_viewer`, query, { files });
    await eventually(async () => assertMatch("dropped", await canvasOf(page), reference));
  });

  test("joins packed tiles and a grid with its header, and drapes a picture", async (t) => {
    const heights = (west) => Array.from({ length: 64 * 64 }, (_, i) => Math.round(300 + 200 * Math.sin((west + (i % 64)) / 9) * Math.cos(i / 640)));
    const header = (west) => `ncols 64\nnrows 64\nxllcorner ${5e5 + 30 * west}\nyllcorner 4000000\ncellsize 30\n`;
    const files = [
      save("west.asc.gz", gzipSync(header(0) + heights(0).join(" "))),
      save("east.flt", Buffer.from(Float32Array.from(heights(64)).buffer)),
      save("east.hdr", Buffer.from(`${header(64)}byteorder LSBFIRST\n`)),
    ];
    const [picture, query] = [save("photo.png", hills()), `${SIZE}&frames=2`];
    const page = await open(t, `explorer/index.html?${query}&texture=photo.png`);
    await reach(page, "failed");
    await (await page.$("#files")).uploadFile(...files, picture);
    const reference = nativePicture(`${TARGET}/release/explorer`, `${query}&texture=${picture}`, { files });
    await eventually(async () => assertMatch("joined", await canvasOf(page), reference));
  });

  test("is steered by fingers", async (t) => {
    const page = await open(t, "explorer/index.html", (it) => it.setViewport({ ...PHONE, deviceScaleFactor: 1 }));
    await assertAnswers(page, async (x, y) => {
      const finger = await page.touchscreen.touchStart(x, y);
      for (const step of [30, 60, 90]) await finger.move(x + step, y - step / 3);
      await finger.end();
    });
    await assertAnswers(page, async (x, y) => {
      const fingers = [await page.touchscreen.touchStart(x - 20, y), await page.touchscreen.touchStart(x + 20, y)];
      for (const step of [40, 60, 80]) await fingers[1].move(x + step, y);
      for (const finger of fingers) await finger.end();
    });
    await assertAnswers(page, async () => {
      const finger = await (await page.$(".arrows [data-key=Left]")).touchStart();
      await pause(500);
      await finger.end();
    });
  });

  test("presses a listed key for a tap, but not for a swipe", async (t) => {
    const page = await open(t, "explorer/index.html", (it) => it.setViewport({ ...PHONE, deviceScaleFactor: 1 }));
    await reach(page, "running");
    const escape = await page.$(".keys [data-key=Escape]");
    await escape.scrollIntoView();
    const { x, y } = await escape.clickablePoint();
    const finger = await page.touchscreen.touchStart(x, y);
    for (const step of [30, 60]) await finger.move(x, y + step);
    await finger.end();
    await pause(1000);
    await reach(page, "running");
    await escape.tap();
    await reach(page, "ended");
  });

  test("follows the window at the screen's density", async (t) => {
    const page = await open(t, "bezier/index.html", (it) => it.setViewport(PHONE));
    await reach(page, "running");
    for (const width of [390, 700]) {
      await page.setViewport({ ...PHONE, width });
      await eventually(async () => {
        const [picture, box] = [await canvasOf(page), await (await page.$("canvas")).boundingBox()];
        assert.equal(picture.width, 2 * width);
        assert.ok(Math.abs(picture.height - 2 * box.height) <= 1);
        const reference = nativePicture(`${TARGET}/release/examples/bezier`, `size=${picture.width}x${picture.height}`);
        assertMatch("resized", picture, reference);
      });
    }
  });

  test("fills the screen", async (t) => {
    const page = await open(t, "bezier/index.html");
    await page.click("#full-screen");
    await page.waitForFunction(() => document.fullscreenElement?.contains(document.querySelector("canvas")));
  });

  test("switches to the listing as published", async (t) => {
    const query = `${SIZE}&frames=12`;
    const page = await open(t, `flag/index.html?${query}`);
    await reach(page, "ended");
    const reference = nativePicture(`${TARGET}/release/flag`, `${query}&as-published`);
    assert.ok(difference(await canvasOf(page), reference) > 1);
    await page.click("#as-published");
    await eventually(async () => assertMatch("published", await canvasOf(page), reference));
  });

  for (const name of ["multitexture", "cube"]) {
    test(`runs ${name} at one speed on screens of any rate`, async (t) => {
      // Only the screen's beat and timers move the page's clock, so the machine's speed does not count.
      const screen = (beat) => {
        const later = setTimeout.bind(window);
        let now = 0;
        performance.now = () => now;
        window.setTimeout = (act, delay = 0) => later(() => act((now += delay)));
        window.requestAnimationFrame = (draw) => setTimeout(draw, beat - (now % beat) || beat);
        window.cancelAnimationFrame = clearTimeout.bind(window);
      };
      const durations = [];
      for (const beat of [16, 32, 7]) {
        const page = await open(t, `${name}/index.html?size=32x32&frames=90`, (it) => it.evaluateOnNewDocument(screen, beat));
        await reach(page, "ended");
        durations.push(await page.evaluate(() => performance.now()));
      }
      assert.ok(durations.every((time) => time > 1000 && Math.abs(time / durations[0] - 1) < 0.05), `${durations}`);
    });
  }

  test("names a bad parameter, as text", async (t) => {
    await assertFails(await open(t, "flag/index.html?size=<b>big</b>"), "<b>big</b>");
    await assertFails(await open(t, "cube/index.html?framse=3"), "framse");
    await assertFails(await open(t, "cube/index.html?input=Lfet"), "Lfet");
    await assertFails(await open(t, "cube/index.html?gl=native"), "only the path es");
  });

  test("names a bad file, as text, and then opens a good one", async (t) => {
    const page = await open(t, `explorer/index.html?${SIZE}&frames=1`);
    await reach(page, "ended");
    const name = "<img src=x onerror=alert(1)>.png";
    await (await page.$("#files")).uploadFile(save(name, hills().subarray(0, 200)));
    await assertFails(page, name);
    await (await page.$("#files")).uploadFile(save("good.png", hills()));
    await page.waitForSelector("body[data-state=ended]");
    assert.deepEqual(page.faults, []);
  });

  test("tells of a lost context", async (t) => {
    const page = await open(t, "cube/index.html");
    await reach(page, "running");
    await page.$eval("canvas", (canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await assertFails(page, "context");
  });
});

describe("a browser without WebGL", () => {
  const open = useBrowser("no-webgl");
  test("is told so", async (t) => assertFails(await open(t, "cube/index.html"), "WebGL 2"));
});
