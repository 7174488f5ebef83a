// Updates and ranges.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, initSync } from "gridcleave";
import { seeded, wasm } from "./support.mjs";

const KINDS = ["open", "wall", "solid"];

test("an updated grid is a fresh one, also once it has been built again", () => {
  for (const rules of [{}, { connectivity: "hex", wrap: "xy" }, { connectivity: 8 }]) {
    const random = seeded(1);
    const below = (limit) => Math.floor(random() * limit);
    const [rows, cols] = [10, 13];
    const [kinds, costs] = [new Uint8Array(rows * cols), new Float64Array(rows * cols).fill(1)];
    const build = () => {
      const [walls, solid] = [1, 2].map((kind) => kinds.map((own) => own === kind));
      return new Grid({ rows, cols, walls, solid, costs, ...rules });
    };
    const grid = build();
    for (let frame = 0; frame < 60; frame++) {
      const place = 1 + below(rows * cols - 1);
      const change = {};
      if (frame % 3 > 0) change.kind = KINDS[(kinds[place] = below(3))];
      if (frame % 3 < 2) change.cost = costs[place] = [0, 0.1, 2.5, 300][below(4)];
      grid.update([Math.floor(place / cols), place % cols], change);
      if (frame % 20 === 19) initSync(wasm());
      const fresh = build();
      assert.deepEqual(grid.route([0, 0], [7, 9]), fresh.route([0, 0], [7, 9]));
      const field = fresh.field([0, 0]);
      const { cells, costs: least } = grid.reachable([0, 0], 5);
      const within = [...field.keys()].filter((place) => field[place] <= 5);
      assert.deepEqual(
        [cells.map(([row, col]) => row * cols + col), least],
        [within, within.map((place) => field[place])],
      );
    }
  }
});

test("earlier answers stay as they were", () => {
  const grid = Grid.read(".#...");
  grid.update([0, 3], { cost: 2 });
  const distance = grid.costDistance([0, 0], { breaches: 1 });
  grid.update([0, 2], { kind: "solid" });
  assert.deepEqual([distance.path([0, 4]).length, distance.allocation[4]], [5, 1]);
  assert.equal(grid.route([0, 0], [0, 4], { breaches: 1 }).status, "unreachable");
});

test("a room's cuts follow its walls, but not its routes' costs", () => {
  const room = Grid.screeps("0".repeat(2500), { plainCost: 2 });
  const ring = () => room.cut({ x: 25, y: 25 }, "exits").cost;
  room.update("xy:25,25+1", { cost: 9 });
  room.update({ x: 24, y: 24 }, { kind: "wall" });
  assert.deepEqual([ring(), room.route({ x: 25, y: 25 }, { x: 26, y: 25 }).cost], [7, 9]);
});

test("a bad update is refused", () => {
  const grid = Grid.read("S.T");
  assert.throws(() => grid.update([0, 1], {}), /needs kind or cost/);
  assert.throws(() => grid.update([0, 1], { kind: "door" }), /open, wall, solid/);
  assert.throws(() => grid.update([0, 9], { kind: "wall" }), /outside the map/);
  assert.throws(() => grid.reachable([0, 0], -1), /0 or more/);
});

test("NaN in walls is solid", () => {
  const grid = new Grid({ rows: 1, cols: 3, walls: [0, NaN, 0] });
  assert.equal(grid.route([0, 0], [0, 2], { breaches: 1 }).status, "unreachable");
});

test("a cost distance's path crosses a seam", () => {
  const grid = Grid.read("S#..T", { wrap: "x" });
  assert.deepEqual(grid.costDistance().path([0, 3]).flat(), [0, 0, 0, 4, 0, 3]);
});
