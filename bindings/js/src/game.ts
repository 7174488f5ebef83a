// What a game asks every frame: a change to some cells, and a unit's range.

import { pathsOutput } from "./answers";
import * as read from "./arguments";
import { question, type Subject } from "./ask";
import { Call, output, runOn, runUpdate } from "./engine";
import type { Reached } from "./types";

const CHANGE = { kind: read.word, cost: read.number };

export function update(grid: Subject, region: unknown, change: unknown): void {
  const args = read.readOptions(change, CHANGE);
  read.region(args, "region", region, grid);
  runUpdate(grid.map, args);
  // A room's cuts have costs of their own.
  if (grid.cutMap !== grid.map && args.some(({ name }) => name === "kind"))
    runUpdate(
      grid.cutMap,
      args.filter(({ name }) => name !== "cost"),
    );
}

export function reachable(grid: Subject, source: unknown, maxCost: unknown): Reached {
  const args = question(grid, { source }, null, () => ({}));
  read.number(args, "maxCost", maxCost);
  runOn(grid.map, Call.Reachable, args);
  return { cells: pathsOutput(0)[0], costs: Array.from(output(1, Float64Array)) };
}
