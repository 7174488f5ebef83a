// The entry of the slim script for Screeps bots: `Grid.screeps` and its `cut`, and nothing more.

import type { Argument } from "../abi";
import * as read from "../arguments";
import type { Region, RoomCut, RoomCutOptions, RoomOptions, RoomTerrain } from "../types";
import { paint, paintExits } from "./paint";
import { solve } from "./planner";
import { readTerrain, ROCK, ROOM, TILES, withBits } from "./room";

export type { Cell, Region, RoomCut, RoomCutOptions, RoomOptions, RoomTerrain, Spot } from "../types";

const side: read.Reader = (_, name, value) => {
  if (value !== "source" && value !== "target") read.refuse(name, '"source" or "target"', value);
};
const reward: read.Reader = (_, name, value) => {
  if (typeof value !== "number" || !(value >= 0 && value <= 1e280)) read.refuse(name, "a number from 0", value);
};
const CUT = { protect: read.region, noBuild: read.region, nearest: side, tradeoff: read.flag, reward };

/** A Screeps room. */
export class Grid {
  /** `blocked` has 1 for rock, walls and solid tiles, which are all alike to a cut. */
  private constructor(private readonly blocked: Uint8Array) {}

  /** A room under the game's rules, as in the full package. */
  static screeps(terrain: RoomTerrain, options?: RoomOptions): Grid {
    const rock = withBits(readTerrain(terrain), ROCK);
    const blocked = rock.slice();
    for (const { name, value } of read.readOptions(options, { walls: read.region, solid: read.region }, ROOM))
      paint(blocked, name, value, rock);
    return new Grid(blocked);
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
    return solve([this.blocked, from, to, protect, noBuild], options ?? {}, warnings);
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
