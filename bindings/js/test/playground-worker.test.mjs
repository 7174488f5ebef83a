// The playground while an answer takes long.

import assert from "node:assert/strict";
import test from "node:test";
import { CLIPBOARD, picture, visit } from "./playground-page.mjs";
import { seeded } from "./support.mjs";

const SIDE = 1000;
const random = seeded(2);
const ENDS = { 0: "S", [2 * SIDE - 2]: "T" };
const HALF_WALL = picture(SIDE, SIDE, (row, col) => ENDS[row + col] ?? (random() < 0.5 ? "#" : "."));

test("a slow answer shows that it is busy, leaves the page alive, and is dropped for a newer one", async (context) => {
  const { page, text, load, paste } = await visit(context, "", CLIPBOARD);
  await text("#headline");
  await paste(HALF_WALL);
  // The answer comes first, and its long list after it.
  await page.locator("#busy", { hasText: "Listing what each breach buys…" }).waitFor();
  assert.match(await page.textContent("#detail"), /^It takes \d{3} breaches/);
  assert.ok(await page.isDisabled("#download"));
  assert.match(await page.getAttribute("#pasted", "placeholder"), /^1000 lines, too long/);

  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), load("S..7..T")]);
  assert.deepEqual([await text("#headline"), await text("#busy")], ["Cost 12", ""]);
});

test("a stroke keeps the corners that a slow frame missed", async (context) => {
  const { page, load, at, readout } = await visit(context);
  const shape = [5, 5];
  await load("S....\n.....\n.....\n.....\n....T");
  const [start, corner, end] = [await at([1, 1], shape), await at([1, 3], shape), await at([3, 3], shape)];
  await page.mouse.move(...start);
  await page.mouse.down();
  const moveAtOnce = (frame, places) => {
    const move = ([clientX, clientY], more) =>
      new PointerEvent("pointermove", { pointerId: 1, clientX, clientY, ...more });
    frame.dispatchEvent(move(places.at(-1), { coalescedEvents: places.map((place) => move(place)) }));
  };
  await page.locator("#frame").evaluate(moveAtOnce, [corner, end]);
  await page.mouse.up();
  assert.match(await readout(shape, [1, 3]), /wall/);
  assert.match(await readout(shape, [2, 2]), /cost 1/);
});

test("a proof that would not fit is left out, and the cut stands", async (context) => {
  const { page, text, pick, paste, stroke } = await visit(context, "", CLIPBOARD);
  await pick("Cut");
  await paste(picture(300, 300, () => (1 + random()).toFixed(2), " "));
  await pick("Source");
  await stroke([300, 300], [150, 100], [150, 200]);
  await page.selectOption("#outside", "true");
  const headline = await text("#headline");
  await page.check("#proof");
  for (const again of [false, true]) {
    if (again) await page.reload();
    assert.match(await text("#notice"), /proof could have too many paths/);
    assert.equal(await text("#headline"), headline);
  }
});

test("the slider of a large melt keeps the land on show", async (context) => {
  const { page, text, pick, paste } = await visit(context, "", CLIPBOARD);
  await pick("Melt");
  await paste(picture(500, 500, (row, col) => Math.round(20 + 10 * Math.sin(row / 9) + 10 * Math.sin(col / 13)), " "));
  const headlines = new Set([await text("#headline")]);
  for (const time of ["5", "10", "15"]) {
    await page.locator("#time").fill(time);
    headlines.add(await text("#headline"));
  }
  assert.equal(headlines.size, 4);
});
