// Why no cut parts a drawing, and what to paint so that one does.

import type { Cell, NoCut } from "../../src/index";
import { PALETTE } from "../model/palette";
import { indexOf, NO_BUILD, SOURCE } from "../model/scene";
import { cellName, counted } from "../model/words";
import type { Question } from "./cut-question";
import { answerLine, cellList, type View } from "./view";

/** Of a leak of one cell. */
function overlap({ drawing, isOutside }: Question, cell: Cell): string {
  const place = `${cellName(drawing, cell)}, in the red ring`;
  const isSource = drawing.marks[indexOf(drawing, cell)] & SOURCE;
  const what = isSource ? "The source" : "A protected cell";
  if (!isOutside)
    return `${what} lies on ${drawing.origin === "room" ? "an exit" : "the target"} at ${place}. Unmark it there.`;
  const cure = isSource ? "Unmark it there, or paint it as Protect, which may be blocked." : "Unmark it there.";
  return `${what} touches the outside at ${place}: it is on the border, and cannot be blocked. ${cure}`;
}

function gap({ drawing, painted, isOutside }: Question, leak: Cell[]): string {
  const has = (marks: Uint8Array, mark: number) => (cell: Cell) => marks[indexOf(drawing, cell)] & mark;
  const [start, end] = [leak[0], leak[leak.length - 1]].map((cell) => cellName(drawing, cell));
  const noBuild = leak.filter(has(painted.marks, NO_BUILD));
  const endless = leak.filter((cell) => drawing.values[indexOf(drawing, cell)] === Infinity);
  const stuck = `No cell of the red path, from ${start} to ${isOutside ? "the outside" : end}, can be blocked`;
  if (noBuild.length > 0) {
    const first = cellName(drawing, noBuild[0]);
    return `${stuck}: it has ${counted(noBuild.length, "no-build cell")}, first ${first}. Unmark one, or paint a wall on it.`;
  }
  if (endless.length > 0) return `${stuck}: ${cellName(drawing, endless[0])} costs ∞. Paint a cost or a wall on it.`;
  if (drawing.origin !== "room")
    return `${stuck}, as its ends touch. Unmark ${start}, or paint it as Protect, which may be blocked.`;
  const cure = leak.some(has(drawing.marks, SOURCE))
    ? "3 tiles from every exit, or 2 as Protect"
    : "2 tiles from every exit";
  return `The base is too near an exit at ${start}, as nothing is built on or beside one. Unmark it there, and keep it ${cure}.`;
}

export function leakView(question: Question, cut: NoCut): View {
  const { leak } = cut;
  const isPath = leak.length > 1;
  return {
    headline: "Impossible",
    detail: isPath ? gap(question, leak) : overlap(question, leak[0]),
    marks: question.drawing.marks,
    lines: isPath ? [answerLine(leak)] : [],
    rings: { cells: [leak[0], leak[leak.length - 1]], colour: PALETTE.answer },
    legend: [{ shape: isPath ? "line" : "ring", colour: PALETTE.answer, meaning: "cannot be blocked" }],
    list: cellList(question.drawing, "The cells that cannot be blocked", leak),
    json: cut,
  };
}
