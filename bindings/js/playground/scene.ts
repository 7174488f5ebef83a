// What the user has drawn and chosen for one job.

import type { MeltRule } from "../src/index";

export const JOBS = ["route", "cut", "melt"] as const;
export type Job = (typeof JOBS)[number];

export const CONNECTIVITIES = ["4", "8", "8-strict"] as const;
export const RULES = ["exposure", "flood", "level"] as const;

/** The bits of a cell's marks. */
export const WALL = 1;
export const SOURCE = 2;
export const TARGET = 4;
export const NO_BUILD = 8;

/** Larger maps are for the library: the page could not redraw them as the user paints. */
export const MAX_CELLS = 2 ** 20;

export interface Scene {
  job: Job;
  rows: number;
  cols: number;
  marks: Uint8Array;
  /** Costs, or a melt's heights. NaN is solid. */
  values: Float64Array;
  connectivity: (typeof CONNECTIVITIES)[number];
  breaches: number;
  outside: boolean;
  proof: boolean;
  rule: MeltRule;
  time: number;
}

/** The value of a cell on which nothing is painted. */
export function plainValue(job: Job): number {
  return job === "melt" ? 0 : 1;
}

export function blankScene(job: Job, rows: number, cols: number): Scene {
  if (rows * cols > MAX_CELLS) {
    throw new Error(
      `This page takes up to ${MAX_CELLS} cells, not ${rows}×${cols}. The gridcleave command takes more.`,
    );
  }
  return {
    job,
    rows,
    cols,
    marks: new Uint8Array(rows * cols),
    values: new Float64Array(rows * cols).fill(plainValue(job)),
    connectivity: "4",
    breaches: 0,
    outside: false,
    proof: true,
    rule: "exposure",
    time: 0,
  };
}

export function copyScene(scene: Scene): Scene {
  return { ...scene, marks: scene.marks.slice(), values: scene.values.slice() };
}

/** The cells that carry a mark, as a mask; undefined if there is none. */
export function marked(scene: Scene, mark: number): Uint8Array | undefined {
  const mask = scene.marks.map((marks) => marks & mark);
  return mask.includes(mark) ? mask : undefined;
}
