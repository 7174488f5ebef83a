// The game's own objects, as arrays with an entry for each tile, row after row.

import { isTypedArray, refuse } from "../arguments";

export const SIDE = 50;
export const TILES = SIDE * SIDE;
export const ROOM = { rows: SIDE, cols: SIDE };

/** The bits of a tile's terrain. Rock wins where both are set. */
export const ROCK = 1;
export const SWAMP = 2;

interface GameObject {
  get?(x: number, y: number): unknown;
  getRawBuffer?(): unknown;
  _bits?: unknown;
}

const isFlat = (value: unknown): value is ArrayLike<unknown> =>
  (Array.isArray(value) || isTypedArray(value)) && value.length === TILES;

/** Reads every tile, which must be a whole number up to `most`. */
function readTiles(name: string, most: number, get: (x: number, y: number) => unknown): Uint8Array {
  const tiles = new Uint8Array(TILES);
  for (let y = 0, place = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++, place++) {
      const value = get(x, y);
      if (typeof value === "number" && value <= most) tiles[place] = value;
      if (tiles[place] !== value) refuse(`${name} at x ${x}, y ${y}`, `a whole number from 0 to ${most}`, value);
    }
  }
  return tiles;
}

/** A copy of the tiles, in which each keeps only the bits `kept` and gains the bits `added`. It goes four at a time. */
export function withBits(tiles: Uint8Array, kept: number, added = 0): Uint8Array {
  const copy = new Uint8Array(tiles);
  const fours = new Int32Array(copy.buffer);
  const [keep, add] = [Math.imul(kept, 0x01010101), Math.imul(added, 0x01010101)];
  for (let place = 0; place < fours.length; place++) fours[place] = (fours[place] & keep) | add;
  return copy;
}

/** Whether the value is a raw buffer that needs no closer look. */
function isRawBuffer(value: unknown): value is Uint8Array {
  if (!isTypedArray(value) || value[Symbol.toStringTag] !== "Uint8Array" || value.length !== TILES) return false;
  const strays = new Int32Array(withBits(value as Uint8Array, 255 - ROCK - SWAMP).buffer);
  let bits = 0;
  for (let place = 0; place < strays.length; place++) bits |= strays[place];
  return bits === 0;
}

export function readTerrain(terrain: unknown): Uint8Array {
  const object = (terrain ?? {}) as GameObject;
  const given = typeof terrain === "string" ? terrain.trim() : (object.getRawBuffer?.() ?? terrain);
  if (isRawBuffer(given)) return new Uint8Array(given);
  if (typeof given === "string" && given.length === TILES) {
    return readTiles("terrain", ROCK | SWAMP, (x, y) => {
      const digit = given.charCodeAt(y * SIDE + x) - 48;
      return digit >= 0 && digit <= 9 ? digit : given[y * SIDE + x];
    });
  }
  if (isFlat(given)) return readTiles("terrain", ROCK | SWAMP, (x, y) => given[y * SIDE + x]);
  if (typeof object.get === "function" && !object._bits)
    return readTiles("terrain", ROCK | SWAMP, object.get.bind(object));
  return refuse("terrain", "a Room.Terrain, its raw buffer, or its 2500 digits", terrain);
}

export function readCostMatrix(matrix: unknown): Uint8Array {
  const object = matrix as GameObject;
  const given = object._bits ?? matrix;
  if (isFlat(given)) return readTiles("costMatrix", 255, (x, y) => given[x * SIDE + y]);
  if (typeof object.get === "function" && !object.getRawBuffer)
    return readTiles("costMatrix", 255, object.get.bind(object));
  return refuse("costMatrix", "a PathFinder.CostMatrix, or its 2500 entries", matrix);
}
