// The calls, their arguments and their errors.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, initSync, melt } from "gridcleave";
import { dinicCut } from "../bench/dinic.mjs";
import { randomRoom, seeded } from "./support.mjs";

const open = (rows, cols, options) => new Grid({ rows, cols, ...options });

test("every kind of array gives the same answers", () => {
  const types = [Array, Buffer, Uint8Array, Uint8ClampedArray, Int8Array, Uint16Array, Int16Array, Uint32Array];
  for (const type of [...types, Int32Array, Float32Array, Float64Array]) {
    const grid = open(2, 3, { walls: type.from([0, 1, 0, 0, 0, 0]), costs: type.from([1, 1, 2, 3, 100, 5]) });
    assert.equal(grid.route([0, 0], type.from([0, 0, 1, 0, 0, 0])).cost, 110, type.name);
    assert.equal(melt(type.from([9, 2, 9]), { rows: 1, cols: 3, rule: "level" }).first_split, 2, type.name);
  }
});

test("a view is read from its own offset", () => {
  const costs = Float64Array.of(50, 1, 2, 3, 60).subarray(1, 4);
  assert.deepEqual(open(1, 3, { costs }).field([0, 0]), Float64Array.of(0, 2, 5));
});

test("every form of region names the same cells", () => {
  const forms = ["top", "0,0:0,2", ["xy:0,0", [0, 1], [[0, 2]]], [1, 1, 1, 0, 0, 0]];
  forms.push([true, true, true, false, false, false], Float64Array.of(0.5, -1, 1, NaN, 0, -0));
  for (const form of forms) assert.deepEqual(open(2, 3).mask(form), Uint8Array.of(1, 1, 1, 0, 0, 0), String(form));
  assert.deepEqual(open(1, 2).mask([]), Uint8Array.of(0, 0));
});

test("walls of a two-cell map are a mask, not a cell", () => {
  assert.equal(open(1, 2, { walls: [1, 0] }).route([0, 1], [0, 0]).status, "unreachable");
});

test("costs of 0 and 1 in an array are costs", () => {
  assert.equal(open(1, 3, { costs: [1, 0, 1] }).route([0, 0], [0, 2]).cost, 1);
});

test("NaN and nodata are solid, and Infinity cannot be paid", () => {
  assert.equal(open(1, 3, { costs: [1, NaN, 1] }).cut([0, 0], [0, 2]).status, "sealed");
  assert.equal(open(1, 3, { costs: [1, -9, 1], nodata: -9 }).cut([0, 0], [0, 2]).status, "sealed");
  assert.equal(open(1, 3, { costs: [1, Infinity, 1] }).cut([0, 0], [0, 2]).status, "impossible");
});

test("grids keep their own data, in any order of use", () => {
  const costs = Buffer.from([1, 2, 3]);
  const [first, second] = [open(1, 3, { costs }), Grid.read("S7T")];
  costs.fill(9);
  const field = first.field([0, 0]);
  for (let turn = 0; turn < 3; turn++) {
    assert.equal(second.route().cost, 8);
    assert.equal(melt([[3, 1, 3]], { rule: "level" }).first_split, 1);
    assert.equal(first.route([0, 0], [0, 2]).cost, 5);
  }
  assert.deepEqual(field, Float64Array.of(0, 2, 5));
});

test("an answer is a plain object that survives JSON", () => {
  const cut = Grid.read("S.T").cut(null, null, { proof: true });
  assert.deepEqual(JSON.parse(JSON.stringify(cut)), cut);
  assert.deepEqual(cut.proof, [
    {
      amount: 1,
      path: [
        [0, 0],
        [0, 1],
        [0, 2],
      ],
    },
  ]);
  assert.deepEqual(cut.insideMask, Uint8Array.of(1, 0, 0));
  assert.equal(Grid.read("S#T").route().breachesNeeded, 1);
  assert.equal(Grid.read("S#T").route(null, null, { breaches: Infinity }).cost, 2);
});

test("a melt gives its loss times, and its pieces under its own rules", () => {
  const story = melt(
    [
      [9, 0, NaN],
      [0, 5, 0],
      [0, 0, 0],
      [7, 0, 0],
    ],
    { rule: "level", connectivity: 8, minSize: 2 },
  );
  assert.deepEqual([...story.loss.slice(0, 3)], [9, 0, NaN]);
  assert.deepEqual([...story.piecesAt(0)], [1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
  assert.equal(story.firstSplit, null);
  assert.equal(melt(Grid.read("5 -3 5"), { rule: "level", start: -10 }).first_split, -3);
  assert.equal(melt([[5, 2, 5]], { rule: "level", source: [0, 0], target: "right" }).parted, 2);
});

test("warnings come with the map and the answer", () => {
  assert.match(Grid.read("Heights\n2 3 4\n5 6 7").warnings.join(), /line 1/i);
  assert.match(Grid.read("S.#.T").cut(["0,0", "0,2"]).warnings.join(), /\+1/);
  assert.deepEqual(Grid.read("S.T").cut().warnings, []);
});

test("a melt refuses a grid's walls, which mean nothing to it", () => {
  const walled = Grid.read("9 2 9", { walls: [0, 0] });
  assert.throws(() => melt(walled, { rule: "level" }), /walls.* mean nothing to a melt/);
  assert.deepEqual(melt(Grid.read("9 2 9", { connectivity: 8 }), { rule: "level" }).warnings, []);
});

test("a time is rounded as 32-bit heights are", () => {
  assert.deepEqual([...melt(Float32Array.of(9, 0.1, 9), { rows: 1, cols: 3, rule: "level" }).piecesAt(0.1)], [1, 0, 2]);
});

test("long answers and large maps arrive whole", () => {
  const route = open(1, 200_000).route([0, 0], "right");
  assert.deepEqual([route.path.length, route.path.at(-1)], [200_000, [0, 199_999]]);
  assert.equal(
    open(1200, 1200, { costs: new Float64Array(1200 * 1200).fill(2) })
      .field([0, 0])
      .at(-1),
    4 * 1199,
  );
});

test("random rooms cut as a plain Dinic cuts them", () => {
  const random = seeded(1);
  for (let room = 0; room < 30; room++) {
    const walls = randomRoom(random);
    const expected = dinicCut(walls, 20, 30);
    const options = { noBuild: "exits+1", nearest: "source" };
    assert.deepEqual(open(50, 50, { walls, connectivity: 8 }).cut("20,20:30,30", "exits", options).cells, expected);
    assert.equal(Grid.read(walls.join("")).cut("20,20:30,30").cost, expected.length);
  }
});

test("bad input throws an Error that names it, and the module goes on", () => {
  const grid = open(2, 3);
  const faults = [
    [() => new Grid(), /rows must be a whole number/],
    [() => open(2, 1.5), /cols must be a whole number/],
    [() => open(0, 3), /no cells/],
    [() => open(2, 3, { walls: new Uint8Array(5) }), /walls.*6 values, not 5/],
    [
      () =>
        open(2, 3, {
          walls: [
            [0, 1, 0],
            [0, 0, 0],
          ],
        }),
      /walls must be .* flat mask with 6 entries/,
    ],
    [() => open(1, 3, { costs: [1, null, 1] }), /costs\[1\] must be a number, not null/],
    [() => open(1, 3, { costs: [1, -2, 1] }), /0,1.*-2.*nodata/],
    [() => open(1, 1, { costs: new BigInt64Array(1) }), /costs must be/],
    [() => open(1, 1, { connectivity: 6 }), /connectivity.*4, 8, 8-strict/],
    [() => open(1, 1, { diagonal: NaN }), /diagonal/],
    [() => grid.route([0, 0], [2, 0]), /target.*2,0 is outside the map/],
    [() => grid.route([0, -1], [1, 0]), /source must be a cell/],
    [() => grid.route([0, 2 ** 32], [1, 0]), /source must be a cell/],
    [() => grid.route({ row: 0, col: 0 }, [1, 0]), /source must be/],
    [() => grid.route([], [1, 0]), /source.*no cell/],
    [() => grid.route([0, 0]), /target/],
    [() => grid.route([0, 0], "nowhere"), /nowhere/],
    [() => grid.route([0, 0], [1, 1], 1), /options must be an object/],
    [() => grid.route([0, 0], [1, 1], { breaches: -1 }), /breaches/],
    [() => grid.route([0, 0], [1, 1], { breaches: "fewest", tradeoff: true }), /fewest/],
    [() => grid.cut([0, 0], [1, 2], { no_build: "top" }), /no option "no_build".*noBuild/],
    [() => grid.cut([0, 0], [1, 2], { noBuild: "9,9" }), /noBuild/],
    [() => grid.cut([0, 0], [1, 2], { proof: "false" }), /proof must be true or false/],
    [() => Grid.read(7), /must be a string/],
    [() => Grid.read(""), /empty|no /],
    [() => Grid.read("S.\n.\n"), /line 2/],
    [() => Grid.read("S🌊T").route(), /🌊/],
    [() => melt([1, 2, 3]), /rows and cols/],
    [() => melt([[1, 2], [3]]), /heights\[1\] must be a row of 2/],
    [() => melt([[1, 2]], { rows: 2 }), /rows must be 1/],
    [() => melt([[1]], { rule: "thaw" }), /exposure, flood, level/],
    [() => melt([[1]], { source: [0, 0] }), /target/],
    [() => melt([[1]]).piecesAt(), /time must be a number/],
    [() => melt([[1]]).piecesAt(NaN), /time/],
    [() => melt([[1]]).piecesAt(-1), /0 or more/],
    [() => initSync("gridcleave.wasm"), /bytes/],
    [() => initSync(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)), /not gridcleave.wasm/],
  ];
  for (const [fault, message] of faults) {
    assert.throws(
      fault,
      (error) => error instanceof Error && message.test(error.message) && !/--\w/.test(error.message),
      `${fault}`,
    );
    assert.equal(grid.route([0, 0], [1, 2]).cost, 3);
  }
});

test("maxMemory refuses a job with its estimate", () => {
  const refusal = /needs about .*limit of 256.0 KiB/;
  const heights = new Uint8Array(400 * 400).fill(3);
  const limit = { maxMemory: "256K" };
  assert.throws(() => open(400, 400, limit).field([0, 0]), refusal);
  assert.throws(() => open(400, 400).field([0, 0], { maxMemory: 256 * 1024 }), refusal);
  assert.throws(() => open(400, 400).cut([5, 5], [300, 300], { proof: true, ...limit }), refusal);
  assert.throws(() => melt(heights, { rows: 400, cols: 400, ...limit }), refusal);
  assert.throws(() => open(1, 1, { maxMemory: "lots" }), /maxMemory/);
  assert.equal(open(400, 400, { maxMemory: "64M" }).route([0, 0], [0, 9]).cost, 9);
});

test("a map above the size limit, or beyond WebAssembly's memory, is refused", () => {
  assert.throws(() => open(50_000, 50_000), /2147483647 cells/);
  assert.throws(() => open(2 ** 40, 1), /2147483647/);
  assert.throws(() => open(40_000, 40_000, { maxMemory: "64M" }), /needs about/);
  assert.throws(() => open(25_000, 25_000).field([0, 0]), /needs about/);
  assert.equal(Grid.read("S.T").route().cost, 2);
});
