// The least cost between a source and every cell, and what follows from it.

import { pathsOutput, toAnswer } from "./answers";
import * as read from "./arguments";
import { question, type Subject } from "./ask";
import { asItIs } from "./changes";
import { Call, runOn, type Argument } from "./engine";
import { optionsOf } from "./options";
import type { Cell, CostDistance, CostDistanceOptions } from "./types";

const COST_DISTANCE = optionsOf("costDistance", { source: null, paths: null });

/** The step of each direction, from 1 for east and on clockwise. */
const DOWN = [0, 0, 1, 1, 1, 0, -1, -1, -1];
const RIGHT = [0, 1, 1, 0, -1, -1, -1, 0, 1];

/** Counts the searches, so that the module knows one that it has kept. */
let searches = 0;

/** The cells from a reached one to the source. */
function follow(directions: Uint8Array, { rows, cols }: read.Shape, [row, col]: Cell): Cell[] {
  const path: Cell[] = [[row, col]];
  for (let step; (step = directions[row * cols + col]) !== 0;) {
    // A step may cross a joined edge.
    path.push([(row = (row + DOWN[step] + rows) % rows), (col = (col + RIGHT[step] + cols) % cols)]);
  }
  return path;
}

/** The arrays that the module gives. */
type Found = Omit<CostDistance, "directions" | "allocation"> & { directions?: Uint8Array; allocation?: Uint32Array };

function searchAllocation(map: Subject["map"], args: Argument[]): Uint32Array {
  const asked = [...args, { name: "allocation", value: "true" }, { name: "directions", value: "false" }];
  return toAnswer<CostDistance>(runOn(map, Call.CostDistance, asked)).allocation;
}

export function costDistance(grid: Subject, source: unknown, options?: CostDistanceOptions): CostDistance {
  // The answer may ask again later, when the caller's arrays or the grid have changed.
  const map = asItIs(grid.map);
  const args = read.copied(question(grid, { source }, options, COST_DISTANCE));
  const found = toAnswer<Found>(runOn(grid.map, Call.CostDistance, args));
  const [directions, isToSource, key] = [found.directions ?? null, options?.toSource, String(++searches)];
  let { allocation } = found;

  const path = (given: unknown): Cell[] | null => {
    const cell = read.oneCell("cell", given, grid);
    if (directions) {
      if (directions[cell[0] * grid.cols + cell[1]] >= DOWN.length) return null;
      const cells = follow(directions, grid, cell);
      return isToSource ? cells : cells.reverse();
    }
    runOn(map(), Call.Path, [
      ...args,
      { name: "key", value: key },
      { name: "cell", value: { cells: Uint32Array.from(cell) } },
    ]);
    const [cells] = pathsOutput(0);
    return cells.length > 0 ? cells : null;
  };
  return Object.defineProperties(found, {
    directions: { value: directions },
    path: { value: path },
    allocation: { get: () => (allocation ??= searchAllocation(map(), args)) },
  }) as CostDistance;
}
