// Tells what pasted text is meant to be. It goes by the outline alone, so that a text with a fault still reaches the
// reader that can name the fault.

import type { Problem } from "../model/scene";

export type Kind = Problem | "room" | "map";

/** The cure for text that is refused only because it is doubtful. */
export const AS_A_MAP = 'To load it as it is, choose "Other map" and press Load.';

const ROOM_DIGITS = 2500;

const wordsOf = (line = ""): string[] => line.split(/\s+/);
const isHead = (line: string, numbers: number): boolean => /^[\d\s]+$/.test(line) && wordsOf(line).length === numbers;
const isMostly = (text: string, symbols: RegExp): boolean => text.replace(symbols, "").length <= text.length / 4;

/** One long run of a room's digits, or about as many as a room has in several runs. */
function isRoom(lines: string[]): boolean {
  const text = lines.join("");
  const fits = lines.length === 1 ? text.length >= 200 : Math.abs(text.length - ROOM_DIGITS) <= 100;
  return fits && !/[\s,;.#ST]/.test(text) && isMostly(text, /[0-3]/g);
}

/** The problem of an input whose first line is `N M`. */
function problemOf([head, ...body]: string[]): Kind {
  const text = body.join("");
  if (/[KH]/.test(text)) return "1420";
  if (!/\d/.test(text)) return /^[.#]+$/.test(text) ? "1420" : "map";
  if (/[.,;#]|nan|NA/i.test(text)) return "map";
  const [rows, cols] = wordsOf(head).map(Number);
  const pairs = body.slice(0, 2).filter((line) => wordsOf(line).length === 2).length;
  if (pairs === 2 && (cols !== 2 || body.length > rows)) return "14923";
  if (pairs === 1 && body.length === rows + 2) return "14923";
  if (pairs === 1 && cols !== wordsOf(body[1]).length && isHead(body[0], 2)) refuseHeadless("14923", body.slice(1));
  const isPacked = wordsOf(body[0]).length === 1 && (cols > 1 || !/[2-9]/.test(text));
  return isPacked && isMostly(text, /[01]/g) ? "2206" : "2573";
}

function refuseHeadless(problems: string, rows: string[]): never {
  const cols = wordsOf(rows[0]).length > 1 ? wordsOf(rows[0]).length : rows[0]?.length;
  const fault = `This looks like an input of problem ${problems} without its first line.`;
  const cure = `Put "${rows.length} ${cols}" above it${problems.includes("14442") ? ", with K for 14442" : ""}.`;
  throw new Error(problems === "14923" ? `${fault} ${cure}` : `${fault} ${cure} ${AS_A_MAP}`);
}

/** Heights up to 10 inside a border of sea, as in every input of the iceberg problem. */
function isIceberg(lines: string[]): boolean {
  const isSea = (line: string): boolean => /^0(\s+0){2,}$/.test(line);
  const isRow = (line: string): boolean => /^0\s[\d\s]+\s0$/.test(line) && !/[2-9]\d|1[1-9]|\d{3}/.test(line);
  return lines.length > 2 && isSea(lines[0]) && isSea(lines[lines.length - 1]) && lines.every(isRow);
}

/** Throws where the text could be read as a map, but is more likely a slip. */
export function guess(text: string): Kind {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  if (isRoom(lines)) return "room";
  if (lines.length > 1 && isHead(lines[0], 2)) return problemOf(lines);
  if (lines.length > 1 && isHead(lines[0], 3) && /^[01]\w*$/.test(lines[1])) return "14442";

  if (/K/.test(text) && /H/.test(text) && /^[.#KH\s]+$/.test(text)) refuseHeadless("1420", lines);
  if (isIceberg(lines)) refuseHeadless("2573", lines);
  if (lines.length > 1 && lines.every((line) => /^[01]{2,}$/.test(line))) refuseHeadless("2206 or 14442", lines);
  if (lines.every((line) => /^\d+$/.test(line)))
    throw new Error(`These digits are neither a judge's input nor a Screeps room, which has 2500. ${AS_A_MAP}`);
  return "map";
}
