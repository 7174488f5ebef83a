// Text that is pasted into the playground, with the slips that people make.

import assert from "node:assert/strict";
import test from "node:test";
import { CLIPBOARD, example, visit } from "./playground-page.mjs";
import { randomRoom, seeded } from "./support.mjs";

const ROOM = randomRoom(seeded(4)).join("");
const headless = (problem) => example(problem).replace(/.*\n/, "");

test("a stray letter is blamed on its own line, in every problem", async (context) => {
  const { text, load } = await visit(context);
  for (const problem of ["14923", "2206", "14442", "1420", "2573"]) {
    const lines = example(problem).trimEnd().split("\n");
    for (let place = 1; place < lines.length; place++) {
      await load(lines.map((line, at) => (at === place ? `${line.slice(0, -1)}x` : line)).join("\n"));
      assert.match(await text("#notice"), new RegExp(`^line ${place + 1}\\b`), `${problem}, line ${place + 1}`);
      assert.match(await text("#notice"), new RegExp(`read as problem ${problem}`));
    }
  }
});

test("a slip is refused with its cure, and the drawings stay", async (context) => {
  const { page, text, pick, paste } = await visit(context, "", CLIPBOARD);
  const slips = [
    [headless("14923"), /14923 without its first line. Put "5 7"/],
    [headless("1420"), /1420 without its first line. Put "5 8"/],
    [headless("2573"), /2573 without its first line. Put "5 8"/],
    [headless("2206"), /2206 or 14442 without its first line. Put "5 6"/],
    [ROOM.slice(1), /2500 digits, but this has 2499/],
    [`${ROOM}0`, /2500 digits, but this has 2501/],
    [ROOM.slice(1).replace(/.{50}/g, "$&\n"), /2500 digits, but this has 2499/],
    [ROOM.replace("0", "x"), /x.* is not a digit/],
    ["20240131", /neither.*Other map/],
    ["101", /neither.*Other map/],
    ["12345\n67890\n", /neither.*Other map/],
    ["555 0123 456", /single row.*Other map/],
    ["3.14", /single row.*Other map/],
    ["see you at noon", /line 1/],
  ];
  for (const job of ["Route", "Cut", "Melt"]) {
    await pick(job);
    for (const [slip, cure] of slips) {
      await paste(slip);
      assert.match(await text("#notice"), cure, `${job}: ${slip.slice(0, 20)}`);
      assert.ok(await page.isDisabled("#undo"));
    }
  }
});

test("doubtful text loads once its kind is chosen", async (context) => {
  const { page, text, load } = await visit(context);
  await page.selectOption("#format", "map");
  await load(headless("1420"));
  assert.deepEqual([await text("#notice"), await text("#headline")], ["A map, 5×8.", "Cost 7"]);
  await load("12345\n67890");
  assert.equal(await text("#notice"), "A map, 2×5.");
});

test("a room wrapped in 50 lines is the same room", async (context) => {
  const { load, json } = await visit(context);
  await load(ROOM);
  const whole = await json();
  await load("S.T");
  await load(ROOM.replace(/.{50}/g, "$&\r\n"));
  assert.deepEqual(await json(), whole);
});

test("typed text stays when more is pasted", async (context) => {
  const { page, text, paste } = await visit(context, "", CLIPBOARD);
  await page.locator("#pasted").pressSequentially("5 8\n");
  await paste(example("14923"));
  assert.match(await text("#notice"), /Problem 14923/);
  assert.equal(await page.inputValue("#pasted"), "5 8\n");
  await paste(headless("1420"), "#pasted");
  assert.equal(await page.inputValue("#pasted"), example("1420"));
  assert.equal(await text("#notice"), "Problem 1420: the answer is 2.");
});

test("one whole paste takes the place of the last, and a snippet is an edit", async (context) => {
  const { page, text, paste } = await visit(context, "", CLIPBOARD);
  await paste(example("1420"), "#pasted");
  await paste(example("2573"), "#pasted");
  await paste("7", "#pasted");
  assert.equal(await page.inputValue("#pasted"), `${example("2573")}7`);
  assert.equal(await text("#notice"), "Problem 2573: the answer is 2.");
});
