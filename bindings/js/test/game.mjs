// A stand-in for the game, and slow, literal answers about its rooms.

import { existsSync, readFileSync } from "node:fs";
import vm from "node:vm";
import { path, randomRoom, script, seeded, slimScript, wasm } from "./support.mjs";

export const at = ({ x, y }) => y * 50 + x;
export const rangeBetween = (one, other) => Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y));
export const TILES = Array.from({ length: 2500 }, (_, place) => ({ x: place % 50, y: Math.floor(place / 50) }));
const AROUND = TILES.map((tile) => TILES.filter((other) => rangeBetween(tile, other) === 1));
const isEdge = ({ x, y }) => x % 49 === 0 || y % 49 === 0;

const CONSTANTS = {
  FIND_STRUCTURES: 107,
  FIND_MY_STRUCTURES: 108,
  FIND_MY_SPAWNS: 112,
  STRUCTURE_RAMPART: "rampart",
  OBSTACLE_OBJECT_TYPES: ["spawn", "constructedWall", "controller"],
};

/** A room with a controller and a spawn. Where the map has neither, they stand on the open tiles nearest the middle. */
export class Room {
  constructor({ room, terrain, objects }) {
    Object.assign(this, { name: room, digits: terrain, memory: {}, sites: [] });
    const place = (type, near) => objects.find((object) => object.type === type) ?? this.openTileNear(near);
    this.controller = { structureType: "controller", my: true, level: 3, pos: place("controller", { x: 30, y: 15 }) };
    this.spawn = { structureType: "spawn", hits: 5000, pos: place("spawn", { x: 25, y: 25 }) };
    this.structures = [this.controller, this.spawn];
  }

  isRock = (tile) => this.digits[at(tile)] % 2 === 1;
  isExit = (tile) => isEdge(tile) && !this.isRock(tile);
  canBuild = (tile) => !this.isRock(tile) && !isEdge(tile) && !AROUND[at(tile)].some(this.isExit);
  find = (what) => (what === CONSTANTS.FIND_MY_SPAWNS ? [this.spawn] : this.structures);
  createConstructionSite = (x, y) => this.sites.push({ x, y });
  getTerrain = () => ({
    get: (x, y) => this.digits[at({ x, y })] & 1 || this.digits[at({ x, y })] & 2,
    getRawBuffer: () => Uint8Array.from(this.digits),
  });

  openTileNear(goal) {
    const open = TILES.filter((tile) => !this.isRock(tile));
    return open.reduce((best, tile) => (rangeBetween(tile, goal) < rangeBetween(best, goal) ? tile : best));
  }

  /** The tiles that creeps reach, by default from the exits, by a flood fill. */
  flood(barriers, starts = TILES.filter(this.isExit)) {
    const blocked = new Set(barriers.map(at));
    const reached = new Set(starts.filter((tile) => !this.isRock(tile) && !blocked.has(at(tile))));
    for (const tile of reached)
      for (const next of AROUND[at(tile)]) if (!this.isRock(next) && !blocked.has(at(next))) reached.add(next);
    return [...reached];
  }

  /** For each tile, the least hit points to break on the way from an exit, and then the least cost; by relaxing. */
  siege(hitsAt) {
    const best = TILES.map((tile) => (this.isExit(tile) ? [0, 0] : [Infinity, Infinity]));
    const queue = TILES.filter(this.isExit);
    for (const tile of queue) {
      for (const next of AROUND[at(tile)].filter((next) => !this.isRock(next))) {
        const [hits, cost] = [best[at(tile)][0] + hitsAt(next), best[at(tile)][1] + this.stepCost(next)];
        const [leastHits, leastCost] = best[at(next)];
        if (hits === Infinity || hits > leastHits || (hits === leastHits && cost >= leastCost)) continue;
        best[at(next)] = [hits, cost];
        queue.push(next);
      }
    }
    return best;
  }

  stepCost = (tile) => (this.digits[at(tile)] === "2" ? 5 : 1);
}

/** A base in the middle of a hall, with a cave in each corner whose mouth is one tile wide. */
export const CAVES = {
  room: "caves",
  objects: [{ type: "controller", x: 27, y: 27 }],
  terrain: TILES.map(({ x, y }) => {
    const [across, down] = [Math.min(x, 49 - x), Math.min(y, 49 - y)];
    const isRim = Math.min(across, down) === 0 && !(y === 0 && across > 20);
    return Number(isRim || (Math.max(across, down) === 12 && down !== 6) || (y === 8 && across > 12 && across < 22));
  }).join(""),
};

export const WORLD = path("../../../shared/data/screeps/default-world.json");

/** Some random rooms, and every room of the game's default world where that is at hand. */
export function rooms() {
  const random = seeded(5);
  const digits = () => Array.from(randomRoom(random), (rock) => rock + (random() < 0.2 ? 2 : 0)).join("");
  const made = Array.from({ length: 6 }, (_, place) => ({ room: `random${place}`, terrain: digits(), objects: [] }));
  const real = existsSync(WORLD) ? JSON.parse(readFileSync(WORLD, "utf8")).rooms : [];
  return [...made, CAVES, ...real].map((room) => new Room(room));
}

/** A sandbox whose modules are the package's files, and the recipes of docs/screeps.md by their first lines. */
export function server() {
  const page = readFileSync(path("../../docs/screeps.md"), "utf8");
  const recipes = [...page.matchAll(/```js\n\/\/ (\w+)\.js\n(.*?)```/gs)].map(([, name, code]) => [name, code]);
  const sources = { ...Object.fromEntries(recipes), gridcleave: script(), gridcleave_slim: slimScript() };
  const [loaded, logged, Game] = [{ gridcleave_wasm: wasm() }, [], { time: 100, rooms: {} }];
  const context = vm.createContext({ ...CONSTANTS, Game, require, console: { log: (line) => logged.push(line) } });
  function require(name) {
    if (name in loaded) return loaded[name];
    const module = { exports: {} };
    vm.compileFunction(sources[name], ["module", "exports"], { parsingContext: context })(module, module.exports);
    return (loaded[name] = module.exports);
  }
  return { require, loaded, logged, Game, context };
}
