// Numbers, cells and errors in words.

import type { Cell } from "../../src/index";
import { isProblem, type Drawing } from "./scene";

export function shown(value: number): string {
  return Number.isFinite(value) ? String(Number(value.toFixed(2))) : "∞";
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${shown(count)} ${count === 1 ? one : many}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A cell as the drawing's users write it. {@link cellOrder} tells how. */
export function cellName({ origin }: Drawing, [row, col]: Cell): string {
  if (origin === "room") return `${col},${row}`;
  return isProblem(origin) ? `${row + 1},${col + 1}` : `${row},${col}`;
}

export function cellOrder({ origin }: Drawing): string {
  return origin === "room" ? "x,y" : `row,col from ${isProblem(origin) ? 1 : 0}`;
}

export function cellInFull(drawing: Drawing, cell: Cell): string {
  const [first, second] = cellName(drawing, cell).split(",");
  return drawing.origin === "room" ? `x ${first}, y ${second}` : `Row ${first}, column ${second}`;
}
