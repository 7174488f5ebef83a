// What a job makes of a scene: the words, what to draw, and what to take away. It is plain data, which the worker posts.

import type { Cell } from "../../src/index";
import { PALETTE, type Colour } from "../model/palette";
import type { Drawing } from "../model/scene";
import type { Settings } from "../model/settings";
import { cellName, cellOrder } from "../model/words";

/** The list under the answer shows no more rows than this. */
const MOST_ROWS = 200;

/** A line of the list under the answer. */
export interface Row {
  name: string;
  value: string;
  /** The length of its bar, in any unit. */
  size: number;
  current?: boolean;
  /** Picking it changes these settings, or else draws this line above the others. */
  settings?: Partial<Settings>;
  line?: Line;
}

export interface Line {
  path: Cell[];
  colour: Colour;
  /** In cells, and at least in CSS pixels. */
  width: number;
  leastWidth: number;
  opacity: number;
}

/** An entry of the legend. */
export interface Key {
  shape: "square" | "line" | "ring" | "cross";
  colour: Colour;
  meaning: string;
}

/** A melt at one time. */
export interface Land {
  /** Each cell's piece, from 1, and the time at which it is lost. */
  pieces: Uint32Array;
  loss: Float64Array;
  /** Of each piece. */
  colours: Colour[];
  /** The last time at which a cell is lost. */
  end: number;
}

export interface View {
  headline: string;
  detail: string;
  /** What is still being worked out, if another view is to follow. */
  pending?: string;
  /** For the notice. */
  remarks?: string[];
  /** `count` is the number of rows that there are, of which `first` are the first {@link MOST_ROWS}. */
  rows?: { title: string; count: number; first: Row[] };
  /** The job's slider. */
  slider?: { max: number; step: number | "any" };

  /** The drawing's marks, with those that a room's own rules add. */
  marks?: Uint8Array;
  inside?: Uint8Array;
  land?: Land;

  /** These are drawn in this order. */
  lines?: Line[];
  blocks?: Cell[];
  crosses?: Cell[];
  rings?: { cells: Cell[]; colour: Colour };
  legend?: Key[];

  /** The answer as lines to copy. */
  list?: { title: string; lines: string[] };
  /** The answer as the command's `--json` has it. It may be large, so the page gets only an empty object. */
  json?: object;
}

/** A job's views of one scene. Each but the last is `pending`, so that a slow extra does not hold up the answer. */
export type Views = Generator<View, View>;

export function rowsOf<Item>(title: string, items: Item[], toRow: (item: Item, place: number) => Row): View["rows"] {
  return items.length > 0 ? { title, count: items.length, first: items.slice(0, MOST_ROWS).map(toRow) } : undefined;
}

export function answerLine(path: Cell[]): Line {
  return { path, colour: PALETTE.answer, width: 0.24, leastWidth: 2, opacity: 1 };
}

export function cellList(drawing: Drawing, what: string, cells: Cell[]): View["list"] {
  return { title: `${what}, as ${cellOrder(drawing)}`, lines: cells.map((cell) => cellName(drawing, cell)) };
}
