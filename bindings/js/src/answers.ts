// Turns the module's replies into answers.

import type { Reply } from "./abi";

/**
 * A job's answer, with its warnings, the camelCase twins of its fields, and any other extras. Those are not
 * enumerable, so that an answer prints, and is stored, as the command's JSON with no array of the map's size in it.
 */
export function toAnswer<Made>({ answer, warnings }: Reply, extras: Record<string, unknown> = {}): Made {
  extras.warnings = warnings;
  if ("breaches_needed" in answer) extras.breachesNeeded = answer.breaches_needed;
  if ("first_split" in answer) extras.firstSplit = answer.first_split;
  for (const name in extras)
    Object.defineProperty(answer, name, { value: extras[name], writable: true, configurable: true });
  return answer as Made;
}
