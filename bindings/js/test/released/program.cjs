// A program written against release 0.1.0, which uses every call, option and field that it had. Never edit it.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { Grid, init, initSync, melt } = require("gridcleave");

const same = assert.deepEqual;
const json = (value) => JSON.stringify(value);
/** The object has these fields, and perhaps more. */
function has(object, fields) {
  for (const name of Object.keys(fields)) same(object[name], fields[name], `${name} is ${json(object[name])}`);
}

function loading() {
  const bytes = readFileSync(require.resolve("gridcleave/gridcleave.wasm"));
  const grid = Grid.read("S.T");
  for (const wasm of [bytes, new Uint8Array(bytes).buffer, new WebAssembly.Module(bytes)]) {
    same(initSync(wasm), undefined);
    same(grid.route().cost, 2);
  }
  same(require("gridcleave/package.json").name, "gridcleave");
}

function grids() {
  const walls = Uint8Array.of(0, 1, 0, 0, 0, 0);
  const grid = new Grid({ rows: 2, cols: 3, walls, costs: Float64Array.of(1, 1, 1, 1, 9, 1), maxMemory: "64M" });
  has(grid, { rows: 2, cols: 3, warnings: [] });
  same(grid.route([0, 0], [0, 2]).cost, 12);

  const corner = (options) => new Grid({ rows: 2, cols: 2, ...options }).route([0, 0], [1, 1]).cost;
  same(corner({}), 2);
  same(corner({ connectivity: 8 }), Math.SQRT2);
  same(corner({ connectivity: "8", diagonal: 1.5 }), 1.5);
  same(corner({ connectivity: "8-strict", solid: [0, 1] }), 2);
  same(corner({ connectivity: "4", costs: [2, 4, 9, 8], charge: "mean" }), 9);
  same(corner({ costs: [1, -9, 5, 1], nodata: -9, charge: "enter", maxMemory: 2 ** 26 }), 6);
  same(corner({ costs: [1, NaN, Infinity, 1] }), null);
  same(corner({ walls: [0, 1, NaN, 0], solid: undefined, costs: null }), 2);
}

function reading() {
  const bytes = Buffer.from("S#T\n.9.");
  for (const text of ["S#T\n.9.", bytes, new Uint8Array(bytes).buffer]) same(Grid.read(text).route().cost, 12);
  const across = (text, options) => Grid.read(text, options).route("left", "right").cost;
  same(across("2,3,4", { format: "numbers", costs: "values" }), 7);
  same(across("2,3,4", { costs: "unit" }), 2);
  same(across("2,3,4", { costs: "3=10,*=1" }), 11);
  same(across("...", { format: "text", costs: [1, 5, 2] }), 7);
  same(across("0,1,0", { walls: "value=1" }), null);
  same(across("2,7,4", { nodata: 7 }), null);
  same(across(".a.", { solid: "char:a" }), null);
  same(across("type octile\nheight 1\nwidth 3\nmap\n...\n", { format: "movingai" }), 2);
  const room = Grid.read("0".repeat(2500), { format: "screeps" });
  same([room.cut("xy:25,25").cost, room.route([0, 0], [9, 9]).cost], [8, 9]);
  same(Grid.read("Heights\n2 3 4\n5 6 7").warnings.length, 1);
}

function regions() {
  const grid = Grid.read("1,2,3\n4,5,6");
  const forms = ["top", "0,0:0,2", "value<=3", ["xy:0,0", [0, 1], [[0, 2]]], [1, 1, 1, 0, 0, 0]];
  forms.push([true, true, true, false, false, false], Float32Array.of(2, 1, -1, 0, NaN, 0));
  for (const form of forms) same(grid.mask(form), Uint8Array.of(1, 1, 1, 0, 0, 0));
  same(grid.mask("0,0+1"), Uint8Array.of(1, 1, 0, 1, 1, 0));
  for (const form of ["border", "exits", ["left", "right", "bottom", "0,1"]]) same(grid.mask(form).join(""), "111111");
  same(grid.mask("nodata").join(""), "000000");
}

function routes() {
  const grid = Grid.read("S#..#T\n.#.XXX\n...XXX");
  const none = grid.route();
  has(none, { status: "unreachable", cost: null, breaches_needed: 1, breachesNeeded: 1, warnings: [] });
  const route = grid.route([0, 0], [0, 5], { breaches: "any", tradeoff: true, maxMemory: "1G" });
  has(route, { status: "found", cost: 5, steps: 5, length: 5 });
  same(json(route.path), "[[0,0],[0,1],[0,2],[0,3],[0,4],[0,5]]");
  same(json(route.breached), "[[0,1],[0,4]]");
  same(json(route.tradeoff), '[{"breaches":1,"cost":9},{"breaches":2,"cost":5}]');
  has(route.rules, { connectivity: "4", diagonal: Math.SQRT2, charge: "enter", units: "cells", breaches: "any" });
  same(JSON.parse(json(route)), route);
  const costs = [1, "fewest", Infinity].map((breaches) => grid.route(null, undefined, { breaches }).cost);
  same(costs, [9, 9, 5]);

  same(Grid.read("S5#").field(), Float64Array.of(0, 5, Infinity));
  same(grid.field([0, 0], { breaches: 1, maxMemory: "1G" })[5], 9);
}

function cuts() {
  const grid = Grid.read("S.#..\n....T\n..#..");
  const cut = grid.cut([0, 0], [1, 4], { nearest: "target", chokepoints: true, maxMemory: "1G" });
  has(cut, { status: "cut", cost: 1, cells: [[1, 3]], inside: 7, warnings: [] });
  same(json(cut.chokepoints), "[[1,1],[1,2],[1,3]]");
  same(cut.insideMask, Uint8Array.from("110001110011000"));
  has(cut.rules, { connectivity: "4", nearest: "target" });
  same(grid.cut(null, null, { nearest: "source", noBuild: [1, 1] }).cells, [[1, 2]]);
  same(json(Grid.read("S.T").cut(null, null, { proof: true }).proof), '[{"amount":1,"path":[[0,0],[0,1],[0,2]]}]');
  same(new Grid({ rows: 3, cols: 3 }).cut([1, 1], "outside").cost, 4);
  has(Grid.read("S#T").cut(), { status: "sealed", cost: 0, cells: [] });
  const leaky = Grid.read("ST").cut();
  has(leaky, { status: "impossible", cost: null, cells: [] });
  same(json(leaky.leak), "[[0,0],[0,1]]");
}

function melts() {
  const options = { rows: 1, cols: 5, rule: "level", source: [0, 0], target: "right", maxMemory: "1G" };
  const story = melt(Float32Array.of(9, 2, 9, 5, 7), options);
  has(story, { status: "splits", first_split: 2, firstSplit: 2, parted: 2, neck: [0, 1], cause: "neck", warnings: [] });
  has(story.timeline[1], { time: 2, pieces: 2, area: 4, largest: 3 });
  has(story.lineage[0], { id: 0, parent: null, born: 0, ended: 2, area: 5, cell: [0, 0], neck: null });
  has(story.rules, { rule: "level", connectivity: "4", start: 0, min_size: 1 });
  same(story.loss, Float64Array.of(9, 2, 9, 5, 7));
  same(story.piecesAt(5), Uint32Array.of(1, 0, 2, 0, 3));

  const rows = [[9, 0], Uint8Array.of(0, 5)];
  same(melt(rows, { rule: "level", connectivity: 8, minSize: 2 }).piecesAt(0).join(""), "1001");
  same(melt([[5, -3, 5]], { rule: "level", start: -10 }).first_split, -3);
  same(melt([[5, -9, 5]], { rule: "level", nodata: -9 }).loss[1], NaN);
  same(melt([[1, 5, 2]], { rule: "flood", sea: [0, 0] }).loss, Float64Array.of(1, 5, 5));
  same(melt(Grid.read("0 0 0\n0 8 0\n0 0 0")).loss[4], 2);
  same(melt(Grid.read("5 0\n0 5", { connectivity: 8 }), { rule: "level" }).lineage.length, 1);
  same(melt(Grid.read("5 7 5"), { rule: "level", nodata: 7 }).lineage.length, 2);
  same(melt(Grid.read("9 2 9", { walls: [0, 0] }), { rule: "level" }).first_split, 2);
  same(melt(new Grid({ rows: 1, cols: 3, costs: [9, 2, 9] }), { rule: "level" }).first_split, 2);
}

function errors() {
  const grid = Grid.read("...");
  assert.throws(() => grid.route([0, 0], [0, 7]), Error);
  assert.throws(() => grid.cut([0, 0], [0, 2], { unheardOf: true }), Error);
  assert.throws(() => new Grid({ rows: 1, cols: 2, costs: [1, -1] }), Error);
  assert.throws(() => new Grid({ rows: 400, cols: 400 }).field([0, 0], { maxMemory: "1K" }), Error);
  assert.throws(() => melt([[1]]).piecesAt(-1), Error);
  same(grid.route([0, 0], [0, 2]).cost, 2);
}

async function main() {
  await init();
  for (const part of [loading, grids, reading, regions, routes, cuts, melts, errors]) part();
  const imported = await import("gridcleave");
  same([imported.Grid, imported.melt, imported.init, imported.initSync], [Grid, melt, init, initSync]);
  same(imported.default.Grid, Grid);
  console.log("done");
}

main();
