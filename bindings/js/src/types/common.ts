// The types that every job uses.

/** A row and a column, counted from 0 at the top left. */
export type Cell = [row: number, col: number];

/** Any typed array of numbers. */
export type TypedArray =
  | Uint8Array
  | Uint8ClampedArray
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

/** A number for each cell, row after row. NaN is nodata. */
export type Values = TypedArray | readonly number[];

/** An entry for each cell, row after row. A cell is in the set unless its entry is 0, NaN or false. */
export type Mask = Values | readonly boolean[];

/** The cell in column `x` and row `y`. These may also stand in `pos`, as they do in a game's objects. */
export type Position =
  { readonly x: number; readonly y: number } | { readonly pos: { readonly x: number; readonly y: number } };

/** One cell, in either form. */
export type Point = Readonly<Cell> | Position;

/** A position with all cells up to `range` steps away, diagonal ones too. */
export type Spot = Position & { readonly range?: number };

/** A set of cells: one cell, a spot, a mask, a string such as `"3,4:10,20"` or `"exits+1"`, or a list of these. */
export type Region = Readonly<Cell> | Spot | Mask | string | readonly Region[];

/** Regions by name, in order. An object puts names that are whole numbers first; a `Map` does not. */
export type Sites = Readonly<Record<string, Region>> | ReadonlyMap<string, Region>;

/**
 * Which cells are neighbours. `"8-strict"` allows a diagonal only where both cells beside it are open. Under
 * `"hex"`, odd rows lie half a cell to the right.
 */
export type Connectivity = 4 | 8 | "4" | "8" | "8-strict" | "hex";

/** Which edges are joined: `"x"` joins the last column to the first, and `"y"` the last row. */
export type Wrap = "none" | "x" | "y" | "xy";

/** An option of every job. */
export interface Limits {
  /** Refuses a job that would need more memory: a number of bytes, or a size such as `"64M"`. */
  maxMemory?: number | string;
}

/** What every answer has. */
export interface Answer {
  /** The rules that the job used, under the names of the command's flags. */
  rules: Record<string, unknown>;
  /** What looked like a mistake, but did not stop the job. Not enumerable. */
  warnings: string[];
}

/**
 * A number for each cell: one for all; an array; or text, such as the table `"11=10,*=1"` or the formula
 * `"2 * mud in value>3"`. In a list of such rules, each sets the cells for which it has a value.
 */
export type Surface = Values | number | string | readonly (Values | number | string)[];
