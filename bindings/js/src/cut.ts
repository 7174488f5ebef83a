// Cuts.

import { toAnswer } from "./answers";
import * as read from "./arguments";
import { question, type Subject } from "./ask";
import { Call, output, runOn, textOutput } from "./engine";
import type { Cut } from "./types";

const CUT = {
  noBuild: read.region,
  protect: read.region,
  price: read.word,
  reward: read.numberOrValues,
  tradeoff: read.flag,
  nearest: read.word,
  proof: read.flag,
  chokepoints: read.flag,
  ...read.LIMITS,
};

export function cut(grid: Subject, source: unknown, target: unknown, options: unknown): Cut {
  const reply = runOn(grid.cutMap, Call.Cut, question(grid, { source, target }, options, CUT));
  const isImpossible = reply.answer.status === "impossible";
  return toAnswer(reply, isImpossible ? { why: textOutput(0) } : { insideMask: output(0, Uint8Array) });
}
