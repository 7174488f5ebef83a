// What the user has drawn and chosen for one job. Nothing here is changed in place, so an unchanged layer is the same
// object as before: answers are kept by that, and so is the history.

import type { Cell } from "../../src/index";
import { DEFAULTS, type Settings } from "./settings";

export const JOBS = ["route", "cut", "melt"] as const;
export type Job = (typeof JOBS)[number];

/** The judge's problems, with the job that shows each. */
export const PROBLEMS = { "14923": "route", "2206": "route", "14442": "route", "1420": "cut", "2573": "melt" } as const;
export type Problem = keyof typeof PROBLEMS;

/** Where a drawing came from, which decides how its cells are named, and what rules come with it. */
export type Origin = "plain" | "room" | Problem;

/** The bits of a cell's marks. Addresses store them, with the lowest bit for a wall. */
export const SOURCE = 2;
export const TARGET = 4;
export const NO_BUILD = 8;
export const PROTECT = 16;

/** Larger maps are for the library: the page could not redraw them as the user paints. */
export const MAX_CELLS = 2 ** 20;

export interface Shape {
  readonly rows: number;
  readonly cols: number;
}

/** The ground is `walls` and `values`. The marks lie on it, and neither changes the other. */
export interface Drawing extends Shape {
  readonly origin: Origin;
  /** Each wall's hardness, and 0 where there is no wall. */
  readonly walls: Uint8Array;
  /** Costs, or a melt's heights. NaN is solid. */
  readonly values: Float64Array;
  readonly marks: Uint8Array;
}

export interface Scene {
  readonly job: Job;
  readonly drawing: Drawing;
  readonly settings: Readonly<Settings>;
}

export function isProblem(name: string): name is Problem {
  return Object.hasOwn(PROBLEMS, name);
}

/** The value of a cell on which nothing is painted. */
export function plainValue(job: Job): number {
  return job === "melt" ? 0 : 1;
}

export function blankDrawing(job: Job, { rows, cols }: Shape): Drawing {
  const cells = rows * cols;
  if (cells > MAX_CELLS) {
    throw new Error(
      `This page takes up to ${MAX_CELLS} cells, not ${rows}×${cols}. The gridcleave command takes more.`,
    );
  }
  const values = new Float64Array(cells).fill(plainValue(job));
  return { rows, cols, origin: "plain", walls: new Uint8Array(cells), values, marks: new Uint8Array(cells) };
}

export function sceneOf(job: Job, drawing: Drawing, settings: Partial<Settings> = {}): Scene {
  return { job, drawing, settings: { ...DEFAULTS, ...settings } };
}

export const indexOf = ({ cols }: Shape, [row, col]: Cell): number => row * cols + col;
export const cellOf = ({ cols }: Shape, index: number): Cell => [Math.floor(index / cols), index % cols];

/** The cell of the map that is nearest to this one. */
export function onMap({ rows, cols }: Shape, [row, col]: Cell): Cell {
  return [Math.max(0, Math.min(rows - 1, row)), Math.max(0, Math.min(cols - 1, col))];
}

/** The cells that carry a mark, as a mask; undefined if there is none. */
export function marked(marks: Uint8Array, mark: number): Uint8Array | undefined {
  const mask = marks.map((bits) => bits & mark);
  return mask.includes(mark) ? mask : undefined;
}

/** The index of each cell that carries a mark. */
export function markedIndices(marks: Uint8Array, mark: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index < marks.length; index++) if (marks[index] & mark) indices.push(index);
  return indices;
}

/** Whether the mask has no cell that is open. */
export function isBuried({ walls, values }: Drawing, mask: Uint8Array): boolean {
  return mask.every((inMask, index) => !inMask || walls[index] > 0 || Number.isNaN(values[index]));
}
