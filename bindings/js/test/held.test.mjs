// The maps that the module holds: which are built again, and how much memory they take.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, initSync } from "gridcleave";
import { seeded, wasm } from "./support.mjs";

/** Loads a fresh instance, and counts the maps that it builds. */
function watch(context) {
  const seen = { builds: 0 };
  const { Instance } = WebAssembly;
  context.mock.method(WebAssembly, "Instance", function (module) {
    const { exports } = new Instance(module);
    seen.bytes = () => exports.memory.buffer.byteLength;
    const run = (call, slot) => ((seen.builds += call === 0), exports.run(call, slot));
    return { exports: { ...exports, run } };
  });
  initSync(wasm());
  return seen;
}

const priced = (side, cost) => new Grid({ rows: side, cols: side, costs: new Uint16Array(side * side).fill(cost) });
const price = (grid) => grid.route([0, 0], [0, 1]).cost;

test("two grids in turn are each built once", (context) => {
  const seen = watch(context);
  const grids = [priced(1500, 2), priced(1500, 3)];
  for (let turn = 0; turn < 20; turn++) assert.equal(price(grids[turn % 2]), 2 + (turn % 2));
  assert.equal(seen.builds, 2);
});

test("a hundred rooms in turn are each built at most twice, among grids that are used once", (context) => {
  const seen = watch(context);
  const rooms = Array.from({ length: 100 }, (_, place) => priced(50, place + 1));
  for (let tick = 0; tick < 5; tick++) {
    rooms.forEach((room, place) => assert.equal(price(room), place + 1));
    price(priced(50, 7));
  }
  assert.ok(seen.builds <= 2 * rooms.length + 5, `${seen.builds} builds`);
});

test("a new grid for every frame takes no more memory than a few", (context) => {
  const seen = watch(context);
  const frames = (count) => Array.from({ length: count }, () => price(priced(256, 2))) && seen.bytes();
  assert.equal(frames(5), frames(200));
});

test("memory is bounded however many grids take turns, and each keeps its own map", (context) => {
  const seen = watch(context);
  const grids = Array.from({ length: 400 }, (_, place) => priced(place % 2 ? 200 : 9, place + 1));
  const random = seeded(4);
  for (let turn = 0; turn < 2000; turn++) {
    const place = Math.floor(random() * grids.length);
    assert.equal(price(grids[place]), place + 1);
    if (turn % 100 === 0) assert.throws(() => new Grid({ rows: 1, cols: 1, costs: [-1] }), /negative/);
  }
  assert.ok(seen.bytes() < 64 * 2 ** 20, `${seen.bytes()} bytes`);
});

test("a plain route's short way gives what the general call does", () => {
  const grid = Grid.read("..#.\n.5#.\n..#.");
  const outcome = (...question) => {
    try {
      return grid.route(...question);
    } catch (error) {
      return error.message;
    }
  };
  const cells = Array.from({ length: 16 }, (_, place) => [place >> 2, place & 3]);
  for (const from of cells) for (const to of cells) assert.deepEqual(outcome(from, to), outcome(from, to, {}));
});
