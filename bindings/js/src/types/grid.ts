// The options of a grid.

import type { Connectivity, Limits, Region, Surface, Values, Wrap } from "./common";

/** The kinds of text that {@link Grid.read} takes. */
export type Format = "text" | "numbers" | "movingai" | "screeps";

/** What a map's cells are, and how movers step. The limit on memory holds for every job on the map. */
export interface MapOptions extends Limits {
  /** Blocked cells, which a route may breach. */
  walls?: Region;
  /** Cells that are never entered. Solid wins over wall. */
  solid?: Region;
  /** What a route pays at each cell, or a cut pays to block it. */
  costs?: Surface;
  /** Arrays by the names that formulas and regions know them by. */
  layers?: Record<string, Values>;
  /** A value that is nodata, as NaN is. */
  nodata?: number;
  /** The neighbour rule; by default 4, or the format's own. */
  connectivity?: Connectivity;
  /** The edges that are joined; by default none. */
  wrap?: Wrap;
  /** Lets a route pass over a Screeps room's exit tiles, and not only start or end on one. */
  throughExits?: boolean;
  /** The length of a diagonal step, from 1 to 2; by default √2, or the format's own. */
  diagonal?: number;
  /** Whether a step pays for the cell entered, as by default, or for the mean of its two cells. */
  charge?: "enter" | "mean";
  /** A mover goes in any direction, and pays each cell for the length that it has there. Routes gain a `line`. */
  anyAngle?: boolean;
  /** Makes a route's costs seconds of walking, which differ uphill and downhill. Any costs are the friction. */
  walk?: "tobler" | "naismith";
  /** Heights, in units of a cell's width, for `walk` and `maxSlope`; by default the values of a map that was read. */
  elevation?: Surface;
  /** No step is steeper than this many degrees, up or down. */
  maxSlope?: number;
  /** What each wall takes from a route's budget: a whole number from 1, or a table such as `"A=900,B=300"`. */
  hardness?: Surface;
  /** A route's mover is this many cells square, and its position is its top left cell. */
  size?: number;
}

/** The options of `new Grid`. With no `costs`, every cell costs 1. */
export interface GridOptions extends MapOptions {
  rows: number;
  cols: number;
}

/** The options of {@link Grid.read}. `costs` may also be `"values"`, `"unit"` or a table such as `"11=10,*=1"`. */
export interface ReadOptions extends MapOptions {
  /** Overrides the format that the content suggests. */
  format?: Format;
}
