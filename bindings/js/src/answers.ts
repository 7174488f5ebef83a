// Turns the module's replies into answers.

import { output, textOutput, type Reply } from "./abi";
import type { Cell } from "./types";

/** The module counts breaches in 32 bits. */
const MOST_BREACHES = 2 ** 32 - 1;

/**
 * A job's answer, with its warnings, its arrays, the camelCase twins of its fields, and any other extras. Those are not
 * enumerable, so that an answer prints, and is stored, as the command's JSON with no array of the map's size in it.
 */
export function toAnswer<Made>({ answer, warnings, arrays }: Reply, extras: Record<string, unknown> = {}): Made {
  if (arrays) arrays.split(" ").forEach((word, place) => take(word, place, answer, extras));
  extras.warnings = warnings;
  if ("breaches_needed" in answer) extras.breachesNeeded = answer.breaches_needed;
  if ("first_split" in answer) extras.firstSplit = answer.first_split;
  if (answer.breaches === MOST_BREACHES || answer.breaches_needed === MOST_BREACHES)
    warnings.push(`the walls' hardness adds up to ${MOST_BREACHES} or more, and is given as that; scale it down`);
  for (const name in extras) hide(answer, name, extras[name]);
  return answer as Made;
}

function hide(object: unknown, name: string, value: unknown): void {
  Object.defineProperty(object, name, { value, writable: true, configurable: true });
}

/** Takes an array of the last call. One with a name such as `links.path` has a list of cells for each row of a field. */
function take(word: string, place: number, answer: Reply["answer"], extras: Record<string, unknown>): void {
  const [name, key] = word.slice(1).split(".");
  if (key) pathsOutput(place).forEach((cells, row) => hide((answer[name] as unknown[])[row], key, cells));
  else if (word[0] === "j") extras[name] = JSON.parse(textOutput(place));
  else if (word[0] === "b") extras[name] = output(place, Uint8Array);
  else if (word[0] === "c") extras[name] = output(place, Uint32Array);
  else extras[name] = output(place, Float64Array);
}

/** The paths in an array that the last call gave: for each, its number of cells, and then their rows and columns. */
export function pathsOutput(place: number): Cell[][] {
  const numbers = output(place, Uint32Array);
  const paths: Cell[][] = [];
  for (let next = 0; next < numbers.length;)
    paths.push(Array.from({ length: numbers[next++] }, () => [numbers[next++], numbers[next++]]));
  return paths;
}
