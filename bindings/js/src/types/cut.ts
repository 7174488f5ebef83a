// The options and answers of cuts.

import type { Answer, Cell, Limits, Region, Surface } from "./common";

/** The options of {@link Grid.cut}. */
export interface CutOptions extends Limits {
  /** Cells that may be walked through, but not blocked. */
  noBuild?: Region;
  /** How many cells a site or a lone cell may move off a blocked one. By default only sites move, by 1. */
  snap?: number;
  /** Cells that the target must not reach and that, unlike the source, may be blocked. It may stand in for the source. */
  protect?: Region;
  /** Under `"length"` the barrier is a line, and costs are per unit of its length. By default `"cell"`. */
  price?: "cell" | "length";
  /** What each kept cell is worth. The cut then has the least cost less rewards. */
  reward?: Surface;
  /** What each cell holds, such as people. The `reward` and the `tradeoff` are then by weight. */
  weights?: Surface;
  /** Also lists what more barrier would keep. */
  tradeoff?: boolean;
  /** Of all cheapest cuts, picks the one that leaves this side the fewest cells. */
  nearest?: "source" | "target";
  /** Also gives paths that show that no cheaper cut exists. */
  proof?: boolean;
  /** Also gives each cell that would part the regions all alone. */
  chokepoints?: boolean;
}

/** A cut that keeps the most for its cost. */
export interface CutTradeoff {
  cost: number;
  /** The cells that are open, not blocked, and out of the target's reach. */
  kept: number;
  /** With `weights`: what those cells hold. */
  weight?: number;
  /** The option `reward` that gives this cut. */
  reward: number;
  /** The number of cells that the source can still reach. */
  inside: number;
  /** The cells to block. Not enumerable. */
  cells: Cell[];
  /** Those of them that guard the source, and not far-off caves. Not enumerable. */
  ring: Cell[];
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
  /** With `reward`: the number of cells that are open, not blocked, and out of the target's reach. */
  kept?: number;
  /** With `reward`: what those cells are worth. */
  earned?: number;
  /** With `weights`: what the kept cells hold. */
  weight?: number;
  /** If asked for: by rising cost, from the roomiest cheapest cut to the cheapest roomiest one. */
  tradeoff?: CutTradeoff[];
  /** With `price: "length"`: the length of all lines. */
  length?: number;
  /** With `price: "length"`: the stretches to build, as positions a step apart, or half a step at an end. */
  lines?: [row: number, col: number][][];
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
  /** Why each of those cells cannot be blocked, in words. Not enumerable. */
  why: string;
}

/** The answer of {@link Grid.cut}. */
export type Cut = FoundCut | NoCut;
