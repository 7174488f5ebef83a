// Turns the module's replies into answers.

import { output, type Reply } from "./abi";
import type { Cell } from "./types";

/** The module counts breaches in 32 bits. */
const MOST_BREACHES = 2 ** 32 - 1;

/**
 * A job's answer, with its warnings, the camelCase twins of its fields, and any other extras. Those are not
 * enumerable, so that an answer prints, and is stored, as the command's JSON with no array of the map's size in it.
 */
export function toAnswer<Made>({ answer, warnings }: Reply, extras: Record<string, unknown> = {}): Made {
  extras.warnings = warnings;
  if ("breaches_needed" in answer) extras.breachesNeeded = answer.breaches_needed;
  if ("first_split" in answer) extras.firstSplit = answer.first_split;
  if (answer.breaches === MOST_BREACHES || answer.breaches_needed === MOST_BREACHES)
    warnings.push(`the walls' hardness adds up to ${MOST_BREACHES} or more, and is given as that; scale it down`);
  for (const name in extras)
    Object.defineProperty(answer, name, { value: extras[name], writable: true, configurable: true });
  return answer as Made;
}

/** The paths in an array that the last call gave: for each, its number of cells, and then their rows and columns. */
export function pathsOutput(place: number): Cell[][] {
  const numbers = output(place, Uint32Array);
  const paths: Cell[][] = [];
  for (let next = 0; next < numbers.length;)
    paths.push(Array.from({ length: numbers[next++] }, () => [numbers[next++], numbers[next++]]));
  return paths;
}
