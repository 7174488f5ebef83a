// What may come with a cut: its proof, or what more barrier would buy. Each is asked for apart from the cut, so that
// showing it cannot change which of several cheapest cuts is on the map.

import type { FoundCut } from "../../src/index";
import { memo } from "../model/memo";
import { PALETTE } from "../model/palette";
import type { Settings } from "../model/settings";
import { cellName, counted, shown } from "../model/words";
import type { Question } from "./cut-question";
import { rowsOf, type Line, type View } from "./view";

export type Extra = Pick<View, "rows" | "lines" | "legend" | "json">;
type Proof = NonNullable<FoundCut["proof"]>;

/** More paths than this would hide the map, so an even sample of them is drawn. */
const MOST_PATHS_DRAWN = 24;

const proofOf = memo((question: Question) => (question.ask({ proof: true }) as FoundCut).proof ?? []);
const tradeoffOf = memo((question: Question) => (question.ask({ tradeoff: true }) as FoundCut).tradeoff ?? []);

/** The path that the user picked from the list. A new proof has new paths, and so none that is picked. */
let picked: Proof[number] | undefined;

function proofLines(proof: Proof): Line[] {
  const step = Math.ceil(proof.length / MOST_PATHS_DRAWN);
  const chosen = proof.find((path) => path === picked);
  const faint = { colour: PALETTE.proof, width: 0.1, leastWidth: 1, opacity: chosen ? 0.2 : 0.6 };
  const sample = proof.filter((_, place) => place % step === 0).map(({ path }) => ({ ...faint, path }));
  return chosen ? [...sample, { ...faint, path: chosen.path, width: 0.24, leastWidth: 2.5, opacity: 1 }] : sample;
}

export function proofExtra(question: Question, cost: number): Extra {
  const proof = proofOf(question);
  if (proof.length === 0) return { json: { proof } };
  const meaning = proof.length > MOST_PATHS_DRAWN ? `some of the proof's ${proof.length} paths` : "path of the proof";
  return {
    json: { proof },
    lines: proofLines(proof),
    legend: [{ shape: "line", colour: PALETTE.proof, meaning }],
    rows: rowsOf(`Any cut must stop all of these, so none costs less than ${shown(cost)}`, proof, (own, place) => ({
      name: `Path ${place + 1}, to ${cellName(question.drawing, own.path[own.path.length - 1])}`,
      value: `carries ${shown(own.amount)}`,
      size: own.amount,
      current: own === picked,
      choose(): Partial<Settings> {
        picked = own === picked ? undefined : own;
        return {};
      },
    })),
  };
}

export function tradeoffExtra(question: Question, cut: FoundCut): Extra {
  const tradeoff = tradeoffOf(question);
  return {
    json: { tradeoff },
    rows: rowsOf("The most room for each cost", tradeoff, ({ cost, kept, reward }) => ({
      name: `Cost ${shown(cost)}`,
      value: `keeps ${counted(kept, "cell")}`,
      size: kept,
      current: kept === cut.kept,
      choose: () => ({ reward }),
    })),
  };
}
