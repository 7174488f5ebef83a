// How a map's cells lie: as squares or hexagons, and with which edges joined.

import type { Cell } from "../../src/index";
import { cellOf, indexOf, type Shape } from "./scene";
import type { Settings } from "./settings";

export interface Lattice extends Shape {
  /** Odd rows then lie half a cell to the right. */
  readonly isHex: boolean;
  readonly joinsRows: boolean;
  readonly joinsCols: boolean;
}

export function latticeOf({ rows, cols }: Shape, { connectivity, wrap }: Settings): Lattice {
  return { rows, cols, isHex: connectivity === "hex", joinsRows: wrap.includes("y"), joinsCols: wrap.includes("x") };
}

/** Why the map's edges cannot be joined, if they cannot. */
export function latticeFault({ rows, cols, isHex, joinsRows, joinsCols }: Lattice): string | undefined {
  const cure = 'Change "Joined edges", or paste another map.';
  if ((joinsRows && rows < 3) || (joinsCols && cols < 3)) return `Joined edges must be 3 cells apart. ${cure}`;
  if (isHex && joinsRows && rows % 2 === 1)
    return `Top and bottom meet only if hexagons have an even number of rows, and these have ${rows}. ${cure}`;
  return undefined;
}

/** The cells that share a side with this one. */
export function sidesOf(lattice: Lattice, index: number): number[] {
  const { rows, cols, isHex, joinsRows, joinsCols } = lattice;
  const [row, col] = cellOf(lattice, index);
  const slant = row % 2 === 1 ? col + 1 : col - 1;
  const sides: Cell[] = [
    [row, col - 1],
    [row, col + 1],
    [row - 1, col],
    [row + 1, col],
  ];
  if (isHex) sides.push([row - 1, slant], [row + 1, slant]);
  return sides
    .map(([down, across]): Cell => [
      joinsRows ? (down + rows) % rows : down,
      joinsCols ? (across + cols) % cols : across,
    ])
    .filter(([down, across]) => down >= 0 && down < rows && across >= 0 && across < cols)
    .map((cell) => indexOf(lattice, cell));
}

/** A path that goes on beyond each joined edge that it crosses, and does not jump back across the map. */
export function unrolled({ rows, cols, joinsRows, joinsCols }: Lattice, path: Cell[]): Cell[] {
  if (!joinsRows && !joinsCols) return path;
  const nearest = (place: number, last: number, period: number): number =>
    place + period * Math.round((last - place) / period);
  let last = path[0];
  return path.map(
    ([row, col]) =>
      (last = [joinsRows ? nearest(row, last[0], rows) : row, joinsCols ? nearest(col, last[1], cols) : col]),
  );
}
