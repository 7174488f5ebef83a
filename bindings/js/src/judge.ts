// The three judge problems.

import { toAnswer } from "./answers";
import { content, LIMITS, readOptions, wordOrNumber } from "./arguments";
import { Call, run } from "./engine";
import type { Limits } from "./types";

/** The Baekjoon Online Judge problems: a maze with one breach, a cut on the way to school, a melting iceberg. */
export type Problem = 14923 | 1420 | 2573 | "14923" | "1420" | "2573";

/** The fields of the problem's job, and the number that the judge expects. */
export interface Verdict {
  answer: number;
  [field: string]: unknown;
}

/**
 * Solves a judge problem's input.
 *
 * @example judge(1420, "1 3\nK.H\n").answer; // 1
 */
export function judge(problem: Problem, text: string | Uint8Array | ArrayBuffer, options?: Limits): Verdict {
  const args = [content(text), ...readOptions(options, LIMITS)];
  wordOrNumber(args, "problem", problem);
  return toAnswer(run(Call.Judge, args));
}
