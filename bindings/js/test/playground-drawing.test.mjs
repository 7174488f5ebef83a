// The playground's ground and marks, and its undo and redo.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid } from "gridcleave";
import { visit } from "./playground-page.mjs";
import { ADDRESSES } from "./stored/addresses.mjs";
import { randomRoom, seeded } from "./support.mjs";

const ROOM = [50, 50];

test("a base painted over rock leaves the rock, and over an exit is impossible", async (context) => {
  const { page, text, load, pick, stroke, readout, json } = await visit(context);
  const walls = randomRoom(seeded(4));
  const grid = Grid.read(walls.join(""));
  await load(walls.join(""));
  await page.click("#clear-marks");
  assert.deepEqual([await text("#headline"), await text("#detail")], ["Nothing to part", "Paint a source."]);
  await pick("Source");
  for (let row = 14; row <= 18; row++) await stroke(ROOM, [row, 28], [row, 32]);
  const { cells, inside } = await json();
  const expected = grid.cut("14,28:18,32", null, { nearest: "source" });
  assert.deepEqual([cells, inside], [expected.cells, expected.inside]);
  const rock = walls.indexOf(1, 14 * 50 + 28) % 50;
  assert.equal(await readout(ROOM, [14, rock]), `x ${rock}, y 14: wall, source`);

  await stroke(ROOM, [20, 0]);
  assert.equal(await text("#headline"), "Impossible");
  assert.match(await text("#detail"), /source lies on an exit at 0,20/);
  await pick("Unmark");
  await stroke(ROOM, [20, 0]);
  assert.equal(await text("#headline"), `Cost ${expected.cost}`);
  assert.equal(await readout(ROOM, [20, 0]), "x 0, y 20: cost 1, target");
});

test("dragging an end over walls and solid cells leaves them", async (context) => {
  const { text, load, pick, stroke, readout } = await visit(context);
  const shape = [2, 6];
  await load("S#X#.T\n......");
  await pick("Source");
  await stroke(shape, [0, 0], [0, 1]);
  assert.match(await text("#detail"), /source is on a wall/);
  await stroke(shape, [0, 1], [0, 2], [0, 3], [0, 4], [0, 0]);
  assert.equal(await text("#headline"), "Cost 7");
  assert.equal(await readout(shape, [0, 2]), "Row 0, column 2: solid");
});

test("each eraser keeps to its layer, and so does Clear marks", async (context) => {
  const { page, load, pick, stroke, readout } = await visit(context);
  const shape = [1, 5];
  await pick("Cut");
  await load("S#7.T");
  await pick("No-build");
  await stroke(shape, [0, 1], [0, 2]);
  await pick("Erase");
  await stroke(shape, [0, 1]);
  assert.equal(await readout(shape, [0, 1]), "Row 0, column 1: cost 1, no-build");
  await page.click("#undo");
  await pick("Unmark");
  await stroke(shape, [0, 1]);
  assert.equal(await readout(shape, [0, 1]), "Row 0, column 1: wall");
  await page.click("#clear-marks");
  assert.equal(await readout(shape, [0, 2]), "Row 0, column 2: cost 7");
});

test("a new wall takes its cell's cost away, and an old one tells of it", async (context) => {
  const { page, text, load, stroke } = await visit(context);
  await load("S.7.T");
  await stroke([1, 5], [0, 2]);
  await page.locator("#breaches").fill("1");
  assert.equal(await text("#headline"), "Cost 4");
  const old = await visit(context, ADDRESSES.find(({ name }) => name.includes("hides a cost")).address);
  assert.equal(await old.readout([3, 5], [0, 2]), "Row 0, column 2: wall, cost 7");
});

test("undo and redo stay in their job, and leave the settings", async (context) => {
  const { page, text, load, pick, stroke } = await visit(context);
  await load("S...T\n.....");
  await stroke([2, 5], [0, 2]);
  await page.selectOption("#connectivity", "8");
  await pick("Cut");
  const cut = await text("#headline");
  assert.ok(await page.isDisabled("#undo"));
  await page.keyboard.press("ControlOrMeta+z");
  assert.deepEqual([await text("#headline"), await page.inputValue("#jobs :checked")], [cut, "cut"]);

  await pick("Route");
  assert.equal(await text("#headline"), "Cost 4.83");
  await page.click("#undo");
  assert.deepEqual([await text("#headline"), await page.inputValue("#connectivity")], ["Cost 4", "8"]);
  await page.click("#redo");
  assert.equal(await text("#headline"), "Cost 4.83");
  for (const [keys, headline] of [
    ["z", "Cost 4"],
    ["Shift+z", "Cost 4.83"],
    ["z", "Cost 4"],
    ["y", "Cost 4.83"],
  ]) {
    await page.keyboard.press(`ControlOrMeta+${keys}`);
    assert.equal(await text("#headline"), headline, keys);
  }
});

test("a stroke that changes nothing is no step, and a new one ends the redo", async (context) => {
  const { page, text, load, stroke } = await visit(context);
  await load("S.#.T\n.....");
  await stroke([2, 5], [1, 2]);
  await page.click("#undo");
  await stroke([2, 5], [0, 2]);
  await text("#headline");
  assert.ok(await page.isEnabled("#redo"));
  await stroke([2, 5], [0, 1]);
  await text("#headline");
  assert.ok(await page.isDisabled("#redo"));
});

test("undoing a paste also takes back the rules that came with it", async (context) => {
  const { page, text, load, pick } = await visit(context);
  await pick("Cut");
  const before = await text("#detail");
  await load(randomRoom(seeded(4)).join(""));
  await page.click("#undo");
  assert.deepEqual([await text("#detail"), await page.inputValue("#connectivity")], [before, "4"]);
});
