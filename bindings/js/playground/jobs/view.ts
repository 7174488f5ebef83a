// What a job makes of a scene: the words, what to draw, and what to take away.

import type { Cell } from "../../src/index";
import type { Colour } from "../model/palette";
import type { SettingName, Settings } from "../model/settings";

/** The list under the answer shows no more rows than this. */
export const MOST_ROWS = 200;

/** A line of the list under the answer. */
export interface Row {
  name: string;
  value: string;
  /** The length of its bar, in any unit. */
  size: number;
  current: boolean;
  /** Gives the settings that picking it changes. */
  choose(): Partial<Settings>;
}

export interface Line {
  path: Cell[];
  colour: Colour;
  /** In cells, and at least in CSS pixels. */
  width: number;
  leastWidth: number;
  opacity: number;
}

/** A disc with a letter, which stays legible however small the cells are. */
export interface Badge {
  cell: Cell;
  letter: string;
  colour: Colour;
}

/** An entry of the legend. */
export interface Key {
  shape: "square" | "line" | "ring" | "cross";
  colour: Colour;
  meaning: string;
}

/** The cells of a drawing, as a job shows them. */
export interface Surface {
  colour(index: number): Colour;
  /** What to write in a cell, where there is room. */
  label(index: number): string;
  /** What a cell is, in words. */
  describe(index: number): string;
  badges: Badge[];
}

export interface View extends Surface {
  headline: string;
  detail: string;
  /** `count` is the number of rows that there are, of which `first` are the first {@link MOST_ROWS}. */
  rows?: { title: string; count: number; first: Row[] };
  /** The job's slider. */
  slider?: { max: number; step: number | "any" };
  /** The settings that do not count at present, each with the reason. */
  unavailable?: Partial<Record<SettingName, string>>;

  /** These are drawn in this order. */
  lines?: Line[];
  blocks?: Cell[];
  rings?: { cells: Cell[]; colour: Colour };
  crosses?: Cell[];
  legend?: Key[];

  /** The answer as lines to copy. */
  list?: { title: string; lines(): string[] };
  /** The answer as the command's `--json` has it. */
  json?: object;
}

export function rowsOf<Item>(title: string, items: Item[], toRow: (item: Item, place: number) => Row): View["rows"] {
  return items.length > 0 ? { title, count: items.length, first: items.slice(0, MOST_ROWS).map(toRow) } : undefined;
}
