// The land of a scene at its time, and its splits.

import { melt, type Melt, type Piece } from "../src/index";
import { mix, PALETTE, PIECES, type Colour } from "./palette";
import { marked, SOURCE, TARGET, type Scene } from "./scene";
import { counted, shown, type View } from "./view";

/** The colour of each piece, by its last cell to go: so a piece keeps its colour as it shrinks and splits. */
const colourByPeak = new Map<number, Colour>();

function pieceColours(pieces: Uint32Array, loss: Float64Array): Colour[] {
  const peaks: number[] = [];
  pieces.forEach((piece, index) => {
    if (piece && (peaks[piece] === undefined || loss[index] > loss[peaks[piece]])) peaks[piece] = index;
  });
  if (colourByPeak.size > 1000) colourByPeak.clear();
  const taken = new Set<Colour>();
  const kept = peaks.map((peak) => {
    const colour = colourByPeak.get(peak);
    if (!colour || taken.has(colour)) return undefined;
    taken.add(colour);
    return colour;
  });
  return peaks.map((peak, piece) => {
    const colour = kept[piece] ?? PIECES.find((spare) => !taken.has(spare)) ?? PIECES[peak % PIECES.length];
    taken.add(colour);
    colourByPeak.set(peak, colour);
    return colour;
  });
}

/** Under `exposure`, a cell has sunk by a unit for each side, for each year that the side has been sea. */
function heightNow({ rule, time, values, cols }: Scene, loss: Float64Array, index: number): number {
  if (rule !== "exposure") return values[index];
  const sides = [index - cols, index + cols, index % cols ? index - 1 : -1, (index + 1) % cols ? index + 1 : -1];
  const yearsOfSea = (side: number): number => (side in loss ? Math.max(0, Math.floor(time) - (loss[side] || 0)) : 0);
  return sides.reduce((height, side) => height - yearsOfSea(side), values[index]);
}

/** The children of each piece that splits, by time. */
function splits(answer: Melt): Piece[][] {
  const byParent = new Map<number, Piece[]>();
  for (const piece of answer.lineage) {
    if (piece.parent === null) continue;
    if (!byParent.has(piece.parent)) byParent.set(piece.parent, []);
    byParent.get(piece.parent)?.push(piece);
  }
  return [...byParent.values()];
}

function story(answer: Melt): string {
  const whole = answer.status === "holds" ? "It holds for ever." : "It vanishes without a split.";
  const first = answer.first_split === null ? whole : `It first splits at time ${shown(answer.first_split)}.`;
  if (answer.parted === undefined) return first;
  return `${first} Source and target ${answer.parted === null ? "never part" : `part at time ${shown(answer.parted)}`}.`;
}

export function meltView(scene: Scene): View {
  const { rows, cols, rule, connectivity, time } = scene;
  const [source, target] = [marked(scene, SOURCE), marked(scene, TARGET)];
  const answer = melt(scene.values, { rows, cols, rule, connectivity, ...(source && target && { source, target }) });
  const { loss } = answer;
  const pieces = answer.piecesAt(time);
  const colours = pieceColours(pieces, loss);
  const last = loss.reduce((most, lost) => (Number.isFinite(lost) && lost > most ? lost : most), 1);
  const whole = loss.every((lost) => !Number.isFinite(lost) || Number.isInteger(lost));
  const area = pieces.reduce((sum, piece) => sum + Math.sign(piece), 0);
  const count = Math.max(0, colours.length - 1);
  const families = splits(answer);
  const latest = families.filter(([child]) => child.born <= time).pop()?.[0].born;
  return {
    headline: count ? `${counted(count, "piece")}, ${counted(area, "cell")}` : "No land",
    detail: story(answer),
    slider: { max: Math.max(last, time), step: whole ? 1 : "any" },
    rowsTitle: families.length > 0 ? "Splits, and the cells of their pieces" : "",
    rows: families.map((children) => {
      const areas = children.map((child) => child.area).sort((one, other) => other - one);
      return {
        name: `Time ${shown(children[0].born)}`,
        value: areas.slice(0, 4).join(" + ") + (areas.length > 4 ? " + …" : ""),
        size: areas.reduce((sum, cells) => sum + cells, 0),
        current: children[0].born === latest,
        choose: () => void (scene.time = children[0].born),
      };
    }),
    colour(index): Colour {
      if (pieces[index])
        return mix(colours[pieces[index]], PALETTE.free, 0.7 * Math.min(1, (loss[index] - time) / last));
      return loss[index] > 0 ? mix(PALETTE.sea, PALETTE.shallows, 0.3 + (0.7 * loss[index]) / time) : PALETTE.sea;
    },
    number: (index) => (pieces[index] ? heightNow(scene, loss, index) : undefined),
    crosses: answer.lineage.flatMap((piece) => (piece.neck && piece.born === latest ? [piece.neck] : [])),
  };
}
