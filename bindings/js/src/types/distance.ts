// The options and answers of cost distances and networks.

import type { Answer, Cell, Point, Sites, Values } from "./common";
import type { FieldOptions } from "./route";

/** What to count at each level, and where. */
export interface CountOptions {
  /** What each cell holds, such as people: a number for each, or formulas. */
  weights?: number | Values | string | readonly string[];
  /** Named districts to count in. */
  zones?: Sites;
}

/** What the whole map holds, in all and at each level, and the same for each zone. */
export interface Counts<Row> {
  /** If there were weights. */
  weight?: number;
  /** If asked for. */
  levels?: Row[];
  zones?: { name: string; cells: number; weight?: number; levels?: Row[] }[];
}

/** What is reached within one cost. */
export interface Reach {
  cost: number;
  reached: number;
  weight?: number;
}

/** The options of {@link Grid.costDistance}. With no `zones`, the sites' catchments are the zones. */
export interface CostDistanceOptions extends FieldOptions, CountOptions {
  /** Counts what is reached within each of these costs: a list, or `"A:B:STEP"`. */
  levels?: Values | string;
  /** Measures from these sites, in place of a source. */
  sites?: Sites;
  /** Measures the way from each cell to the source, as a flow field needs. */
  toSource?: boolean;
  /** More expensive cells are unreached, and are not searched. */
  maxCost?: number;
  /** Finds `allocation` in the same search. Without this, its first use takes a second one. */
  allocation?: boolean;
  /** Whether to find `directions`; by default, wherever `breaches` is 0 or `"any"`, which is what they need. */
  directions?: boolean;
}

/** The answer of {@link Grid.costDistance}. Its arrays go row after row. They and `path` are not enumerable. */
export interface CostDistance extends Answer, Counts<Reach> {
  status: "field";
  /** The number of cells that are reached. */
  reached: number;
  /** With weights, that of those cells. */
  weight_reached?: number;
  /** The names of the sites, if there were any. */
  sites?: string[];
  /** Each cell's least cost; Infinity where it is unreached. */
  costs: Float64Array;
  /** The place from 1 of the site that serves each cell, or 0. A source's sites are its 8-connected patches. */
  readonly allocation: Uint32Array;
  /** Each cell's next step toward the source: 1 east, 2 south-east and so on to 8; 0 at the source; 255 unreached. */
  directions: Uint8Array | null;
  /** A cheapest way between the source and this cell, in the order of travel; null if it is unreached. */
  path(cell: Point): Cell[] | null;
}

/** The options of {@link Grid.network}. */
export interface NetworkOptions extends FieldOptions {
  /** Links all pairs that a route joins, as by default, a minimum spanning forest, or sites whose catchments touch. */
  links?: "all" | "tree" | "neighbours";
  /** Links each site to each of these, and not to the other sites. */
  targets?: Sites;
  /** Follows no route that costs more. */
  maxCost?: number;
  /** Also gives what it costs extra to pass through each cell. It needs `breaches` of 0 or `"any"`. */
  corridor?: boolean;
  /** Also gives each link its path. */
  paths?: boolean;
}

/** The cheapest route from one site to a later one, or to a target. */
export interface Link {
  from: string;
  to: string;
  cost: number;
  length: number;
  /** If asked for: from start to end, both included. */
  path?: Cell[];
  /** With `anyAngle`: the positions at which it turns, both ends included. */
  line?: [row: number, col: number][];
}

/** The answer of {@link Grid.network}. */
export interface Network extends Answer {
  status: "network";
  /** The names of the sites, in order. */
  sites: string[];
  /** The names of the targets, if any were given. */
  targets?: string[];
  /** `costs[i][j]` is the cost from site i to site or target j; null with no route, or between non-neighbours. */
  costs: (number | null)[][];
  links: Link[];
  /** If asked for: the least extra cost, over the links, of passing through each cell. Not enumerable. */
  corridor?: Float64Array;
}
