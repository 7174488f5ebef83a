// Regions of a room as tiles, for the slim module, which reads no region itself.

import type { Value } from "../abi";
import { isTypedArray, refuse } from "../arguments";
import { SIDE, TILES } from "./room";

const LAST = SIDE - 1;

/** Paints the rectangle with these corners, grown by `range`, as far as it is in the room. */
function paintRect(tiles: Uint8Array, left: number, top: number, right: number, bottom: number, range: number): void {
  const first = Math.max(left - range, 0);
  const end = Math.min(right + range, LAST) + 1;
  for (let y = Math.max(top - range, 0); y <= bottom + range && y <= LAST; y++)
    tiles.fill(1, y * SIDE + first, y * SIDE + end);
}

function paintSpot(tiles: Uint8Array, name: string, x: number, y: number, range: number): void {
  if (x > LAST || y > LAST)
    throw new Error(`${name}: x ${x}, y ${y} is outside the room, which runs from 0 to ${LAST}`);
  paintRect(tiles, x, y, x, y, range);
}

/** Calls back with the ends of each run of open tiles along one edge. */
function forRuns(
  blocked: Uint8Array,
  corner: number,
  step: number,
  visit: (first: number, last: number) => void,
): void {
  for (let first = 0, end = 0; first < SIDE; first = ++end) {
    while (end < SIDE && !blocked[corner + end * step]) end++;
    if (end > first) visit(first, end - 1);
  }
}

/** Paints the open tiles of the border, and those within `range` of them. */
export function paintExits(tiles: Uint8Array, blocked: Uint8Array, range: number): void {
  for (const edge of [0, LAST]) {
    forRuns(blocked, edge * SIDE, 1, (first, last) => paintRect(tiles, first, edge, last, edge, range));
    forRuns(blocked, edge, SIDE, (first, last) => paintRect(tiles, edge, first, edge, last, range));
  }
}

/** Paints one part of the region with this name. */
export function paint(tiles: Uint8Array, name: string, part: Value, blocked: Uint8Array): void {
  if (typeof part === "string") {
    const match = /^(?:exits|xy:(\d+),(\d+))(?:\+(\d+))?$/.exec(part);
    if (!match) refuse(name, 'tiles { x, y, range }, cells, a mask or "exits" in the slim module', part);
    const range = Number(match[3] ?? 0);
    if (match[1]) paintSpot(tiles, name, Number(match[1]), Number(match[2]), range);
    else paintExits(tiles, blocked, range);
  } else if (isTypedArray(part)) {
    if (part.length !== TILES) throw new Error(`${name}: a mask of a room has ${TILES} values, not ${part.length}`);
    for (let place = 0; place < TILES; place++) if (part[place]) tiles[place] = 1;
  } else {
    for (let place = 0; place < part.cells.length; place += 2)
      paintSpot(tiles, name, part.cells[place + 1], part.cells[place], 0);
  }
}
