// A map, and the jobs on it.

import * as read from "./arguments";
import { cut } from "./cut";
import { costDistance } from "./distance";
import { Call, load, output, runOn, type Argument } from "./engine";
import { reachable, update } from "./game";
import { network } from "./network";
import { optionsOf } from "./options";
import { connects, field, route, routes } from "./route";
import { misreadings, Room } from "./screeps/rules";
import type * as Types from "./types";
import type { Cut, Region, Route } from "./types";

const MAP = { walls: read.layer, solid: read.layer };
const NEW = optionsOf("grid", { ...MAP, rows: read.count, cols: read.count, nodata: read.number });
const [READING, SETTINGS] = [optionsOf("read"), optionsOf("grid", MAP)];

/**
 * A map of open cells, walls and solid cells, with costs and movement rules. It keeps a copy of what it was given,
 * changes only by `update`, and needs no freeing.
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
  /** @internal The same for cuts, which pay other costs in a Screeps room. */
  declare readonly cutMap: readonly Argument[];
  /** @internal */
  declare readonly hasHardness: boolean;

  constructor(options: Types.GridOptions) {
    for (const side of ["rows", "cols"] as const) read.count([], side, options?.[side]);
    hold(this, read.copied(read.readOptions(options, NEW(), options)));
    this.warnings.push(...misreadings(this, this.map));
  }

  /**
   * Reads a map in the `text`, `numbers`, `movingai` or `screeps` format, with that format's rules.
   *
   * @example Grid.read("S.#T").route(undefined, undefined, { breaches: 1 }).cost; // 3
   */
  static read(text: string | Uint8Array | ArrayBuffer, options?: Types.ReadOptions): Grid {
    const given = read.readOptions(options, { ...READING(), ...SETTINGS() });
    return hold(Object.create(Grid.prototype), read.copied([read.content(text), ...given]));
  }

  /**
   * A Screeps room under the game's rules: creeps step diagonally, rock is solid, swamp costs a route 5, and nothing is
   * built beside an exit. A cut's target is by default the exits.
   *
   * @example Grid.screeps("0".repeat(2500)).cut(null, "exits", { protect: { x: 25, y: 25, range: 3 } }).cost; // 24
   */
  static screeps(terrain: Types.RoomTerrain, options?: Types.ScreepsOptions): Grid {
    const room = new Room(terrain, options ?? {});
    const forCuts = hold(Object.create(Grid.prototype), room.forCuts);
    const map = room.forRoutes(() => forCuts.mask(options?.walls ?? []));
    const grid = map === room.forCuts ? forCuts : hold(Object.create(Grid.prototype), map, room.forCuts);
    grid.warnings.push(...room.warnings);
    return grid;
  }

  /**
   * The cheapest route from any cell of `source` to any of `target`. A text map's own symbols are their defaults.
   *
   * @example Grid.read("..\n#.").route([0, 0], [1, 1]).cost; // 2
   */
  route(source?: Region | null, target?: Region | null, options?: Types.RouteOptions & { closest?: false }): Route;
  /**
   * The same, but where no route arrives, a partial one to the cell within reach that lies nearest to the target.
   *
   * @example Grid.read("S.#T").route(null, null, { closest: true }).path; // [[0, 0], [0, 1]]
   */
  route(source?: Region | null, target?: Region | null, options?: Types.ClosestOptions): Route | Types.PartialRoute;
  route(source?: Region | null, target?: Region | null, options?: Types.ClosestOptions): Route | Types.PartialRoute {
    return route(this, source, target, options);
  }

  /**
   * A route for each pair of a start and an end, in order.
   *
   * @example Grid.read("...").routes([[[0, 0], [0, 2]], [[0, 1], [0, 2]]]).map(({ cost }) => cost); // [2, 1]
   */
  routes(
    queries: readonly (readonly [from: Types.Point, to: Types.Point])[],
    options?: Types.RoutesOptions,
  ): Types.QueryAnswer[] {
    return routes(this, queries, options);
  }

  /**
   * Whether a route with no breach joins the regions. The first call takes a pass over the map, and the others none.
   *
   * @example Grid.read("S.T").connects(); // true
   */
  connects(source?: Region | null, target?: Region | null): boolean {
    return connects(this, source, target);
  }

  /**
   * The cheapest cost of reaching each cell from `source`, row after row; Infinity where no route arrives.
   *
   * @example Grid.read("..#").field([0, 0]); // Float64Array [0, 1, Infinity]
   */
  field(source?: Region | null, options?: Types.FieldOptions): Float64Array {
    return field(this, source, options);
  }

  /**
   * The cheapest cost between `source`, or the option `sites`, and every cell, with each cell's site, direction and path.
   *
   * @example Grid.read("..#").costDistance([0, 0], { toSource: true }).directions; // Uint8Array [0, 5, 255]
   */
  costDistance(source?: Region | null, options?: Types.CostDistanceOptions): Types.CostDistance {
    return costDistance(this, source, options);
  }

  /**
   * Each cell within a cost of `source`, by row and then column, in a time that follows their number and not the map.
   *
   * @example Grid.read("1,2,5,1").reachable([0, 0], 4).costs; // [0, 2]
   */
  reachable(source: Region | null | undefined, maxCost: number): Types.Reached {
    return reachable(this, source, maxCost);
  }

  /**
   * Changes some cells, in a time that follows their number and not the map. Later answers are those of a grid built
   * afresh, and earlier ones stay as they were.
   *
   * @example Grid.read("S#T").update([0, 1], { kind: "open" }); // undefined
   */
  update(region: Region, change: Types.Change): void {
    update(this, region, change);
  }

  /**
   * The cheapest routes among sites, from a search for each site.
   *
   * @example Grid.read("2,9,5").network({ ford: [0, 0], mill: [0, 2] }).costs; // [[0, 14], [11, 0]]
   */
  network(sites: Types.Sites, options?: Types.NetworkOptions): Types.Network {
    return network(this, sites, options);
  }

  /**
   * The cheapest cells to block so that no path leads from `source` to `target`, which may also be `"outside"`.
   *
   * @example Grid.read("S.T").cut().cells; // [[0, 1]]
   */
  cut(source?: Region | null, target?: Region | null, options?: Types.CutOptions): Cut {
    return cut(this, source, target, options);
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

function hold(grid: Grid, map: Argument[], cutMap = map): Grid {
  const { answer, warnings } = load(map);
  return Object.defineProperties(Object.assign(grid, answer, { warnings }), {
    map: { value: map },
    cutMap: { value: cutMap },
    hasHardness: { value: map.some(({ name }) => name === "hardness") },
  });
}
