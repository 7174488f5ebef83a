// The playground with hexagons, joined edges and any angle.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, melt } from "gridcleave";
import { picture, visit } from "./playground-page.mjs";

const ANSWER = "#e45024";

test("hexagons are drawn, pointed at and solved as such, in every job", async (context) => {
  const { page, text, load, pick, json } = await visit(context);
  const map = "S....\n.....\n.....\n....T";
  await load(map);
  await page.selectOption("#connectivity", "hex");
  assert.equal(await text("#headline"), "Cost 6");
  assert.ok(await page.isDisabled("#anyAngle"));
  const box = await page.locator("#map").boundingBox();
  const side = box.width / 5.5;
  // The same place across is in column 1 of an even row, and in column 0 of an odd one.
  for (const [row, col] of [
    [0, 1],
    [1, 0],
    [2, 1],
  ]) {
    await page.mouse.move(box.x + 1.25 * side, box.y + (0.58 + 0.866 * row) * side);
    assert.match(await text("#cell"), new RegExp(`^Row ${row}, column ${col}`));
  }

  await pick("Cut");
  await load(".....\n.....\n..S..\n.....\n.....");
  await page.selectOption("#outside", "true");
  await page.selectOption("#connectivity", "hex");
  assert.equal(await text("#headline"), "Cost 6");
  assert.ok(await page.isDisabled("#price"));

  await pick("Melt");
  await load("0 0 0\n0 20 0\n0 0 0");
  await page.selectOption("#connectivity", "hex");
  await page.locator("#time").fill("1");
  const heights = [
    [0, 0, 0],
    [0, 20, 0],
    [0, 0, 0],
  ];
  assert.deepEqual((await json()).timeline, melt(heights, { connectivity: "hex" }).timeline);
});

test("a route crosses a joined edge, and is drawn out of one side and into the other", async (context) => {
  const { page, text, load, colours } = await visit(context);
  await load("S.....T.\n........");
  await page.selectOption("#wrap", "x");
  assert.equal(await text("#headline"), "Cost 2");
  const [across, out] = await colours(
    [2, 8],
    [
      [0, 3],
      [0, 7.2],
    ],
  );
  assert.deepEqual([across === ANSWER, out], [false, ANSWER]);
  await page.waitForURL(/route\.wrap=x/);

  await page.selectOption("#wrap", "xy");
  assert.match(await text("#detail"), /must be 3 cells apart. Change "Joined edges"/);
  await page.click("#example");
  await page.selectOption("#wrap", "y");
  await page.selectOption("#connectivity", "hex");
  assert.match(await text("#detail"), /even number of rows, and these have 19/);
});

test("a cut round a cylinder takes two barriers, and a torus has no outside", async (context) => {
  const { page, text, load, pick } = await visit(context);
  await pick("Cut");
  await load("S..T..\nS..T..\nS..T..");
  await page.selectOption("#wrap", "x");
  assert.equal(await text("#headline"), "Cost 6");
  await page.selectOption("#wrap", "xy");
  await page.selectOption("#outside", "true");
  assert.match(await text("#detail"), /no outside/);
});

test("land that is joined across an edge is one piece", async (context) => {
  const { page, text, load, pick } = await visit(context);
  await pick("Melt");
  await load("9 0 0 9.5");
  assert.equal(await text("#headline"), "2 pieces, 2 cells");
  await page.selectOption("#wrap", "x");
  assert.equal(await text("#headline"), "1 piece, 2 cells");
});

test("at any angle the route is the library's line", async (context) => {
  const { page, text, load, list, json, colours } = await visit(context);
  const map = picture(7, 9, (row, col) => ({ "0,0": "S", "6,8": "T" })[[row, col]] ?? ".");
  await load(map);
  await page.check("#anyAngle");
  assert.deepEqual([await text("#headline"), await list()], ["Cost 10", ["0,0", "6,8"]]);
  assert.deepEqual((await json()).line, Grid.read(map, { anyAngle: true }).route().line);
  assert.deepEqual(await colours([7, 9], [[1.5, 2]]), [ANSWER]);
  assert.ok(await page.isDisabled("#breaches"));
});
