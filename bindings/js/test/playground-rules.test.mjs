// The playground's options for routes and cuts.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid } from "gridcleave";
import { example, picture, visit } from "./playground-page.mjs";

const ANSWER = "#e45024";

test("a route takes a span, hard walls, a size, and the closest way", async (context) => {
  const { page, text, load, stroke, readout, list } = await visit(context);
  assert.ok(await page.isHidden("#span"));
  await page.click("#more summary");
  await load("S.##.T");
  assert.equal(await text("#detail"), "It takes 2 breaches.");
  await page.check("#closest");
  assert.deepEqual([await text("#headline"), await list()], ["Part of the way, cost 1", ["0,0", "0,1"]]);
  await page.fill("#span", "2");
  await page.locator("#breaches").fill("1");
  assert.match(await text("#detail"), /breaks 2 walls, for 1 breach/);

  await page.fill("#amount", "20");
  await stroke([1, 6], [0, 2]);
  assert.equal(await readout([1, 6], [0, 2]), "Row 0, column 2: wall of hardness 20");
  assert.equal(await text("#unavailable"), "Hard walls break one by one.");
  assert.match(await text("#detail"), /It takes 21 breaches/);
  await page.locator("#breaches").fill("21");
  assert.equal(await text("#headline"), "Cost 5");

  await load("S...T.\n..#...\n......\n......");
  await page.fill("#size", "2");
  assert.equal(await text("#headline"), "Cost 8");
  assert.ok(await page.isDisabled("#breaches"));
  await page.fill("#size", "0");
  assert.equal(await text("#headline"), "Cost 8");
  assert.equal(await page.locator("#size:invalid").count(), 1);
  await page.fill("#size", "4");
  assert.match(await text("#detail"), /no room at the source/);
});

test("a wide mover reaches a target in a corner, or is told that it has no room there", async (context) => {
  const { page, text, load } = await visit(context);
  await page.click("#more summary");
  for (const [map, headline, detail] of [
    ["S...\n....\n...T", "Cost 3", /The mover covers T/],
    ["S...\n..#.\n...T", "No route", /no room at the target/],
    ["S.#..\n.....\n..#.T", "No route", /No way is wide enough/],
  ]) {
    await load(map);
    await page.fill("#size", "2");
    assert.equal(await text("#headline"), headline);
    assert.match(await text("#detail"), detail);
  }
});

test("the slider and its list reach every breach that saves anything, and K of 10", async (context) => {
  const { page, text, load } = await visit(context);
  const walls = "#".repeat(12);
  await load(`S${walls}T\n.${walls}.\n${".".repeat(14)}`);
  await text("#rows");
  assert.deepEqual(await page.locator("#rows li").allTextContents(), ["0 breaches cost 17", "12 breaches cost 13"]);
  await page.locator("#breaches").press("End");
  assert.equal(await text("#headline"), "Cost 13");

  await load(example("14442").replace("5 7 2", "5 7 10"));
  await page.locator("#breaches").press("Home");
  await text("#headline");
  await page.locator("#breaches").press("End");
  assert.equal(await text("#breaches-shown"), "10");
});

test("chokepoints are counted, drawn and downloaded", async (context) => {
  const { page, text, load, pick, json, colours } = await visit(context);
  const map = "S.#..\n....T\n..#..";
  await pick("Cut");
  await load(map);
  const onRing = [[1.31, 3]];
  const before = await colours([3, 5], onRing);
  await page.check("#chokepoints");
  assert.match(await text("#detail"), /3 chokepoints/);
  assert.match(await text("#legend"), /chokepoint/);
  assert.notDeepEqual(await colours([3, 5], onRing), before);
  assert.deepEqual((await json()).chokepoints, Grid.read(map).cut(null, null, { chokepoints: true }).chokepoints);
  await load("S..\n..T");
  await page.check("#chokepoints");
  assert.match(await text("#detail"), /no chokepoint/);
});

test("a cut takes protected cells, a side, a line, and more room", async (context) => {
  const { page, text, load, pick, stroke, json } = await visit(context);
  const grid = Grid.read(example("fort"));
  await pick("Cut");
  await load(example("fort"));
  await page.selectOption("#outside", "true");
  await page.click("#more summary");
  await page.selectOption("#nearest", "target");
  assert.deepEqual((await json()).cells, grid.cut(null, "outside", { nearest: "target" }).cells);

  await page.check("#tradeoff");
  const { tradeoff } = grid.cut(null, "outside", { tradeoff: true });
  await text("#rows");
  const rows = tradeoff.map(({ cost, inside }) => `Cost ${cost} ${inside} cells inside`);
  assert.deepEqual(await page.locator("#rows li").allTextContents(), rows);
  await page.locator("#rows button").last().click();
  assert.equal(await text("#headline"), `Cost ${tradeoff.at(-1).cost}`);
  assert.ok(await page.isDisabled("#proof"));
  await page.uncheck("#tradeoff");

  await page.selectOption("#price", "length");
  assert.deepEqual((await json()).lines, grid.cut(null, "outside", { price: "length", nearest: "target" }).lines);
  assert.match(await text("#unavailable"), /not with a line/);
  await page.selectOption("#price", "cell");

  await page.click("#clear-marks");
  await pick("Protect");
  await stroke([grid.rows, grid.cols], [6, 14]);
  assert.deepEqual((await json()).cells, [[6, 14]]);
});

test("the proof does not move the cut", async (context) => {
  const { page, load, pick, list } = await visit(context);
  await pick("Cut");
  await page.click("#more summary");
  for (const map of ["", "S2322222\n22222222\n22222222\n22222222\n2222222T"]) {
    if (map) await load(map);
    for (const nearest of ["source", "target", "any"]) {
      await page.selectOption("#nearest", nearest);
      await page.check("#proof");
      const proven = await list();
      await page.uncheck("#proof");
      assert.deepEqual(await list(), proven, nearest);
    }
  }
});

test("on a large map the cut lies above its proof, of which a sample is drawn", async (context) => {
  const { page, text, load, pick, json, colours } = await visit(context);
  await pick("Cut");
  await load(picture(300, 300, (row, col) => ({ 0: "S", 150: "1", 299: "T" })[col] ?? "2"));
  await page.check("#proof");
  assert.match(await text("#legend"), /some of the proof's 300 paths/);
  const { cells, proof } = await json();
  assert.deepEqual([cells.length, proof.length], [300, 300]);
  // Blending may round a channel by one.
  for (const colour of await colours([300, 300], cells)) assert.match(colour, /^#e[34](4f|50)2[34]$/);
  const beside = cells.map(([row]) => [row, 200]);
  const proven = await colours([300, 300], beside);
  await page.uncheck("#proof");
  const [ground] = await colours([300, 300], beside);
  const covered = proven.filter((colour) => colour !== ground).length;
  assert.ok(covered > 0 && covered < 100, `the proof covers ${covered} of 300 cells`);
});

test("an impossible cut names its cause, and draws it", async (context) => {
  const { page, text, load, pick, stroke, colours } = await visit(context);
  await pick("Cut");
  await load("S..\n...\n...");
  await page.selectOption("#outside", "true");
  assert.equal(await text("#headline"), "Impossible");
  assert.match(await text("#detail"), /source touches the outside at 0,0, in the red ring: it is on the border/);
  assert.deepEqual(await colours([3, 3], [[0.31, 0]]), [ANSWER]);
  await pick("Protect");
  await stroke([3, 3], [0, 0]);
  assert.equal(await text("#headline"), "Cost 1");

  await load("SooT");
  assert.match(await text("#detail"), /red path.*2 no-build cells, first 0,1. Unmark one/);
  assert.deepEqual(await colours([1, 4], [[0, 1]]), [ANSWER]);
});
