// What the jobs on a grid share.

import type { Argument } from "./abi";
import * as read from "./arguments";

/** A grid, as its jobs see it. */
export interface Subject extends read.Shape {
  /** The arguments from which the module builds the map. */
  readonly map: readonly Argument[];
  /** The same for cuts, which pay other costs in a Screeps room. */
  readonly cutMap: readonly Argument[];
}

/** The arguments for a job's regions, of which those that are undefined or null are left out, and for its options. */
export function question(
  grid: Subject,
  regions: Record<string, unknown>,
  options: unknown,
  readers: () => Record<string, read.Reader>,
): Argument[] {
  const args = read.readOptions(options, readers(), grid);
  for (const name in regions) if (read.isGiven(regions[name])) read.region(args, name, regions[name], grid);
  return args;
}
