// The types of a change to a grid, and of a unit's range.

import type { Cell } from "./common";

/** What {@link Grid.update} makes of some cells. Give either, or both. */
export interface Change {
  /** A cell keeps its cost through every kind. */
  kind?: "open" | "wall" | "solid";
  /** 0 or more, or Infinity. In a Screeps room, it is what a route pays. */
  cost?: number;
}

/** The answer of {@link Grid.reachable}. */
export interface Reached {
  cells: Cell[];
  /** The least cost of each cell. */
  costs: number[];
}
