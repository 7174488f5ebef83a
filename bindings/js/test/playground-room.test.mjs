// The playground on a Screeps room.

import assert from "node:assert/strict";
import test from "node:test";
import { CAVES, rangeBetween, Room } from "./game.mjs";
import { visit } from "./playground-page.mjs";
import { randomRoom, seeded } from "./support.mjs";

const SHAPE = [50, 50];
const tileOf = (line) => ({ x: Number(line.split(",")[0]), y: Number(line.split(",")[1]) });
const isBase = (tile) => rangeBetween(tile, { x: 25, y: 25 }) <= 5;

test("each ring on offer enlarges the base, and has no rampart that guards something else", async (context) => {
  const { page, text, load, list } = await visit(context);
  const room = new Room(CAVES);
  await load(room.digits);
  await page.check("#tradeoff");
  await text("#rows");
  const rows = (await page.locator("#rows li").allTextContents()).map((row) => row.match(/\d+/g).map(Number));
  assert.ok(rows.length >= 2);
  for (const [place, [cost, inside]] of rows.entries()) {
    assert.ok(place === 0 || (cost > rows[place - 1][0] && inside > rows[place - 1][1]));
    await page.locator("#rows button").nth(place).click();
    assert.equal(await text("#detail"), `Block ${cost} cells, which leaves ${inside} cells inside.`);
    const ring = (await list()).map(tileOf);
    assert.ok(!room.flood(ring).some(isBase));
    for (const spared of ring) assert.ok(room.flood(ring.filter((tile) => tile !== spared)).some(isBase));
  }
});

test("a line's length is true on a room, and its list stops creeps", async (context) => {
  const { page, load, list, json } = await visit(context);
  const room = new Room({ room: "any", terrain: randomRoom(seeded(4)).join(""), objects: [] });
  await load(room.digits);
  await page.click("#more summary");
  await page.selectOption("#price", "length");
  const { lines, length } = await json();
  const steps = lines.flatMap((line) =>
    line.slice(1).map(([y, x], nth) => Math.hypot(y - line[nth][0], x - line[nth][1])),
  );
  assert.ok(steps.some((step) => step % 0.5 > 0));
  assert.ok(Math.abs(steps.reduce((sum, step) => sum + step) - length) < 1e-9);
  const tiles = (await list()).map(tileOf);
  assert.ok(!room.flood(tiles).some(isBase) && tiles.every(room.canBuild));
});

test("a base beside an exit is told how far to move", async (context) => {
  const { text, load, pick, stroke } = await visit(context);
  await load("0".repeat(2500));
  await pick("Source");
  await stroke(SHAPE, [25, 2]);
  assert.match(await text("#detail"), /too near an exit at 2,25.*3 tiles from every exit, or 2 as Protect/);
  await pick("Protect");
  await stroke(SHAPE, [25, 2]);
  assert.match(await text("#headline"), /^Cost/);
});
