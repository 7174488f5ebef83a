// Taking an answer away from the playground, and what the page says of it.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, melt } from "gridcleave";
import { CLIPBOARD, example, visit } from "./playground-page.mjs";
import { randomRoom, seeded } from "./support.mjs";

const plain = (answer) => JSON.parse(JSON.stringify(answer));

test("a room's ramparts are copied as x,y, and downloaded as the package's JSON", async (context) => {
  const { page, text, load, list, json } = await visit(context, "", CLIPBOARD);
  const room = randomRoom(seeded(4)).join("");
  const cut = Grid.read(room).cut("20,20:30,30", null, { nearest: "source" });
  await load(room);
  const tiles = cut.cells.map(([y, x]) => `${x},${y}`);
  assert.deepEqual(await list(), tiles);
  await page.getByText(`Copied ${tiles.length} lines.`).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), tiles.join("\n"));
  assert.match(await text("#list-title"), /x,y/);
  assert.deepEqual(await json(), plain(cut));
});

test("a route, a leak and a melt have a list and JSON too", async (context) => {
  const { page, text, load, pick, stroke, list, json } = await visit(context);
  await load("S.T\n...");
  assert.deepEqual(await list(), ["0,0", "0,1", "0,2"]);
  await stroke([2, 3], [0, 1]);
  await text("#headline");
  assert.equal(await page.inputValue("#list"), "0,0\n1,0\n1,1\n1,2\n0,2");
  assert.equal((await json()).cost, 4);
  await stroke([2, 3], [1, 1]);
  assert.equal((await json()).breaches_needed, 1);
  assert.ok(await page.isDisabled("#copy"));

  await pick("Cut");
  await load("SoT");
  assert.deepEqual([await list(), (await json()).status], [["0,0", "0,1", "0,2"], "impossible"]);
  await pick("Melt");
  await load("0 9 1 9 0");
  await page.selectOption("#rule", "level");
  assert.deepEqual(await list(), ["1 0,2"]);
  assert.deepEqual(await json(), plain(melt([[0, 9, 1, 9, 0]], { rule: "level", connectivity: 4 })));
});

test("where the clipboard is shut, the list is selected for the user to copy", async (context) => {
  const { page, load, list } = await visit(context);
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))));
  await load("ST");
  await list();
  await page.getByText("Copy the list from the box").waitFor();
  assert.equal(await page.locator("#list").evaluate((box) => box.selectionEnd - box.selectionStart), 7);
});

test("the judge's notice follows the map, and its cells count from 1", async (context) => {
  const { page, text, load, pick, stroke, readout, list } = await visit(context);
  const shape = [5, 8];
  await load(example("1420"));
  await stroke(shape, [2, 2]);
  assert.deepEqual([await text("#headline"), await text("#notice")], ["Cost 1", "Problem 1420: the answer is 1."]);
  assert.equal(await readout(shape, [2, 2]), "Row 3, column 3: wall");
  assert.deepEqual([await list(), await text("#rows")], [["4,2"], "Path 1, to 4,7 carries 1"]);
  await page.click("#undo");
  assert.equal(await text("#notice"), "Problem 1420: the answer is 2.");
  await page.selectOption("#connectivity", "8");
  assert.match(await text("#notice"), /the answer is 2\..*other rules/);
  await pick("Cost");
  await stroke(shape, [0, 0]);
  assert.equal(await text("#notice"), "This is no longer an input of problem 1420, which has no costs.");
  await pick("Route");
  assert.equal(await text("#notice"), "");

  await load("1 2\nKH");
  assert.match(await text("#notice"), /the answer is -1\./);
  assert.match(await text("#detail"), /from 1,1 to 1,2.*ends touch/);
});

test("the mazes between corners are recognised, and the slider is K", async (context) => {
  const { page, text, load, pick, stroke } = await visit(context);
  await load("2 4\n0100\n0100");
  assert.match(await text("#notice"), /^Problem 2206: the answer is 5\. It counts the route's cells/);
  assert.equal(await text("#headline"), "Answer 5");
  await load(example("14442"));
  assert.match(await text("#notice"), /^Problem 14442: the answer is 15\./);
  assert.equal(await text("#breaches-shown"), "2");
  await page.locator("#breaches").fill("0");
  assert.match(await text("#notice"), /the answer is -1\./);
  await pick("Source");
  await stroke([5, 7], [1, 0]);
  assert.match(await text("#notice"), /no longer.*top left/);
});

test("an iceberg's 0 is explained", async (context) => {
  const { text, load, stroke } = await visit(context);
  await load("3 5\n0 0 0 0 0\n0 4 0 4 0\n0 0 0 0 0");
  assert.match(await text("#notice"), /the answer is 0\. The ice starts in 2 pieces/);
  assert.match(await text("#detail"), /starts in 2 pieces/);
  await stroke([3, 5], [1, 2]);
  assert.match(await text("#notice"), /the answer is 0\. The ice vanishes without a split/);
  await load("3 3\n2 2 2\n2 2 2\n2 2 2");
  assert.match(await text("#notice"), /the answer is 0\. The ice never melts/);
});

test("a melt opens whole, and its crosses come with their meaning", async (context) => {
  const { page, text, pick, list } = await visit(context);
  await pick("Melt");
  assert.deepEqual([await text("#time-shown"), await text("#legend")], ["0", ""]);
  assert.match(await text("#headline"), /^1 piece,/);
  const [time, ...necks] = (await list())[0].split(" ");
  assert.equal(await text("#detail"), `It first splits at time ${time}, at ${necks.join(" and ")}.`);
  await page.locator("#rows button").first().click();
  assert.match(await text("#headline"), /^2 pieces,/);
  assert.equal(await text("#legend"), `where the land came apart at time ${await text("#time-shown")}`);
});

test("small and close numbers read as what they are", async (context) => {
  const { page, text, load, pick, readout } = await visit(context);
  await load("S.T");
  await pick("Cost");
  await page.locator("#amount").press("ControlOrMeta+a");
  await page.keyboard.type("0.004");
  await page.locator("#map").click();
  assert.deepEqual(
    [await text("#headline"), await readout([1, 3], [0, 1])],
    ["Cost 1.004", "Row 0, column 1: cost 0.004"],
  );
  await pick("Melt");
  await load("0 0.009 0.004 0.009 0");
  await page.selectOption("#rule", "level");
  assert.equal(await text("#detail"), "It first splits at time 0.004, at 0,2.");
  assert.equal(await page.getAttribute("#time", "max"), "0.009");

  await pick("Cut");
  await page.check("#tradeoff");
  await page.fill("#reward", "0.000125");
  await text("#headline");
  assert.ok(await page.locator("#reward").evaluate((field) => field.scrollWidth <= field.clientWidth));
});
