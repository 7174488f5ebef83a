// `Grid.screeps`, positions as regions, and the slim script.

import assert from "node:assert/strict";
import test from "node:test";
import vm from "node:vm";
import { Grid } from "gridcleave";
import slim from "gridcleave/slim";
import { at, rooms, server, TILES } from "./game.mjs";
import { seeded } from "./support.mjs";

const PLAIN = "0".repeat(2500);
const withTiles = (tiles) => Uint8Array.from(TILES, ({ x, y }) => tiles[`${x},${y}`] ?? 0);

class CostMatrix {
  _bits = new Uint8Array(2500);
  get = (x, y) => this._bits[x * 50 + y];
  set = (x, y, cost) => ((this._bits[x * 50 + y] = cost), this);
}

test("a position is a region on any grid", () => {
  const grid = new Grid({ rows: 2, cols: 4 });
  const position = Object.create({ x: 3, y: 0, roomName: "W1N1" });
  for (const form of [{ x: 3, y: 0 }, position, { pos: position }, [position], { x: 3, y: 0, range: 0 }])
    assert.equal(grid.mask(form).join(""), "00010000");
  for (const form of [
    { x: 3, y: 0, range: 1 },
    { pos: position, range: 1 },
  ])
    assert.equal(grid.mask(form).join(""), "00110011");
  assert.throws(() => grid.mask({ x: 1, y: 3 }), /xy:1,3 is outside/);
  assert.throws(() => grid.mask({ x: 1 }), /region\.y must be a whole number/);
  assert.throws(() => grid.mask({ x: 1, y: 1, range: -1 }), /region\.range must be/);
});

test("every form of terrain gives the same room, in which swamp is open and rock is solid", () => {
  const [room] = rooms();
  const terrain = room.getTerrain();
  const forms = [
    room.digits,
    `${room.digits}\n`,
    terrain,
    { get: terrain.get },
    terrain.getRawBuffer(),
    [...terrain.getRawBuffer()],
  ];
  const expected = Float64Array.from(
    room.siege(() => 0),
    ([, cost]) => cost,
  );
  for (const form of forms) assert.deepEqual(Grid.screeps(form).field("exits", { breaches: "any" }), expected);
});

test("a cost matrix prices routes, in the game's order", () => {
  const terrain = withTiles({ "3,7": 2 });
  const costMatrix = new CostMatrix().set(4, 7, 9).set(5, 7, 255);
  const step = (grid, x, options) => grid.route({ x, y: 8 }, { x, y: 7 }, options).cost;
  for (const form of [costMatrix, costMatrix._bits, { get: costMatrix.get }]) {
    const grid = Grid.screeps(terrain, { costMatrix: form });
    assert.deepEqual(
      [2, 3, 4, 5].map((x) => step(grid, x, { breaches: "any" })),
      [1, 5, 9, null],
    );
  }
  const priced = Grid.screeps(terrain, { costMatrix, plainCost: 2, swampCost: 10, walls: { x: 5, y: 7 } });
  assert.deepEqual(
    [2, 3, 4, 5].map((x) => step(priced, x, { breaches: 1 })),
    [2, 10, 9, 2],
  );
  assert.deepEqual(priced.warnings, []);
});

test("a cut pays only its own costs, and builds nothing beside an exit", () => {
  const protect = { x: 25, y: 25, range: 3 };
  const costMatrix = new Uint8Array(2500).fill(255);
  assert.equal(Grid.screeps("2".repeat(2500), { costMatrix }).cut(null, null, { protect }).cost, 24);
  const grid = Grid.screeps(PLAIN, { buildCosts: Array(2500).fill(3) });
  assert.deepEqual([grid.cut(null, null, { protect }).cost, grid.route([0, 0], [0, 5]).cost], [72, 5]);
  assert.equal(grid.cut(null, null, { protect: { x: 2, y: 25 } }).status, "cut");
  assert.match(grid.cut(null, null, { protect: { x: 1, y: 25 } }).why, /no-build/);
});

test("the game's arrays in the wrong place are refused, or warned of", () => {
  const [room] = rooms();
  const costMatrix = new CostMatrix().set(4, 7, 255).set(0, 1, 1);
  const plain = (options) => new Grid({ rows: 50, cols: 50, ...options });
  assert.match(plain({ walls: room.getTerrain().getRawBuffer() }).warnings.join(), /swamp.*Grid\.screeps/);
  assert.match(plain({ costs: costMatrix._bits }).warnings.join(), /CostMatrix.*Grid\.screeps/);
  assert.deepEqual(plain({ walls: Uint8Array.from(room.digits, (digit) => digit & 1) }).warnings, []);
  assert.match(Grid.screeps(room.digits, { costMatrix }).warnings.join(), /rock, first at x 0, y 1/);
  const faults = [
    [() => plain({ costs: costMatrix }), /CostMatrix; use Grid\.screeps/],
    [() => Grid.screeps(), /terrain must be a Room\.Terrain/],
    [() => Grid.screeps(costMatrix), /terrain must be/],
    [() => Grid.screeps(PLAIN.slice(1)), /2500 digits/],
    [() => Grid.screeps(`${PLAIN.slice(1)}x`), /terrain at x 49, y 49 .*"x"/],
    [() => Grid.screeps(costMatrix._bits), /terrain at .* 0 to 3, not 255/],
    [() => Grid.screeps(PLAIN, { costMatrix: room.getTerrain() }), /costMatrix must be/],
    [() => Grid.screeps(PLAIN, { costMatrix: Array(2500).fill(1.5) }), /costMatrix at x 0, y 0/],
    [() => Grid.screeps(PLAIN, { costs: [] }), /no option "costs".*costMatrix.*buildCosts/],
    [() => Grid.screeps(PLAIN, { buildCosts: [1] }), /buildCosts must be/],
    [() => Grid.screeps(PLAIN, { swampCost: -1 }), /swampCost must be/],
  ];
  for (const [fault, message] of faults) assert.throws(fault, message);
});

test("hit points add up to 32 bits, and beyond those the answer warns", () => {
  const walls = Array.from({ length: 20 }, (_, col) => col > 0);
  const grid = new Grid({ rows: 1, cols: 20, walls, hardness: Array(20).fill(3e8) });
  assert.equal(grid.route([0, 0], [0, 10], { breaches: 2.9e9 }).breaches_needed, 3e9);
  assert.equal(grid.route([0, 0], [0, 10], { breaches: 3e9 }).breaches, 3e9);
  assert.throws(() => grid.route([0, 0], [0, 19], { breaches: 5e9 }), /breaches must be below/);
  const { cost, warnings } = grid.route([0, 0], [0, 19], { breaches: "fewest" });
  assert.equal(cost, 19);
  assert.match(warnings.join(), /4294967295 or more/);
});

test("the slim script answers as the full package does", () => {
  const random = seeded(7);
  const spot = (range) => ({ x: 5 + Math.floor(random() * 40), y: 5 + Math.floor(random() * 40), range });
  for (const room of rooms()) {
    const options = { walls: spot(1), solid: Uint8Array.from(TILES, (tile) => at(tile) % 37 === 0) };
    const [protect, source] = [[spot(3), spot(1)], spot(2)];
    const questions = [
      [null, null, { protect, nearest: "source" }],
      [source, "exits+1", { nearest: "target", noBuild: [spot(2), [9, 9]] }],
      [source, spot(1), { protect, tradeoff: true }],
      [null, "exits", { protect, reward: random() / 5 }],
    ];
    for (const question of questions) {
      const [full, small] = [Grid, slim.Grid].map((type) => type.screeps(room.digits, options).cut(...question));
      // With nothing to choose among the cheapest cuts, each may give its own.
      const own = question[2].tradeoff && full.status === "cut" ? { cells: small.cells, inside: small.inside } : {};
      assert.deepEqual({ ...small, rules: full.rules }, { ...full, ...own }, room.name);
      if (!question[2].tradeoff) assert.deepEqual(small.insideMask, full.insideMask, room.name);
    }
  }
});

test("the slim script's routes are the full package's", () => {
  const random = seeded(8);
  let found = 0;
  for (const room of rooms().filter((room) => TILES.some(room.isExit))) {
    const walls = Uint8Array.from(TILES, (tile) => room.canBuild(tile) && random() < 0.5);
    const options = { walls, solid: { x: 9, y: 9, range: 2 }, hardness: TILES.map(() => Math.ceil(random() * 1e6)) };
    const [full, small] = [Grid, slim.Grid].map((type) => type.screeps(room.digits, options));
    for (const breaches of [0, 2e6, "any", "fewest"]) {
      const [one, other] = [full, small].map((grid) => grid.route("exits", room.spawn, { breaches }));
      assert.deepEqual([other.status, other.cost], [one.status, one.cost], room.name);
      if (other.status !== "found") continue;
      assert.deepEqual(
        other.breached,
        other.path.filter(([y, x]) => walls[at({ x, y })]),
      );
      assert.equal(
        other.breaches,
        other.breached.reduce((sum, [y, x]) => sum + options.hardness[at({ x, y })], 0),
      );
      if (breaches === "fewest") assert.equal(other.breaches, one.breaches);
      found++;
    }
  }
  assert.ok(found >= 10);
});

test("the slim script names bad input, and goes on", () => {
  const grid = slim.Grid.screeps(withTiles({ "9,9": 1 }));
  const protect = { x: 25, y: 25, range: 3 };
  const faults = [
    [() => grid.cut(), /source or protect is needed/],
    [() => grid.cut([]), /source names no tile/],
    [() => grid.cut(protect, []), /target names no tile/],
    [() => grid.cut({ x: 50, y: 2 }), /source: x 50, y 2 is outside/],
    [() => grid.cut([2, 50]), /source: x 50, y 2 is outside/],
    [() => grid.cut(new Uint8Array(9)), /2500 values, not 9/],
    [() => grid.cut("value=1"), /source must be .*slim/],
    [() => grid.cut(protect, null, { proof: true }), /no option "proof"/],
    [() => grid.cut(protect, null, { nearest: "middle" }), /nearest must be/],
    [() => grid.cut(protect, null, { reward: NaN }), /reward must be/],
    [() => grid.cut(protect, null, { reward: 1, tradeoff: true }), /trade-off does not go with a reward/],
    [() => grid.route("exits", protect, { breaches: -1 }), /breaches must be/],
    [() => grid.route({ x: 9, y: 9 }, protect), /solid/],
    [() => slim.Grid.screeps(PLAIN, { hardness: [1] }), /hardness must be/],
    [() => slim.Grid.screeps(PLAIN, { costMatrix: [] }), /no option "costMatrix"/],
  ];
  for (const [fault, message] of faults) {
    assert.throws(fault, message);
    assert.equal(grid.cut(null, null, { protect }).cost, 24);
  }
  assert.match(grid.cut(null, null, { protect: { x: 9, y: 9 } }).warnings.join(), /every tile of protect is blocked/);
});

test("the slim script works after a time limit stops it in a call", () => {
  const { context } = server();
  const run = (code, options) => vm.runInContext(code, context, options);
  run(`var grid = require("gridcleave_slim").Grid.screeps("${PLAIN}"), base = { x: 25, y: 25, range: 3 }`);
  for (const timeout of [3, 7, 15, 30]) {
    assert.throws(() => run("for (;;) grid.cut(base, null, { tradeoff: true })", { timeout }), /timed out/);
    assert.equal(run("grid.cut(base).cost"), 32);
  }
});
