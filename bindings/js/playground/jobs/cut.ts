// The cut of a scene, with its extras.

import type { Cell, CutOptions, FoundCut } from "../../src/index";
import { memo } from "../model/memo";
import { mix, PALETTE } from "../model/palette";
import { indexOf, type Scene } from "../model/scene";
import type { Settings } from "../model/settings";
import { counted, shown } from "../model/words";
import { proofExtra, tradeoffExtra, tradeoffOf, type Extra, type Ring } from "./cut-extras";
import { leakView } from "./cut-leak";
import { questionOf, type Question } from "./cut-question";
import { answerLine, cellList, type Key, type View, type Views } from "./view";

const cutOf = memo((question: Question, price: Settings["price"], nearest: Settings["nearest"], reward: number) => {
  const place: CutOptions = reward > 0 ? { reward } : nearest === "any" ? {} : { nearest };
  return question.ask(price === "length" ? { price, ...place } : place);
});

/** A ring as a whole answer: the only cut that builds nowhere else. */
const cutAlong = memo((question: Question, { cells }: Ring) => {
  const noBuild = new Uint8Array(question.drawing.marks.length).fill(1);
  for (const cell of cells) noBuild[indexOf(question.drawing, cell)] = 0;
  return question.ask({ noBuild }) as FoundCut;
});

const chokepointsOf = memo((question: Question) => (question.ask({ chokepoints: true }) as FoundCut).chokepoints ?? []);

function summary({ status, inside, kept = inside, length, cells }: FoundCut, chokepoints?: Cell[]): string {
  const caves = kept > inside ? ` The reward counts ${kept} as kept, with those cut off from the source.` : "";
  const room = `${counted(inside, "cell")} inside.${caves}`;
  if (status === "sealed") return `No way leads across, with ${room}`;
  const asCells = `In cells, it takes ${cells.length} to stop diagonal steps too, between walls as well.`;
  if (length !== undefined) return `Build a line of length ${shown(length)}, which leaves ${room} ${asCells}`;
  const plan = `Block ${counted(cells.length, "cell")}, which leaves ${room}`;
  if (!chokepoints) return plan;
  if (chokepoints.length === 0) return `${plan} There is no chokepoint: no cell would do alone.`;
  return `${plan} ${counted(chokepoints.length, "chokepoint")} would do alone.`;
}

function foundView({ drawing }: Question, cut: FoundCut, extra: Extra = {}, chokepoints?: Cell[]): View {
  const legend: Key[] = [
    { shape: cut.lines ? "line" : "square", colour: PALETTE.answer, meaning: cut.lines ? "barrier" : "to block" },
    { shape: "square", colour: mix(PALETTE.open, PALETTE.inside, 0.35), meaning: "inside" },
    ...(extra.legend ?? []),
  ];
  if (chokepoints?.length) legend.push({ shape: "ring", colour: PALETTE.chokepoint, meaning: "chokepoint" });
  return {
    ...extra,
    headline: cut.status === "sealed" ? "Already sealed" : `Cost ${shown(cut.cost)}`,
    detail: summary(cut, chokepoints),
    marks: drawing.marks,
    inside: cut.insideMask,
    lines: cut.lines?.map(answerLine) ?? extra.lines,
    blocks: cut.lines ? [] : cut.cells,
    rings: chokepoints && { cells: chokepoints, colour: PALETTE.chokepoint },
    legend,
    list: cellList(drawing, cut.lines ? "The cells to block along the line" : "The cells to block", cut.cells),
    json: { ...cut, ...extra.json, chokepoints },
  };
}

export function* cutViews({ drawing, settings }: Scene): Views {
  const { proof, chokepoints, tradeoff, budget } = settings;
  const question = questionOf(drawing, settings.connectivity, settings.wrap, settings.outside);
  if (question.lack) return { headline: "Nothing to part", detail: question.lack, marks: question.drawing.marks };

  const cheapest = cutOf(question, settings.price, settings.nearest, settings.reward);
  if (cheapest.status === "impossible") return leakView(question, cheapest);
  const ring = budget > 0 ? tradeoffOf(question).rings.findLast(({ cost }) => cost <= budget) : undefined;
  const cut = ring ? cutAlong(question, ring) : cheapest;
  if (proof || tradeoff || chokepoints) {
    const pending = proof ? "Finding the proof" : tradeoff ? "Listing the roomier rings" : "Finding the chokepoints";
    yield { ...foundView(question, cut), pending };
  }
  const extra = tradeoff ? tradeoffExtra(question, cut) : proof ? proofExtra(question, cut.cost) : {};
  if (budget > 0 && !ring) extra.remarks = [`No cut costs as little as ${shown(budget)}, so this is the cheapest.`];
  return foundView(question, cut, extra, chokepoints ? chokepointsOf(question) : undefined);
}
