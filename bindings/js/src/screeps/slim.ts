// The entry of the slim script for Screeps bots: `Grid.screeps` with its `cut` and `route`, and nothing more.

import type { Argument } from "../abi";
import * as read from "../arguments";
import type { Region, RoomCut, RoomCutOptions, RoomOptions, RoomRoute, RoomRouteOptions, RoomTerrain } from "../types";
import { paint, paintExits } from "./paint";
import * as planner from "./planner";
import { readTerrain, ROCK, ROOM, SWAMP, TILES, withBits } from "./room";

export type {
  Cell,
  Region,
  RoomCut,
  RoomCutOptions,
  RoomOptions,
  RoomRoute,
  RoomRouteOptions,
  RoomTerrain,
  Spot,
} from "../types";

const side: read.Reader = (_, name, value) => {
  if (value !== "source" && value !== "target") read.refuse(name, '"source" or "target"', value);
};
const reward: read.Reader = (_, name, value) => {
  if (typeof value !== "number" || !(value >= 0 && value <= 1e280)) read.refuse(name, "a number from 0", value);
};
const CUT = { protect: read.region, noBuild: read.region, nearest: side, tradeoff: read.flag, reward };
const budget: read.Reader = (_, name, value) => {
  const isCount =
    value === Infinity || (Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 32);
  if (!isCount && value !== "any" && value !== "fewest")
    read.refuse(name, `a whole number below ${2 ** 32}, "any" or "fewest"`, value);
};
const SCREEPS = { walls: read.region, solid: read.region, hardness: read.values };

const SWAMP_COST = 5;

/** A Screeps room. */
export class Grid {
  /** `solid` has 1 for rock and solid tiles. `blocked` has the walls too, which are all alike to a cut. */
  private constructor(
    private readonly terrain: Uint8Array,
    private readonly solid: Uint8Array,
    private readonly blocked: Uint8Array,
    private readonly hardness?: Float64Array,
  ) {}

  /** A room under the game's rules, as in the full package. */
  static screeps(terrain: RoomTerrain, options?: RoomOptions): Grid {
    const [args, tiles] = [read.readOptions(options, SCREEPS, ROOM), readTerrain(terrain)];
    const rock = withBits(tiles, ROCK);
    const painted = (region: string, under: Uint8Array): Uint8Array => {
      const layer = under.slice();
      for (const { name, value } of args) if (name === region) paint(layer, name, value, rock);
      return layer;
    };
    const hardness = read.isGiven(options?.hardness) ? new Float64Array(options?.hardness as number[]) : undefined;
    if (hardness && hardness.length !== TILES)
      read.refuse("hardness", `an array of ${TILES} numbers`, options?.hardness);
    const solid = painted("solid", rock);
    return new Grid(tiles, solid, painted("walls", solid), hardness);
  }

  /** The fewest tiles to block so that no creep gets from `target`, by default the exits, to `source` or `protect`. */
  cut(source?: Region | null, target?: Region | null, options?: RoomCutOptions): RoomCut {
    const args = read.readOptions(options, CUT, ROOM);
    if (read.isGiven(source)) read.region(args, "source", source, ROOM);
    else if (!read.isGiven(options?.protect))
      throw new Error("source or protect is needed, as in `protect: { x: 25, y: 25, range: 3 }`");
    read.region(args, "target", target ?? "exits", ROOM);
    const warnings: string[] = [];
    const [from, to, protect, noBuild] = ["source", "target", "protect", "noBuild"].map((name) =>
      this.tiles(name, args, warnings),
    );
    paintExits(noBuild, this.blocked, 1);
    return planner.cut([this.blocked, from, to, protect, noBuild], options ?? {}, warnings);
  }

  /** The quickest way from `source` to `target`, within a budget of breaches. */
  route(source: Region, target: Region, options?: RoomRouteOptions): RoomRoute {
    const args = read.readOptions(options, { breaches: budget }, ROOM);
    read.region(args, "source", source, ROOM);
    read.region(args, "target", target, ROOM);
    const [from, to] = ["source", "target"].map((name) => this.tiles(name, args, []));
    const [exits, costs] = [new Uint8Array(TILES), new Float64Array(TILES).fill(1)];
    paintExits(exits, this.solid, 0);
    for (let place = 0; place < TILES; place++) if (this.terrain[place] & SWAMP) costs[place] = SWAMP_COST;
    const breaches = options?.breaches ?? 0;
    const most = breaches === "fewest" ? -1 : breaches === "any" ? Infinity : breaches;
    const hardness = this.hardness ?? new Float64Array(TILES).fill(1);
    return planner.route([hardness, costs], [this.solid, from, to, this.blocked, exits], most, []);
  }

  /** The tiles of a region. Any but `noBuild` must name some, and should name open ones. */
  private tiles(region: string, args: Argument[], warnings: string[]): Uint8Array {
    const tiles = new Uint8Array(TILES);
    const parts = args.filter(({ name }) => name === region);
    for (const { value } of parts) paint(tiles, region, value, this.blocked);
    if (region === "noBuild" || parts.every(({ value }) => value === "exits")) return tiles;
    let place = tiles.indexOf(1);
    if (place < 0) throw new Error(`${region} names no tile of the room`);
    while (place >= 0 && this.blocked[place]) place = tiles.indexOf(1, place + 1);
    if (place < 0) warnings.push(`every tile of ${region} is blocked; a range of 1 adds its neighbours`);
    return tiles;
  }
}
