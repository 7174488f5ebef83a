// How the cells of a scene look, and what each is in words, with as much of the answer as there is.

import type { Cell } from "../../src/index";
import type { Land, View } from "../jobs/view";
import { latticeOf, sidesOf } from "../model/lattice";
import { mix, PALETTE, type Colour } from "../model/palette";
import { cellOf, markedIndices, NO_BUILD, PROTECT, SOURCE, TARGET, type Drawing, type Scene } from "../model/scene";
import { shown } from "../model/words";

/** A disc with a letter, which stays legible however small the cells are. */
interface Badge {
  cell: Cell;
  letter: string;
  colour: Colour;
}

export interface Surface {
  colour(index: number): Colour;
  /** What to write in a cell, where there is room. */
  label(index: number): string;
  describe(index: number): string;
  badges: Badge[];
}

/** Where a cell has several, the first one colours it. */
const MARKS = [
  { bit: SOURCE, name: "source", colour: PALETTE.source, cover: 1 },
  { bit: PROTECT, name: "protected", colour: PALETTE.protect, cover: 0.75 },
  { bit: TARGET, name: "target", colour: PALETTE.target, cover: 1 },
  { bit: NO_BUILD, name: "no-build", colour: PALETTE.noBuild, cover: 0.9 },
];

function markNames(bits: number): string[] {
  return MARKS.filter(({ bit }) => bits & bit).map(({ name }) => name);
}

/** A badge on each cell of the source, and of the target, unless it has more than `most` cells. */
function endBadges(drawing: Drawing, most = Infinity): Badge[] {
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
function groundSurface(drawing: Drawing): Surface {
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
function markedSurface(drawing: Drawing, inside?: Uint8Array): Surface {
  const { walls, values, marks } = drawing;
  const bare = (index: number): Colour => {
    const ground = groundColour(walls[index], values[index]);
    const mark = marks[index] && MARKS.find(({ bit }) => marks[index] & bit);
    if (!mark) return ground;
    const isBlocked = walls[index] || Number.isNaN(values[index]);
    return isBlocked && mark.bit === NO_BUILD ? ground : mix(ground, mark.colour, isBlocked ? 0.25 : mark.cover);
  };
  return {
    ...groundSurface(drawing),
    colour: (index) =>
      inside?.[index] && !(marks[index] & (SOURCE | PROTECT)) ? mix(bare(index), PALETTE.inside, 0.35) : bare(index),
    badges: endBadges(drawing, 1),
  };
}

/** The heights alone. */
function heightSurface(drawing: Drawing): Surface {
  const { values, marks } = drawing;
  return {
    colour: (index) => (values[index] > 0 ? PALETTE.land : PALETTE.sea),
    label: (index) => (values[index] > 0 ? shown(values[index]) : ""),
    describe: (index) =>
      [Number.isNaN(values[index]) ? "no data" : `height ${shown(values[index])}`, ...markNames(marks[index])].join(
        ", ",
      ),
    badges: endBadges(drawing),
  };
}

/** Under `exposure`, a cell has sunk by a unit for each side, for each year that the side has been sea. */
function heightNow({ drawing, settings }: Scene, loss: Float64Array, index: number): number {
  const sides = settings.rule === "exposure" ? sidesOf(latticeOf(drawing, settings), index) : [];
  const yearsOfSea = (side: number): number => Math.max(0, Math.floor(settings.time) - (loss[side] || 0));
  return sides.reduce((height, side) => height - yearsOfSea(side), drawing.values[index]);
}

function landSurface(scene: Scene, { pieces, loss, colours, end }: Land): Surface {
  const { time } = scene.settings;
  const heights = heightSurface(scene.drawing);
  return {
    ...heights,
    colour(index): Colour {
      if (pieces[index])
        return mix(colours[pieces[index] - 1], PALETTE.free, 0.7 * Math.min(1, (loss[index] - time) / end));
      return loss[index] > 0 ? mix(PALETTE.sea, PALETTE.shallows, 0.3 + (0.7 * loss[index]) / time) : PALETTE.sea;
    },
    label: (index) => (pieces[index] ? shown(heightNow(scene, loss, index)) : ""),
    describe(index): string {
      if (Number.isNaN(scene.drawing.values[index])) return heights.describe(index);
      const fate = Number.isFinite(loss[index]) ? `lost at time ${shown(loss[index])}` : "never lost";
      return `${heights.describe(index)}, ${loss[index] > 0 ? fate : "sea"}`;
    },
  };
}

export function surfaceOf(scene: Scene, { marks = scene.drawing.marks, inside, land }: View): Surface {
  const { job, drawing } = scene;
  if (job === "melt") return land ? landSurface(scene, land) : heightSurface(drawing);
  return job === "cut" ? markedSurface({ ...drawing, marks }, inside) : groundSurface(drawing);
}
