// All that a melt tells about a drawing. It does not depend on the time on show, so the slider never melts anew.

import { melt, type Cell, type Melt, type Piece } from "../../src/index";
import { memo } from "../model/memo";
import { marked, SOURCE, TARGET, type Drawing } from "../model/scene";
import type { Settings } from "../model/settings";
import { cellName, counted, shown } from "../model/words";

export interface Split {
  time: number;
  /** The cells of each new piece, the largest first. */
  areas: number[];
  necks: Cell[];
}

export interface Story {
  answer: Melt;
  words: string;
  /** By time. */
  splits: Split[];
  /** The last time at which a cell is lost; 1 if none is. */
  end: number;
  hasWholeTimes: boolean;
}

function splitsOf(answer: Melt): Split[] {
  const byParent = new Map<number, Piece[]>();
  for (const piece of answer.lineage) {
    if (piece.parent === null) continue;
    if (!byParent.has(piece.parent)) byParent.set(piece.parent, []);
    byParent.get(piece.parent)?.push(piece);
  }
  return [...byParent.values()].map((children) => ({
    time: children[0].born,
    areas: children.map(({ area }) => area).sort((one, other) => other - one),
    // Pieces may share a neck.
    necks: [...new Map(children.flatMap(({ neck }) => (neck ? [[String(neck), neck]] : []))).values()],
  }));
}

/** Names the first few. */
function placesOf(drawing: Drawing, necks: Cell[]): string {
  const names = necks.slice(0, 3).map((neck) => cellName(drawing, neck));
  return necks.length > 0
    ? `, at ${names.join(" and ")}${necks.length > 3 ? ` and ${necks.length - 3} more` : ""}`
    : "";
}

function wordsOf(drawing: Drawing, answer: Melt, splits: Split[]): string {
  const { status, first_split, parted } = answer;
  const [{ pieces }] = answer.timeline;
  if (pieces === 0) return "Paint some land.";
  const sentences = pieces > 1 ? [`It starts in ${counted(pieces, "piece")}.`] : [];
  const necks = splits.flatMap((split) => (split.time === first_split ? split.necks : []));
  if (first_split !== null)
    sentences.push(
      `${pieces > 1 ? "One" : "It"} first splits at time ${shown(first_split)}${placesOf(drawing, necks)}.`,
    );
  else sentences.push(status === "holds" ? "It holds for ever." : "It vanishes without a split.");
  if (parted !== undefined)
    sentences.push(`Source and target ${parted === null ? "never part" : `part at time ${shown(parted)}`}.`);
  return sentences.join(" ");
}

export const storyOf = memo(
  (drawing: Drawing, rule: Settings["rule"], connectivity: Settings["connectivity"], wrap: Settings["wrap"]): Story => {
    const { rows, cols, values, marks } = drawing;
    const [source, target] = [marked(marks, SOURCE), marked(marks, TARGET)];
    const options = { ...(wrap !== "none" && { wrap }), ...(source && target && { source, target }) };
    const answer = melt(values, { rows, cols, rule, connectivity, ...options });
    const splits = splitsOf(answer);
    return {
      answer,
      words: wordsOf(drawing, answer, splits),
      splits,
      end: answer.loss.reduce((most, lost) => (Number.isFinite(lost) && lost > most ? lost : most), 0) || 1,
      hasWholeTimes: answer.loss.every((lost) => !Number.isFinite(lost) || Number.isInteger(lost)),
    };
  },
);
