// What may come with a cut: its proof, or what more barrier would buy. Each is asked for apart from the cut, so that
// showing it cannot change which of several cheapest cuts is on the map.

import type { Cell, FoundCut } from "../../src/index";
import { memo } from "../model/memo";
import { PALETTE } from "../model/palette";
import { indexOf, type Drawing } from "../model/scene";
import { cellName, counted, shown } from "../model/words";
import type { Question } from "./cut-question";
import { rowsOf, type View } from "./view";

export type Extra = Pick<View, "rows" | "lines" | "legend" | "remarks" | "json">;

/** A barrier round the source, each cell of which guards it. */
export interface Ring {
  cells: Cell[];
  cost: number;
  inside: number;
}

/** More paths than this would hide the map, so an even sample of them is drawn. */
const MOST_PATHS_DRAWN = 24;
/** A proof whose paths may have more cells than this in all could fill the tab's memory. */
const MOST_CELLS_OF_PROOF = 2 ** 24;

const proofOf = memo((question: Question) => (question.ask({ proof: true }) as FoundCut).proof ?? []);

/** Under whole costs each path carries 1 or more. Under any others, there may be about a path for each cell. */
function isProofTooLong({ rows, cols, values }: Drawing, cost: number): boolean {
  const isWhole = values.every((value) => !Number.isFinite(value) || Number.isInteger(value));
  return Math.min(values.length, isWhole ? cost : Infinity) * (rows + cols) > MOST_CELLS_OF_PROOF;
}

export function proofExtra(question: Question, cost: number): Extra {
  if (isProofTooLong(question.drawing, cost))
    return { remarks: ["This cut's proof could have too many paths for a page. The gridcleave command writes it."] };
  const proof = proofOf(question);
  if (proof.length === 0) return { json: { proof } };
  const step = Math.ceil(proof.length / MOST_PATHS_DRAWN);
  const faint = { colour: PALETTE.proof, width: 0.1, leastWidth: 1, opacity: 0.6 };
  const meaning = step > 1 ? `some of the proof's ${proof.length} paths` : "path of the proof";
  return {
    json: { proof },
    lines: proof.filter((_, place) => place % step === 0).map(({ path }) => ({ ...faint, path })),
    legend: [{ shape: "line", colour: PALETTE.proof, meaning }],
    rows: rowsOf(`Any cut must stop all of these, so none costs less than ${shown(cost)}`, proof, (own, place) => ({
      name: `Path ${place + 1}, to ${cellName(question.drawing, own.path[own.path.length - 1])}`,
      value: `carries ${shown(own.amount)}`,
      size: own.amount,
      line: { ...faint, path: own.path, width: 0.24, leastWidth: 2.5, opacity: 1 },
    })),
  };
}

/** The library's trade-off, and by rising cost those of its rings that leave more inside than any that is no dearer. */
export const tradeoffOf = memo((question: Question) => {
  const { drawing } = question;
  const tradeoff = (question.ask({ tradeoff: true }) as FoundCut).tradeoff ?? [];
  // The digits that are dropped are those of rounding, so that a cost can be typed as it is shown.
  const costOf = (cells: Cell[]): number =>
    Number(cells.reduce((sum, cell) => sum + drawing.values[indexOf(drawing, cell)], 0).toPrecision(12));
  const all = tradeoff.map(({ ring, inside }): Ring => ({ cells: ring, cost: costOf(ring), inside }));
  const rings: Ring[] = [];
  for (const ring of all.sort((one, other) => one.cost - other.cost || other.inside - one.inside))
    if (ring.inside > (rings.at(-1)?.inside ?? -1)) rings.push(ring);
  return { tradeoff, rings };
});

export function tradeoffExtra(question: Question, cut: FoundCut): Extra {
  const { tradeoff, rings } = tradeoffOf(question);
  return {
    json: { tradeoff },
    rows: rowsOf("The room that more barrier buys", rings, ({ cells, cost, inside }) => ({
      name: `Cost ${shown(cost)}`,
      value: `${counted(inside, "cell")} inside`,
      size: inside,
      current: inside === cut.inside && cells.length === cut.cells.length,
      settings: { budget: cost, reward: 0 },
    })),
  };
}
