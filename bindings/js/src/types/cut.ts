// The options and answers of cuts.

import type { Answer, Cell, Limits, Region } from "./common";

/** The options of {@link Grid.cut}. */
export interface CutOptions extends Limits {
  /** Cells that may be walked through, but not blocked. */
  noBuild?: Region;
  /** Of all cheapest cuts, picks the one that leaves this side the fewest cells. */
  nearest?: "source" | "target";
  /** Also gives paths that show that no cheaper cut exists. */
  proof?: boolean;
  /** Also gives each cell that would part the regions all alone. */
  chokepoints?: boolean;
}

/** The regions are parted: by blocking `cells`, or already, if `sealed`. */
export interface FoundCut extends Answer {
  status: "cut" | "sealed";
  cost: number;
  /** By row, then column. None of them could be left out. */
  cells: Cell[];
  /** The number of cells that the source can still reach, its own included. */
  inside: number;
  /** 1 at each of those cells, else 0, row after row. Not enumerable. */
  insideMask: Uint8Array;
  /** If asked for: paths whose amounts add up to `cost`, while no blockable cell carries more than its own cost. */
  proof?: { amount: number; path: Cell[] }[];
  /** If asked for: each blockable cell that would part the regions all alone. */
  chokepoints?: Cell[];
}

/** No cut parts the regions. */
export interface NoCut extends Answer {
  status: "impossible";
  cost: null;
  cells: Cell[];
  /** A path from source to target, of cells that cannot be blocked. */
  leak: Cell[];
}

/** The answer of {@link Grid.cut}. */
export type Cut = FoundCut | NoCut;
