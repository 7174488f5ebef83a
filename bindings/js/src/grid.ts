// A map, and the routes and cuts on it.

import { toAnswer } from "./answers";
import * as read from "./arguments";
import { Call, load, output, runOn, type Argument, type Reply } from "./engine";
import type * as Types from "./types";
import type { Cut, Region, Route } from "./types";

const MAP = {
  walls: read.layer,
  solid: read.layer,
  nodata: read.number,
  connectivity: read.wordOrNumber,
  diagonal: read.number,
  charge: read.word,
  ...read.LIMITS,
};
const costsOrTable: read.Reader = (args, name, value) =>
  (typeof value === "string" ? read.word : read.values)(args, name, value);
const NEW = { rows: read.count, cols: read.count, costs: read.values, ...MAP };
const READ = { format: read.word, costs: costsOrTable, ...MAP };
const FIELD = { breaches: read.budget, ...read.LIMITS };
const ROUTE = { tradeoff: read.flag, ...FIELD };
const CUT = { noBuild: read.region, nearest: read.word, proof: read.flag, chokepoints: read.flag, ...read.LIMITS };

/**
 * A map of open cells, walls and solid cells, with costs and movement rules. It keeps a copy of what it was given,
 * never changes, and needs no freeing.
 *
 * @example new Grid({ rows: 1, cols: 3, costs: [1, 5, 2] }).route([0, 0], [0, 2]).cost; // 7
 */
export class Grid {
  /** The number of rows. */
  declare readonly rows: number;
  /** The number of columns. */
  declare readonly cols: number;
  /** What looked like a mistake as the map was read. */
  declare readonly warnings: string[];
  /** @internal The arguments from which the module builds the map. */
  declare readonly map: readonly Argument[];

  constructor(options: Types.GridOptions) {
    for (const side of ["rows", "cols"] as const) read.count([], side, options?.[side]);
    hold(this, read.readOptions(options, NEW, options));
  }

  /**
   * Reads a map in the `text`, `numbers`, `movingai` or `screeps` format, with that format's rules.
   *
   * @example Grid.read("S.#T").route(undefined, undefined, { breaches: 1 }).cost; // 3
   */
  static read(text: string | Uint8Array | ArrayBuffer, options?: Types.ReadOptions): Grid {
    return hold(Object.create(Grid.prototype), [read.content(text), ...read.readOptions(options, READ)]);
  }

  /**
   * The cheapest route from any cell of `source` to any of `target`. A text map's own symbols are their defaults.
   *
   * @example Grid.read("..\n#.").route([0, 0], [1, 1]).cost; // 2
   */
  route(source?: Region | null, target?: Region | null, options?: Types.RouteOptions): Route {
    return toAnswer(ask(this, Call.Route, { source, target }, options, ROUTE));
  }

  /**
   * The cheapest cost of reaching each cell from `source`, row after row; Infinity where no route arrives.
   *
   * @example Grid.read("..#").field([0, 0]); // Float64Array [0, 1, Infinity]
   */
  field(source?: Region | null, options?: Types.FieldOptions): Float64Array {
    ask(this, Call.Field, { source }, options, FIELD);
    return output(0, Float64Array);
  }

  /**
   * The cheapest cells to block so that no path leads from `source` to `target`, which may also be `"outside"`.
   *
   * @example Grid.read("S.T").cut().cells; // [[0, 1]]
   */
  cut(source?: Region | null, target?: Region | null, options?: Types.CutOptions): Cut {
    const reply = ask(this, Call.Cut, { source, target }, options, CUT);
    return toAnswer(reply, reply.answer.status === "impossible" ? {} : { insideMask: output(0, Uint8Array) });
  }

  /**
   * The cells of a region: 1 at each, else 0, row after row.
   *
   * @example Grid.read("....").mask("0,0+1"); // Uint8Array [1, 1, 0, 0]
   */
  mask(region: Region): Uint8Array {
    const args: Argument[] = [];
    read.region(args, "region", region, this);
    runOn(this.map, Call.Mask, args);
    return output(0, Uint8Array);
  }
}

function hold(grid: Grid, args: Argument[]): Grid {
  const map = read.copied(args);
  const { answer, warnings } = load(map);
  return Object.defineProperty(Object.assign(grid, answer, { warnings }), "map", { value: map });
}

function ask(
  grid: Grid,
  call: Call,
  ends: Record<string, unknown>,
  options: unknown,
  readers: Record<string, read.Reader>,
): Reply {
  const args = read.readOptions(options, readers, grid);
  for (const name in ends)
    if (ends[name] !== undefined && ends[name] !== null) read.region(args, name, ends[name], grid);
  return runOn(grid.map, call, args);
}
