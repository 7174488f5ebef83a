// The options and answers of melts.

import type { Answer, Cell, Connectivity, Limits, Region, Sites, Surface, Values, Wrap } from "./common";
import type { CountOptions, Counts } from "./distance";

/** How heights become loss times. */
export type MeltRule = "exposure" | "flood" | "level";

/** The options of {@link melt}. */
export interface MeltOptions extends Limits, CountOptions {
  /** The heights, in place of the map's values, as in `"2.5 in levee"`. */
  elevation?: Surface;
  /** How many cells a site or a lone cell may move off a blocked one. By default only sites move, by 1. */
  snap?: number;
  /** Arrays by the names that formulas and regions know them by. */
  layers?: Record<string, Values>;
  /** With `cols`, the shape of a flat array of heights. */
  rows?: number;
  cols?: number;
  /** By default `"exposure"`. */
  rule?: MeltRule;
  /** Which land holds together; by default 4. */
  connectivity?: Connectivity;
  /** The edges that are joined; by default none. */
  wrap?: Wrap;
  /** The time at which the story begins; by default 0. */
  start?: number;
  /** The time at which the story ends. */
  until?: number;
  /** Also gives the state of the land at these times: a list, or `"A:B:STEP"` from A up to and with B. */
  levels?: Values | string;
  /** Also gives when each site is lost, and when it parts from `target`, or else from each other site. */
  sites?: Sites;
  /** With `target`, also gives when each cell parts from it. */
  isolation?: boolean;
  /** Under `"flood"` or `"level"`, also gives the depth of the water on each cell, `at` that level. */
  depth?: boolean;
  at?: number;
  /** The fewest cells that count as a piece; by default 1. */
  minSize?: number;
  /** Under `"flood"`, where the water starts; by default the border's nodata and low cells, or else all of it. */
  sea?: Region;
  /** With `target`, asks when no land joins the two any more. */
  source?: Region;
  target?: Region;
  /** A height that is nodata, as NaN is. */
  nodata?: number;
}

/** The state of the land from a time on. */
export interface Moment {
  time: number;
  pieces: number;
  /** The cells in all pieces. */
  area: number;
  /** The cells in the largest piece. */
  largest: number;
}

/** The state of the land at one of the `levels`. */
export interface Level extends Moment, ZoneLevel {}

/** The land of a zone at one of the `levels`. */
export interface ZoneLevel {
  time: number;
  /** The cells in pieces. */
  area: number;
  /** With `minSize`, the cells of land in lesser pieces. */
  small?: number;
  /** With `target`, the cells that are land but not joined to it. */
  cut_off?: number;
  /** With `weights`, that of the cells that are lost, and cut off. */
  weight_lost?: number;
  weight_cut_off?: number;
  /** The cells that were land at the start, and no longer are. */
  lost: number;
}

/** When and where two regions part. All are null if they never do. */
export interface Parting {
  /** The first time at which no land joins them. */
  parted: number | null;
  /** A cell, lost at that time, of a path that joined them until then. */
  neck: Cell | null;
  cause: "neck" | "source_lost" | "target_lost" | "apart" | null;
}

/** What becomes of a site. With `target`, it also has its parting from that. */
export interface SiteStory extends Partial<Parting> {
  name: string;
  /** The first time at which none of it is land, or null. */
  lost: number | null;
}

/** The parting of one site from a later one. */
export interface PairStory extends Parting {
  from: string;
  to: string;
}

/** One piece of land, from its birth to its end. */
export interface Piece {
  id: number;
  /** The piece that it split from; null if it was there at the start. */
  parent: number | null;
  born: number;
  /** When it splits or falls below the least size; null for never. */
  ended: number | null;
  /** Its number of cells at birth. */
  area: number;
  /** Its first cell at birth. */
  cell: Cell;
  /** A cell lost in its parent's split that touched it, on the way to a sibling. */
  neck: Cell | null;
}

/** When and where the land falls apart. */
export interface MeltStory extends Answer, Counts<ZoneLevel> {
  status: "splits" | "holds" | "vanishes";
  /** The earliest time after the start at which one piece becomes two or more. */
  first_split: number | null;
  /** `first_split` again. Not enumerable. */
  firstSplit: number | null;
  /** A row for the start, and for each time at which a piece splits or the number of pieces changes. */
  timeline: Moment[];
  lineage: Piece[];
  /** If asked for. */
  levels?: Level[];
  /** If there were sites, in their order. */
  sites?: SiteStory[];
  /** If there were sites and no `target`, and up to a million pairs. */
  pairs?: PairStory[];
  /** With `source` and `target`: the first time at which no land joins them, or null. */
  parted?: number | null;
  /** A cell, lost at that time, of a path that joined them until then. */
  neck?: Cell | null;
  cause?: "neck" | "source_lost" | "target_lost" | "apart" | null;
}

/** The answer of {@link melt}. */
export interface Melt extends MeltStory {
  /** Each cell's loss time, row after row: Infinity for never, NaN for nodata. Not enumerable. */
  loss: Float64Array;
  /** If asked for: when each cell parts from `target`; Infinity for never, NaN for nodata. Not enumerable. */
  isolation?: Float64Array;
  /** If asked for: the depth on each lost cell, else 0; NaN for nodata. Not enumerable. */
  depth?: Float64Array;
  /** Each cell's piece at this time, from 1, else 0. Not enumerable. */
  piecesAt(time: number): Uint32Array;
}
