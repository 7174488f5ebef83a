// A room as the arguments of two maps: one that prices routes, and one that prices cuts.

import type { Argument } from "../abi";
import * as read from "../arguments";
import type { ScreepsOptions } from "../types";
import { readCostMatrix, readTerrain, ROCK, ROOM, SIDE, SWAMP, TILES, withBits } from "./room";

/** A cost matrix's mark for a tile that cannot be entered. */
const BLOCKED = 255;

const readLater: read.Reader = () => {};
const price: read.Reader = (_, name, value) => {
  if (typeof value !== "number" || !(value >= 0)) read.refuse(name, "a number from 0", value);
};

const OPTIONS = {
  costMatrix: readLater,
  plainCost: price,
  swampCost: price,
  walls: read.region,
  solid: read.region,
  hardness: read.values,
  buildCosts: read.values,
  ...read.LIMITS,
};

/** A room with its options read. */
export class Room {
  private readonly terrain: Uint8Array;
  private readonly matrix?: Uint8Array;
  /** What both maps have. The `screeps` format brings the moves, the exits, and the tiles that cannot be built on. */
  private readonly shared: Argument[];
  readonly forCuts: Argument[];

  constructor(
    terrain: unknown,
    private readonly options: ScreepsOptions,
  ) {
    const given = read.copied(read.readOptions(options, OPTIONS, ROOM));
    this.terrain = readTerrain(terrain);
    if (read.isGiven(options.costMatrix)) this.matrix = readCostMatrix(options.costMatrix);
    this.shared = [
      { name: "format", value: "screeps" },
      { name: "text", value: withBits(this.terrain, ROCK | SWAMP, "0".charCodeAt(0)) },
      ...given.filter(({ name }) => name !== "buildCosts"),
    ];
    const costs = given.find(({ name }) => name === "buildCosts")?.value;
    if (costs && (costs as ArrayLike<number>).length !== TILES)
      read.refuse("buildCosts", `an array of ${TILES} numbers`, options.buildCosts);
    this.forCuts = costs ? [...this.shared, { name: "costs", value: costs }] : this.shared;
  }

  /** `findWalls` gives the tiles that the option `walls` names, which a siege may enter though the matrix blocks them. */
  forRoutes(findWalls: () => Uint8Array): Argument[] {
    const { terrain, matrix, options } = this;
    if (![matrix, options.plainCost, options.swampCost].some(read.isGiven)) return this.shared;
    const walls = matrix && read.isGiven(options.walls) ? findWalls() : undefined;
    const [plain, swamp] = [options.plainCost ?? 1, options.swampCost ?? 5];
    const costs = new Float64Array(TILES);
    for (let place = 0; place < TILES; place++) {
      const cost = matrix?.[place] ?? 0;
      if (cost === 0 || (cost === BLOCKED && walls?.[place])) costs[place] = terrain[place] & SWAMP ? swamp : plain;
      else costs[place] = cost === BLOCKED ? Infinity : cost;
    }
    return [...this.shared, { name: "costs", value: costs }];
  }

  get warnings(): string[] {
    const place =
      this.matrix?.findIndex((cost, place) => cost > 0 && cost < BLOCKED && (this.terrain[place] & ROCK) > 0) ?? -1;
    if (place < 0) return [];
    const tile = `x ${place % SIDE}, y ${Math.floor(place / SIDE)}`;
    return [
      `costMatrix prices rock, first at ${tile}, but rock stays solid; for a tunnel, set its tile of the terrain to 0`,
    ];
  }
}

/** Warnings for a plain grid that was given the game's arrays, which mean something else there. */
export function misreadings(shape: read.Shape, map: readonly Argument[]): string[] {
  if (shape.rows !== SIDE || shape.cols !== SIDE) return [];
  const warnings: string[] = [];
  for (const { name, value } of map) {
    if (!read.isTypedArray(value) || value[Symbol.toStringTag] !== "Uint8Array") continue;
    if (
      (name === "walls" || name === "solid") &&
      value.includes(SWAMP) &&
      value.every((tile) => tile <= (ROCK | SWAMP))
    ) {
      warnings.push(`${name} looks like Screeps terrain, whose swamp is then blocked too; use Grid.screeps(terrain)`);
    } else if (name === "costs" && value.includes(BLOCKED) && value.filter((cost) => cost === 0).length > TILES / 2) {
      warnings.push(
        "costs looks like a Screeps CostMatrix, whose 0 is then free; use Grid.screeps(terrain, { costMatrix })",
      );
    }
  }
  return warnings;
}
