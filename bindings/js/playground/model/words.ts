// Numbers, cells and errors in words.

import type { Cell } from "../../src/index";
import { isProblem, type Drawing } from "./scene";

/** A number of few digits is shown whole. Any other has two decimals, or below 1 three significant digits. */
export function shown(value: number): string {
  if (!Number.isFinite(value)) return "∞";
  const short = Number(value.toPrecision(7));
  if (Math.abs(value - short) <= Math.abs(value) * 1e-12) return String(short);
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${shown(count)} ${count === 1 ? one : many}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The library's error or warning, without the options that it names and the advice to use them, as the page has none.
 * They stand in backticks. A line that shows the user's text is indented, and stays as it is.
 */
export function causeOf(error: unknown): string {
  const clauses = (line: string): string => {
    const [cause, ...advice] = line.replace(/^`[^`]+`( and `[^`]+`)?: /, "").split("; ");
    return [cause.replace(/, [^,`]*`.*/, ""), ...advice.filter((clause) => !clause.includes("`"))].join("; ");
  };
  const [first, ...others] = messageOf(error).split("\n");
  return [clauses(first), ...others.filter((line) => /^\s/.test(line) || !line.includes("`"))].join("\n");
}

/** A cell as the drawing's users write it. {@link cellOrder} tells how. */
export function cellName({ origin }: Drawing, [row, col]: Cell): string {
  const first = isProblem(origin) ? 1 : 0;
  return (origin === "room" ? [col, row] : [row + first, col + first]).map(shown).join();
}

export function cellOrder({ origin }: Drawing): string {
  return origin === "room" ? "x,y" : `row,col from ${isProblem(origin) ? 1 : 0}`;
}

export function cellInFull(drawing: Drawing, cell: Cell): string {
  const [first, second] = cellName(drawing, cell).split(",");
  return drawing.origin === "room" ? `x ${first}, y ${second}` : `Row ${first}, column ${second}`;
}
