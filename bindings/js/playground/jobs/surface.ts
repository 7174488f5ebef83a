// What routes and cuts share: how their ground and marks look, and how their cells are listed.

import type { Cell } from "../../src/index";
import { mix, PALETTE, type Colour } from "../model/palette";
import { cellOf, markedIndices, NO_BUILD, PROTECT, SOURCE, TARGET, type Drawing } from "../model/scene";
import { cellName, cellOrder, shown } from "../model/words";
import type { Badge, Line, Surface, View } from "./view";

/** Where a cell has several, the first one colours it. */
const MARKS = [
  { bit: SOURCE, name: "source", colour: PALETTE.source, cover: 1 },
  { bit: PROTECT, name: "protected", colour: PALETTE.protect, cover: 0.75 },
  { bit: TARGET, name: "target", colour: PALETTE.target, cover: 1 },
  { bit: NO_BUILD, name: "no-build", colour: PALETTE.noBuild, cover: 0.9 },
];

export function markNames(bits: number): string[] {
  return MARKS.filter(({ bit }) => bits & bit).map(({ name }) => name);
}

/** A badge on each cell of the source, and of the target, unless it has more than `most` cells. */
export function endBadges(drawing: Drawing, most = Infinity): Badge[] {
  const badges = (mark: number, letter: string, colour: Colour): Badge[] => {
    const indices = markedIndices(drawing.marks, mark);
    return indices.length > most ? [] : indices.map((index) => ({ cell: cellOf(drawing, index), letter, colour }));
  };
  return [...badges(TARGET, "T", PALETTE.target), ...badges(SOURCE, "S", PALETTE.source)];
}

function groundColour(hardness: number, cost: number): Colour {
  if (Number.isNaN(cost)) return PALETTE.solid;
  if (hardness) return hardness > 1 ? PALETTE.hard : PALETTE.wall;
  if (cost === 1) return PALETTE.open;
  return cost < 1 ? PALETTE.free : mix(PALETTE.open, PALETTE.dear, 1 - cost ** -0.4);
}

function describeGround(hardness: number, cost: number): string[] {
  if (Number.isNaN(cost)) return ["solid"];
  const price = `cost ${shown(cost)}`;
  if (!hardness) return [price];
  return [hardness > 1 ? `wall of hardness ${hardness}` : "wall", ...(cost === 1 ? [] : [price])];
}

/** The ground, with a badge on each end. */
export function groundSurface(drawing: Drawing): Surface {
  const { walls, values, marks } = drawing;
  return {
    colour: (index) => groundColour(walls[index], values[index]),
    label(index): string {
      const cost = values[index] === 1 || Number.isNaN(values[index]) ? "" : shown(values[index]);
      return walls[index] > 1 ? `${cost}×${walls[index]}` : cost;
    },
    describe: (index) => [...describeGround(walls[index], values[index]), ...markNames(marks[index])].join(", "),
    badges: endBadges(drawing),
  };
}

/** The ground with its marks as patches of colour, through which walls show. */
export function markedSurface(drawing: Drawing): Surface {
  const { walls, values, marks } = drawing;
  return {
    ...groundSurface(drawing),
    colour(index): Colour {
      const ground = groundColour(walls[index], values[index]);
      const mark = marks[index] && MARKS.find(({ bit }) => marks[index] & bit);
      if (!mark) return ground;
      const isBlocked = walls[index] || Number.isNaN(values[index]);
      return isBlocked && mark.bit === NO_BUILD ? ground : mix(ground, mark.colour, isBlocked ? 0.25 : mark.cover);
    },
    badges: endBadges(drawing, 1),
  };
}

/** Whether the mask has no cell that is open. */
export function isBuried({ walls, values }: Drawing, mask: Uint8Array): boolean {
  return mask.every((inMask, index) => !inMask || walls[index] > 0 || Number.isNaN(values[index]));
}

export function answerLine(path: Cell[]): Line {
  return { path, colour: PALETTE.answer, width: 0.24, leastWidth: 2, opacity: 1 };
}

export function cellList(drawing: Drawing, what: string, cells: Cell[]): View["list"] {
  return { title: `${what}, as ${cellOrder(drawing)}`, lines: () => cells.map((cell) => cellName(drawing, cell)) };
}
