// The cut of a scene, or why there is none.

import type { Cell, CutOptions, FoundCut, NoCut } from "../../src/index";
import { memo } from "../model/memo";
import { mix, PALETTE } from "../model/palette";
import { indexOf, PROTECT, SOURCE, type Scene } from "../model/scene";
import type { Settings } from "../model/settings";
import { cellName, counted, shown } from "../model/words";
import { proofExtra, tradeoffExtra, type Extra } from "./cut-extras";
import { questionOf, type Question } from "./cut-question";
import { answerLine, cellList, markedSurface } from "./surface";
import type { Key, View } from "./view";

/** The trade-off takes many maximum flows, which on a larger map would hold up every stroke. */
const MOST_CELLS_OF_TRADEOFF = 2 ** 14;

/** The settings that the others rule out. */
function unavailableIn({ drawing, settings }: Scene): View["unavailable"] & object {
  if (settings.price === "length") {
    const reason = "Proof, Chokepoints and More room go with blocked cells, not with a line.";
    return { connectivity: "A line stops every mover.", proof: reason, chokepoints: reason, tradeoff: reason };
  }
  if (drawing.marks.length > MOST_CELLS_OF_TRADEOFF)
    return { tradeoff: `More room takes up to ${MOST_CELLS_OF_TRADEOFF} cells here, and more in the command.` };
  if (!settings.tradeoff) return {};
  const proof = "A proof shows only that a cut is the cheapest, not the roomiest.";
  return settings.reward > 0 ? { proof, nearest: "The reward decides where the cut lies." } : { proof };
}

const cutOf = memo((question: Question, price: Settings["price"], nearest: Settings["nearest"], reward: number) => {
  const place: CutOptions = reward > 0 ? { reward } : nearest === "any" ? {} : { nearest };
  return question.ask(price === "length" ? { price, ...place } : place);
});

const chokepointsOf = memo((question: Question) => (question.ask({ chokepoints: true }) as FoundCut).chokepoints ?? []);

function causeOf({ drawing, isOutside }: Question, { leak, why }: NoCut): string {
  if (leak.length > 1) {
    // The library counts rows and columns from 0.
    const cells = why.replace(/(\d+),(\d+)/g, (_, row, col) => cellName(drawing, [Number(row), Number(col)]));
    return `No cell of the red path${isOutside ? " to the outside" : ""} can be blocked: ${cells}.`;
  }
  const place = `${cellName(drawing, leak[0])}, in the red ring`;
  const isSource = drawing.marks[indexOf(drawing, leak[0])] & SOURCE;
  const what = isSource ? "The source" : "A protected cell";
  if (!isOutside)
    return `${what} lies on ${drawing.origin === "room" ? "an exit" : "the target"} at ${place}. Unmark it there.`;
  const cure = isSource ? "Unmark it there, or paint it as Protect, which may be blocked." : "Unmark it there.";
  return `${what} touches the outside at ${place}: it is on the border, and cannot be blocked. ${cure}`;
}

function impossibleView(question: Question, cut: NoCut): View {
  const { leak } = cut;
  const isPath = leak.length > 1;
  return {
    ...markedSurface(question.drawing),
    headline: "Impossible",
    detail: causeOf(question, cut),
    lines: isPath ? [answerLine(leak)] : [],
    rings: { cells: [leak[0], leak[leak.length - 1]], colour: PALETTE.answer },
    legend: [{ shape: isPath ? "line" : "ring", colour: PALETTE.answer, meaning: "cannot be blocked" }],
    list: cellList(question.drawing, "The cells that cannot be blocked", leak),
    json: cut,
  };
}

function summary(cut: FoundCut, chokepoints?: Cell[]): string {
  const room = cut.kept === undefined ? `${counted(cut.inside, "cell")} inside` : `${counted(cut.kept, "cell")} kept`;
  if (cut.status === "sealed") return `No way leads across, with ${room}.`;
  if (cut.length !== undefined) return `Build a line of length ${shown(cut.length)}, which leaves ${room}.`;
  const plan = `Block ${counted(cut.cells.length, "cell")}, which leaves ${room}.`;
  if (!chokepoints) return plan;
  if (chokepoints.length === 0) return `${plan} There is no chokepoint: no cell would do alone.`;
  return `${plan} ${counted(chokepoints.length, "chokepoint")} would do alone.`;
}

function foundView(question: Question, cut: FoundCut, extra: Extra, showsChokepoints: boolean): View {
  const { drawing } = question;
  const surface = markedSurface(drawing);
  const chokepoints = showsChokepoints ? chokepointsOf(question) : undefined;
  const legend: Key[] = [
    { shape: cut.lines ? "line" : "square", colour: PALETTE.answer, meaning: cut.lines ? "barrier" : "to block" },
    { shape: "square", colour: mix(PALETTE.open, PALETTE.inside, 0.35), meaning: "inside" },
    ...(extra.legend ?? []),
  ];
  if (chokepoints?.length) legend.push({ shape: "ring", colour: PALETTE.chokepoint, meaning: "chokepoint" });
  return {
    ...surface,
    headline: cut.status === "sealed" ? "Already sealed" : `Cost ${shown(cut.cost)}`,
    detail: summary(cut, chokepoints),
    colour: (index) =>
      cut.insideMask[index] && !(drawing.marks[index] & (SOURCE | PROTECT))
        ? mix(surface.colour(index), PALETTE.inside, 0.35)
        : surface.colour(index),
    rows: extra.rows,
    lines: cut.lines?.map(answerLine) ?? extra.lines,
    blocks: cut.lines ? [] : cut.cells,
    rings: chokepoints && { cells: chokepoints, colour: PALETTE.chokepoint },
    legend,
    list: cellList(drawing, cut.lines ? "The cells that the line passes" : "The cells to block", cut.cells),
    json: { ...cut, ...extra.json, chokepoints },
  };
}

export function cutView(scene: Scene): View {
  const { drawing, settings } = scene;
  const unavailable = unavailableIn(scene);
  const isOn = (name: "proof" | "chokepoints" | "tradeoff"): boolean => settings[name] && !unavailable[name];
  const question = questionOf(drawing, unavailable.connectivity ? "4" : settings.connectivity, settings.outside);
  if (question.lack)
    return { ...markedSurface(question.drawing), headline: "Nothing to part", detail: question.lack, unavailable };

  const cut = cutOf(question, settings.price, settings.nearest, isOn("tradeoff") ? settings.reward : 0);
  if (cut.status === "impossible") return { ...impossibleView(question, cut), unavailable };
  const extra = isOn("tradeoff") ? tradeoffExtra(question, cut) : isOn("proof") ? proofExtra(question, cut.cost) : {};
  return { ...foundView(question, cut, extra, isOn("chokepoints")), unavailable };
}
