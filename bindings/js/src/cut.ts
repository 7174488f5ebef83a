// Cuts.

import { toAnswer } from "./answers";
import { question, type Subject } from "./ask";
import { Call, runOn } from "./engine";
import { optionsOf } from "./options";
import type { Cut } from "./types";

const CUT = optionsOf("cut", { source: null, target: null });

export function cut(grid: Subject, source: unknown, target: unknown, options: unknown): Cut {
  const cut = toAnswer<Cut>(runOn(grid.cutMap, Call.Cut, question(grid, { source, target }, options, CUT)));
  return "reason" in cut ? Object.defineProperty(cut, "why", { value: cut.reason }) : cut;
}
