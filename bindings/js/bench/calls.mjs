// Races short routes on a game's map, a call for each, against a plain A*.
// Usage: node bench/calls.mjs

import assert from "node:assert/strict";
import { Grid } from "gridcleave";
import { race, seeded } from "./support.mjs";

const [ROWS, COLS] = [50, 80];
const random = seeded(1);
const walls = Uint8Array.from({ length: ROWS * COLS }, () => random() < 0.2);
const grid = new Grid({ rows: ROWS, cols: COLS, walls });

const between = (low, high) => low + Math.floor(random() * (high - low));
const trips = [];
while (trips.length < 500) {
  const from = [between(6, ROWS - 6), between(6, COLS - 6)];
  const to = from.map((index) => index + between(-5, 6));
  if (grid.connects(from, to)) trips.push([from, to]);
}

// The arrays serve every search: a cell's entries hold only if it has that search's stamp.
const [stamps, costs, parents] = [0, 1, 2].map(() => new Int32Array(walls.length));
const heap = [];
let stamp = 0;

function push(key) {
  let place = heap.length;
  for (; place > 0 && heap[(place - 1) >> 1] > key; place = (place - 1) >> 1) heap[place] = heap[(place - 1) >> 1];
  heap[place] = key;
}

function pop() {
  const [least, last] = [heap[0], heap.pop()];
  let place = 0;
  for (let child = 1; child < heap.length; place = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= last) break;
    heap[place] = heap[child];
  }
  if (heap.length > 0) heap[place] = last;
  return least;
}

/** A* with a binary heap, whose keys hold the estimate above the cell. */
function plainPath([row, col], [goalRow, goalCol]) {
  const [start, goal] = [row * COLS + col, goalRow * COLS + goalCol];
  const visit = (row, col, cost, parent) => {
    const cell = row * COLS + col;
    if (row < 0 || col < 0 || row >= ROWS || col >= COLS || walls[cell]) return;
    if (stamps[cell] === stamp && costs[cell] <= cost) return;
    stamps[cell] = stamp;
    costs[cell] = cost;
    parents[cell] = parent;
    push(((cost + Math.abs(row - goalRow) + Math.abs(col - goalCol)) << 12) | cell);
  };
  stamp++;
  heap.length = 0;
  visit(row, col, 0, start);
  for (let cell; (cell = pop() & 4095) !== goal;) {
    const [row, col, cost] = [Math.floor(cell / COLS), cell % COLS, costs[cell] + 1];
    visit(row - 1, col, cost, cell);
    visit(row + 1, col, cost, cell);
    visit(row, col - 1, cost, cell);
    visit(row, col + 1, cost, cell);
  }
  const path = [[goalRow, goalCol]];
  for (let cell = goal; cell !== start;) path.push([Math.floor((cell = parents[cell]) / COLS), cell % COLS]);
  return path.reverse();
}

const steps = (find) => () => trips.reduce((sum, [from, to]) => sum + find(from, to).length - 1, 0);
const [plain, ours] = [steps(plainPath), steps((from, to) => grid.route(from, to).path)];
assert.equal(ours(), plain());
race(`${trips.length} short routes on ${COLS}×${ROWS}`, { "plain A*": plain, route: ours });
