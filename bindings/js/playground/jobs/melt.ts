// The land of a scene at its time, and its splits.

import { PALETTE, PIECES, type Colour } from "../model/palette";
import type { Scene } from "../model/scene";
import { cellName, cellOrder, counted, shown } from "../model/words";
import { storyOf } from "./melt-story";
import { rowsOf, type View } from "./view";

/** Each piece's colour at the time last shown, by its last cell to go: so it keeps that as it shrinks and splits. */
let colourByPeak = new Map<number, Colour>();

/** For each piece in turn, its last cell to go; and the cells in all pieces. */
function survey(pieces: Uint32Array, loss: Float64Array): { peaks: number[]; area: number } {
  const peaks: number[] = [];
  let area = 0;
  for (let index = 0; index < pieces.length; index++) {
    const place = pieces[index] - 1;
    if (place < 0) continue;
    area++;
    if (peaks[place] === undefined || loss[index] > loss[peaks[place]]) peaks[place] = index;
  }
  return { peaks, area };
}

function pieceColours(peaks: number[]): Colour[] {
  const taken = new Set(peaks.map((peak) => colourByPeak.get(peak)));
  const spare = PIECES.filter((colour) => !taken.has(colour));
  const colours = peaks.map((peak) => colourByPeak.get(peak) ?? spare.shift() ?? PIECES[peak % PIECES.length]);
  colourByPeak = new Map(peaks.map((peak, place) => [peak, colours[place]]));
  return colours;
}

export function meltView(scene: Scene): View {
  const { drawing } = scene;
  const { rule, connectivity, wrap, time } = scene.settings;
  const story = storyOf(drawing, rule, connectivity, wrap);
  const { answer, splits } = story;
  const pieces = answer.piecesAt(time);
  const { peaks, area } = survey(pieces, answer.loss);
  const latest = splits.filter((split) => split.time <= time).pop()?.time;
  const crosses = splits.filter((split) => split.time === latest).flatMap(({ necks }) => necks);
  const meaning = `where the land came apart at time ${shown(latest ?? 0)}`;
  return {
    land: { pieces, loss: answer.loss, colours: pieceColours(peaks), end: story.end },
    headline: peaks.length > 0 ? `${counted(peaks.length, "piece")}, ${counted(area, "cell")}` : "No land",
    detail: story.words,
    slider: { max: story.end, step: story.hasWholeTimes && Number.isInteger(time) ? 1 : "any" },
    rows: rowsOf("Splits, and the cells of their pieces", splits, (split) => ({
      name: `Time ${shown(split.time)}`,
      value: split.areas.slice(0, 4).join(" + ") + (split.areas.length > 4 ? " + …" : ""),
      size: split.areas.reduce((sum, cells) => sum + cells, 0),
      current: split.time === latest,
      settings: { time: split.time },
    })),
    crosses,
    legend: crosses.length > 0 ? [{ shape: "cross", colour: PALETTE.answer, meaning }] : [],
    list: {
      title: `Each split's time, and where the land came apart, as ${cellOrder(drawing)}`,
      lines: splits.map((split) => [split.time, ...split.necks.map((neck) => cellName(drawing, neck))].join(" ")),
    },
    json: answer,
  };
}
