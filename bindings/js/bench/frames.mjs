// Races a tower defence's frame against a plain breadth-first search, and two grids in turn against one.
// Usage: node bench/frames.mjs

import assert from "node:assert/strict";
import { Grid } from "gridcleave";
import { race, seeded } from "./support.mjs";

const SIDE = 256;
const [SPAWN, GOAL] = [
  { x: 0, y: 0 },
  { x: SIDE - 1, y: SIDE - 1 },
];
const at = ({ x, y }) => y * SIDE + x;

/** A quarter of the cells have towers, but none near the spawn or the goal. */
function towers(seed) {
  const random = seeded(seed);
  const isNearEnd = (cell) => Math.abs((cell % SIDE) + Math.floor(cell / SIDE) - SIDE + 1) > SIDE - 8;
  return Uint8Array.from({ length: SIDE * SIDE }, (_, cell) => random() < 0.25 && !isNearEnd(cell));
}

/** The steps to the goal, or -1, and the direction to take. One search is both the seal check and the flow field. */
function plainFrame(walls) {
  const steps = new Int32Array(walls.length).fill(-1);
  const directions = new Uint8Array(walls.length).fill(255);
  const queue = new Int32Array(walls.length);
  let end = 0;
  const visit = (cell, count, direction) => {
    if (walls[cell] || steps[cell] >= 0) return;
    steps[cell] = count;
    directions[cell] = direction;
    queue[end++] = cell;
  };
  visit(at(GOAL), 0, 0);
  for (let next = 0; next < end; next++) {
    const cell = queue[next];
    const count = steps[cell] + 1;
    if (cell % SIDE > 0) visit(cell - 1, count, 1);
    if (cell >= SIDE) visit(cell - SIDE, count, 3);
    if (cell % SIDE < SIDE - 1) visit(cell + 1, count, 5);
    if (cell < walls.length - SIDE) visit(cell + SIDE, count, 7);
  }
  return { isOpen: steps[at(SPAWN)] >= 0, costs: steps, directions };
}

function frame(walls) {
  const grid = new Grid({ rows: SIDE, cols: SIDE, walls });
  const { costs, directions } = grid.costDistance(GOAL, { toSource: true });
  return { isOpen: costs[at(SPAWN)] < Infinity, costs, directions };
}

function frameWithConnects(walls) {
  const grid = new Grid({ rows: SIDE, cols: SIDE, walls });
  const isOpen = grid.connects(SPAWN, GOAL);
  const { costs, directions } = grid.costDistance(GOAL, { toSource: true });
  return { isOpen, costs, directions };
}

const maps = [1, 2, 3, 4].map(towers);
for (const walls of maps) {
  const plain = plainFrame(walls);
  for (const { isOpen, costs } of [frame(walls), frameWithConnects(walls)]) {
    assert.ok(isOpen && plain.isOpen);
    assert.deepEqual(
      Int32Array.from(costs, (cost) => (cost < Infinity ? cost : -1)),
      plain.costs,
    );
  }
}
const onEachMap = (run) => (call) => run(maps[call % maps.length]);
race(`A frame of ${SIDE}×${SIDE}: rebuild, seal check and flow field`, {
  "plain search": onEachMap(plainFrame),
  costDistance: onEachMap(frame),
  "connects and costDistance": onEachMap(frameWithConnects),
});

const grids = maps.map((walls) => new Grid({ rows: SIDE, cols: SIDE, walls }));
const inTurn = (count) => (call) => grids[call % count].route(SPAWN, { x: 3, y: 3 });
race("A short route", { "one grid": inTurn(1), "two grids in turn": inTurn(2), "four grids in turn": inTurn(4) });
