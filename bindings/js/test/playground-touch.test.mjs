// The playground under fingers, and its zoom.

import assert from "node:assert/strict";
import test from "node:test";
import { example, PHONE, picture, visit } from "./playground-page.mjs";
import { randomRoom, seeded } from "./support.mjs";

const SHAPE = [40, 40];
const FIELD = picture(...SHAPE, (row, col) => ({ "0,0": "S", "39,39": "T" })[[row, col]] ?? ".");

/** Gives a function that sends the browser a touch event, with the place of each finger that is down. */
async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, ...places) => {
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
}

const cellIn = (readout) => readout.match(/\d+/g).slice(0, 2).map(Number);

async function assertOnScreen(page, ...selectors) {
  for (const selector of selectors) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && x + width <= 375 && y >= 0 && y + height <= 667, `${selector} is at ${x}, ${y}`);
  }
}

test("a pinch zooms about its middle, two fingers pan, and neither paints", async (context) => {
  const { page, text, load, at, json } = await visit(context, "", PHONE);
  const touch = await fingers(page);
  await load(FIELD);
  await page.click("#clear");
  await page.click("#undo");
  const before = await json();
  const [[x, y], [aside]] = [await at([10, 20], SHAPE), await at([10, 28], SHAPE)];
  // The first finger lands early, and slips.
  await touch("Start", [x - 35, y]);
  await touch("Move", [x - 15, y]);
  await touch("Start", [x - 15, y], [x + 15, y]);
  await touch("Move", [x - 60, y], [x + 60, y]);
  await touch("End");
  assert.ok(await page.isEnabled("#redo"));
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);

  await page.locator("#pan").check();
  const read = async (...place) => (await page.touchscreen.tap(...place), cellIn(await text("#cell")));
  assert.deepEqual(await read(x, y), [10, 20]);
  assert.deepEqual(await read(aside, y), [10, 22]);
  await touch("Start", [x, y], [x, y + 60]);
  await touch("Move", [aside, y], [aside, y + 60]);
  await touch("End");
  assert.deepEqual(await read(aside, y), [10, 20]);
  assert.deepEqual(await json(), before);
});

test("the finger that stays after a pinch does not paint", async (context) => {
  const { page, text, at } = await visit(context, "", PHONE);
  const touch = await fingers(page);
  const [x, y] = await at([8, 8], [19, 29]);
  await touch("Start", [x, y], [x + 40, y]);
  await touch("Move", [x, y], [x + 80, y]);
  await touch("Move", [x, y]);
  await touch("Move", [x, y + 60]);
  await touch("End");
  await text("#headline");
  assert.ok(await page.isEnabled("#zoom-fit"));
  assert.ok(await page.isDisabled("#undo"));
});

test("a finger draws, and a tap leaves its readout", async (context) => {
  const { page, text, load, at } = await visit(context, "", PHONE);
  const touch = await fingers(page);
  await load("S...T\n.....\n.....");
  await touch("Start", await at([0, 2], [3, 5]));
  await touch("Move", await at([1, 2], [3, 5]));
  await touch("End");
  assert.equal(await text("#headline"), "Cost 8");
  await page.touchscreen.tap(...(await at([2, 2], [3, 5])));
  assert.deepEqual([await text("#headline"), await text("#cell")], ["No route", "Row 2, column 2: wall"]);
  await page.tap("#undo");
  assert.equal(await text("#headline"), "Cost 8");
});

test("a phone has the map, Undo, the answer and any warning on one screen", async (context) => {
  const { page, text, load, pick } = await visit(context, "", PHONE);
  const essentials = ["#map", "#undo", "#redo", "#zoom-fit", "#headline"];
  for (const job of ["Route", "Cut", "Melt"]) {
    await pick(job);
    await text("#headline");
    await assertOnScreen(page, ...essentials);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  }
  await load(example("1420").replace("K", "x"));
  assert.match(await text("#notice"), /line 3/);
  await assertOnScreen(page, "#notice", "#load");
  await load(randomRoom(seeded(4)).join(""));
  await text("#notice");
  await assertOnScreen(page, "#notice", ...essentials);
});

test("a phone keeps the map in sight while a row is picked", async (context) => {
  const { page, text, pick } = await visit(context, "", PHONE);
  for (const job of ["Route", "Cut", "Melt"]) {
    await pick(job);
    await text("#rows");
    await page.locator("#rows button").last().tap();
    await text("#rows");
    await assertOnScreen(page, "#map", "#rows [aria-current=true]");
  }
});

test("a narrow phone has no need to scroll sideways", async (context) => {
  const { page, text, pick } = await visit(context, "", { ...PHONE, viewport: { width: 320, height: 640 } });
  for (const job of ["Route", "Cut", "Melt"]) {
    await pick(job);
    await text("#headline");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, job);
  }
});

test("buttons, the wheel and keys zoom, and a stroke lands on the cell under it", async (context) => {
  const { page, text, load, at, readout } = await visit(context);
  await load(FIELD);
  const place = await at([30, 30], SHAPE);
  await page.mouse.move(...place);
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await page.locator("#zoom-fit:enabled").waitFor();
  await page.mouse.click(...place);
  assert.equal(await text("#cell"), "Row 30, column 30: wall");
  await page.click("#zoom-fit");
  assert.equal(await readout(SHAPE, [30, 30]), "Row 30, column 30: wall");
  assert.equal(await readout(SHAPE, [30, 31]), "Row 30, column 31: cost 1");

  // The readout is of the place where this row would be on the whole map.
  const topRow = async () => cellIn(await readout(SHAPE, [0, 20]))[0];
  await page.click("#zoom-in");
  assert.equal(await topRow(), 10);
  await page.locator("#map").press("-");
  assert.equal(await topRow(), 0);
  await page.locator("#map").press("+");
  for (let step = 0; step < 39; step++) await page.keyboard.press("ArrowDown");
  assert.equal(await topRow(), 20);
});
