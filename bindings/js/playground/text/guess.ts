// What pasted text is. The library says which of the judge's problems it fits. Its looks only decide which fault to show
// where it fits none, so that a slip is never read as something else.

import type { Problem } from "../model/scene";
import { faultsOf } from "./puzzle";

export type Kind = Problem | "room" | "map";

/** Text that was not loaded, with the kinds as which the user may load it all the same. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly offers: Kind[] = [],
  ) {
    super(message);
  }
}

export function kindName(kind: Kind): string {
  return kind === "map" ? "a map" : kind === "room" ? "a Screeps room" : `problem ${kind}`;
}

const ROOM_DIGITS = 2500;

const wordsOf = (line = ""): string[] => line.split(/\s+/);
const isMostly = (text: string, symbols: RegExp): boolean => text.replace(symbols, "").length <= text.length / 4;

/** One long run of a room's digits, or about as many as a room has in several runs. */
function isRoom(lines: string[]): boolean {
  const text = lines.join("");
  const fits = lines.length === 1 ? text.length >= 200 : Math.abs(text.length - ROOM_DIGITS) <= 100;
  return fits && !/[\s,;.#ST]/.test(text) && isMostly(text, /[0-3]/g);
}

/** Two or three whole numbers; or, after a slip, a few characters with a digit that are no row of the map. */
function hasHead([head, ...body]: string[]): boolean {
  const last = body.at(-1);
  if (last === undefined) return false;
  if (/^\d+(\s+\d+){1,2}$/.test(head)) return !/\d[.,;]\d|nan|NA/i.test(body.join(" "));
  const separators = (line: string): number => line.split(/[\s,;]+/).length;
  const isRow = separators(head) === separators(last) && (separators(last) > 1 || head.length === last.length);
  return !isRow && head.length <= 13 && /\d/.test(head) && isMostly(body.slice(0, 20).join(""), /[\d\s.#KH]/g);
}

/** Whether most rows are one word of several digits. */
function isPacked(body: string[]): boolean {
  return body.filter((line) => /^\S{2,}$/.test(line)).length > body.length / 2;
}

/** The problem whose inputs look most like this. */
function likeliest([head, ...body]: string[]): Problem {
  const text = body.slice(0, 50).join("");
  if (/K.*H|H.*K/.test(text) || isMostly(text, /[.#KH\s]/g)) return "1420";
  if (isPacked(body)) return head.split(/\W+/).length > 2 || /^\d+\D+\d+\D+\S/.test(head) ? "14442" : "2206";
  const hasEnds = body.slice(0, 2).some((line) => wordsOf(line).length === 2) && wordsOf(body.at(-1)).length !== 2;
  return hasEnds || !/[2-9]/.test(body.slice(2).join("")) ? "14923" : "2573";
}

function refuseHeadless(problems: string, rows: string[]): never {
  const cols = wordsOf(rows[0]).length > 1 ? wordsOf(rows[0]).length : rows[0]?.length;
  const fault = `This looks like an input of problem ${problems} without its first line.`;
  const cure = `Put "${rows.length} ${cols}" above it${problems.includes("14442") ? ", with K for 14442" : ""}.`;
  throw new Refusal(`${fault} ${cure}`, problems === "14923" ? [] : ["map"]);
}

function problemOf(text: string, lines: string[]): Kind {
  const [faults, body] = [faultsOf(text), lines.slice(1)];
  const fits = (Object.keys(faults) as Problem[]).filter((problem) => !faults[problem]);
  // The library takes an iceberg with no blanks in its rows, but such text is far more often a maze.
  const likely = fits.filter((problem) => problem !== "2573" || !isPacked(body));
  if (likely.length === 1) return likely[0];
  const isTable = lines.every((line) => wordsOf(line).length === wordsOf(lines[0]).length);
  if (isTable && fits.length === 0 && wordsOf(lines[0]).length === 3) return "map";

  const problem = likeliest(lines);
  const pairs = lines.findIndex((line) => wordsOf(line).length !== 2);
  if (problem === "14923" && pairs === 2 && parseInt(lines[0]) < lines.length - 3)
    refuseHeadless(problem, lines.slice(2));
  const others = fits.length > 0 ? `It fits ${fits.map(kindName).join(" and ")}. Which did you mean?` : "";
  const fault = faults[problem] ? `Read as ${kindName(problem)}: ${faults[problem]}\n` : "";
  throw new Refusal((fault + others).trimEnd(), isTable ? [...fits, "map"] : fits);
}

/** Heights up to 10 inside a border of sea, as in every input of the iceberg problem. */
function isIceberg(lines: string[]): boolean {
  const isSea = (line: string): boolean => /^0(\s+0){2,}$/.test(line);
  const isRow = (line: string): boolean => /^0\s[\d\s]+\s0$/.test(line) && !/[2-9]\d|1[1-9]|\d{3}/.test(line);
  return lines.length > 2 && isSea(lines[0]) && isSea(lines[lines.length - 1]) && lines.every(isRow);
}

/** As Copy list gives it: a cell on each line, or a time and its necks. */
const isListed = (line: string): boolean => /^(-?[\d.]+,-?[\d.]+|[\d.e+-]+( \d+,\d+)+)$/.test(line);

/** Throws a {@link Refusal} where the text is more than one thing, or is likely a slip. */
export function guess(text: string): Kind {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  if (isRoom(lines)) return "room";
  if (lines.every(isListed))
    throw new Refusal("This is a list of cells, such as Copy list gives, and no map.", ["map"]);
  if (isIceberg(lines)) refuseHeadless("2573", lines);
  if (hasHead(lines)) return problemOf(text, lines);
  if (/K/.test(text) && /H/.test(text) && /^[.#KH\s]+$/.test(text)) refuseHeadless("1420", lines);
  if (lines.length > 1 && lines.every((line) => /^[01]{2,}$/.test(line))) refuseHeadless("2206 or 14442", lines);
  if (lines.every((line) => /^\d+$/.test(line)))
    throw new Refusal("These digits are neither a judge's input nor a Screeps room, which has 2500.", ["map"]);
  return "map";
}
