// The types of the options and the answers.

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

/** A set of cells: one cell, a mask, a string such as `"3,4:10,20"` or `"exits+1"`, or a list of these. */
export type Region = Readonly<Cell> | Mask | string | readonly Region[];

/** Which cells are neighbours. `"8-strict"` allows a diagonal only where both cells beside it are open. */
export type Connectivity = 4 | 8 | "4" | "8" | "8-strict";

/** How heights become loss times. */
export type MeltRule = "exposure" | "flood" | "level";

/** The kinds of text that {@link Grid.read} takes. */
export type Format = "text" | "numbers" | "movingai" | "screeps";

/** An option of every job. */
export interface Limits {
  /** Refuses a job that would need more memory: a number of bytes, or a size such as `"64M"`. */
  maxMemory?: number | string;
}

/** What a map's cells are, and how movers step. The limit on memory holds for every job on the map. */
export interface MapOptions extends Limits {
  /** Blocked cells, which a route may breach. */
  walls?: Region;
  /** Cells that are never entered. Solid wins over wall. */
  solid?: Region;
  /** What a route pays at each cell, or a cut pays to block it. */
  costs?: Values | string;
  /** A value that is nodata, as NaN is. */
  nodata?: number;
  /** The neighbour rule; by default 4, or the format's own. */
  connectivity?: Connectivity;
  /** The length of a diagonal step, from 1 to 2; by default √2, or the format's own. */
  diagonal?: number;
  /** Whether a step pays for the cell entered, as by default, or for the mean of its two cells. */
  charge?: "enter" | "mean";
}

/** The options of `new Grid`. With no `costs`, every cell costs 1. */
export interface GridOptions extends MapOptions {
  rows: number;
  cols: number;
  costs?: Values;
}

/** The options of {@link Grid.read}. `costs` may also be `"values"`, `"unit"` or a table such as `"11=10,*=1"`. */
export interface ReadOptions extends MapOptions {
  /** Overrides the format that the content suggests. */
  format?: Format;
}

/** The options of {@link Grid.field}. */
export interface FieldOptions extends Limits {
  /** How many walls a route may enter; by default 0. */
  breaches?: number | "any";
}

/** The options of {@link Grid.route}. */
export interface RouteOptions extends Limits {
  /** How many walls the route may enter; by default 0. `"fewest"` is the cheapest of those that enter the fewest. */
  breaches?: number | "any" | "fewest";
  /** Also lists what each further breach saves. */
  tradeoff?: boolean;
}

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

/** The options of {@link melt}. */
export interface MeltOptions extends Limits {
  /** With `cols`, the shape of a flat array of heights. */
  rows?: number;
  cols?: number;
  /** By default `"exposure"`. */
  rule?: MeltRule;
  /** Which land holds together; by default 4. */
  connectivity?: Connectivity;
  /** The time at which the story begins; by default 0. */
  start?: number;
  /** The fewest cells that count as a piece; by default 1. */
  minSize?: number;
  /** Under `"flood"`, where the water starts; by default beyond the border, and in nodata. */
  sea?: Region;
  /** With `target`, asks when no land joins the two any more. */
  source?: Region;
  target?: Region;
  /** A height that is nodata, as NaN is. */
  nodata?: number;
}

/** What every answer has. */
export interface Answer {
  /** The rules that the job used, under the names of the command's flags. */
  rules: Record<string, unknown>;
  /** What looked like a mistake, but did not stop the job. Not enumerable. */
  warnings: string[];
}

/** The least cost of a route with so many breaches. */
export interface Tradeoff {
  breaches: number;
  cost: number;
}

/** A cheapest route. */
export interface FoundRoute extends Answer {
  status: "found";
  cost: number;
  steps: number;
  /** The sum of the steps' lengths. */
  length: number;
  /** From start to end, both included. */
  path: Cell[];
  /** The walls entered, in order. */
  breached: Cell[];
  /** If asked for: by rising breaches, each count that lowers the cost. */
  tradeoff?: Tradeoff[];
}

/** There is no route within the budget. */
export interface NoRoute extends Answer {
  status: "unreachable";
  cost: null;
  /** The smallest budget that would do, or null where none would. */
  breaches_needed: number | null;
  /** `breaches_needed` again. Not enumerable. */
  breachesNeeded: number | null;
  tradeoff?: Tradeoff[];
}

/** The answer of {@link Grid.route}. */
export type Route = FoundRoute | NoRoute;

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

/** The state of the land from a time on. */
export interface Moment {
  time: number;
  pieces: number;
  /** The cells in all pieces. */
  area: number;
  /** The cells in the largest piece. */
  largest: number;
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
export interface MeltStory extends Answer {
  status: "splits" | "holds" | "vanishes";
  /** The earliest time after the start at which one piece becomes two or more. */
  first_split: number | null;
  /** `first_split` again. Not enumerable. */
  firstSplit: number | null;
  /** A row for the start, and for each time at which a piece splits or the number of pieces changes. */
  timeline: Moment[];
  lineage: Piece[];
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
  /** Each cell's piece at this time, from 1, else 0. Not enumerable. */
  piecesAt(time: number): Uint32Array;
}
