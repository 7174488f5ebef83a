// The brushes of each job, and what they do to a cell.

import { mix, PALETTE, type Colour } from "./palette";
import { NO_BUILD, plainValue, SOURCE, TARGET, WALL, type Job, type Scene } from "./scene";

export interface Brush {
  name: string;
  colour: Colour;
  /** Whether it moves one marker about, and so leaves no trail. */
  moves?: boolean;
  /** Whether it paints the amount that the user typed. */
  valued?: boolean;
  paint(scene: Scene, index: number, amount: number): void;
}

function marker(name: string, colour: Colour, mark: number, moves = false): Brush {
  return {
    name,
    colour,
    moves,
    paint(scene, index): void {
      if (moves) scene.marks = scene.marks.map((marks) => marks & ~mark);
      // A stroke passes under the single markers, which would otherwise be lost to it.
      const ends = scene.job === "cut" ? 0 : scene.marks[index] & (SOURCE | TARGET);
      if (ends && mark === WALL) return;
      scene.marks[index] = mark | ends;
      if (Number.isNaN(scene.values[index])) scene.values[index] = plainValue(scene.job);
    },
  };
}

function valued(name: string, colour: Colour): Brush {
  return {
    name,
    colour,
    valued: true,
    paint(scene, index, amount): void {
      scene.marks[index] &= ~WALL;
      scene.values[index] = amount;
    },
  };
}

function eraser(name: string, colour: Colour): Brush {
  return {
    name,
    colour,
    paint(scene, index): void {
      scene.marks[index] &= scene.job === "route" ? SOURCE | TARGET : 0;
      scene.values[index] = plainValue(scene.job);
    },
  };
}

const ground = [marker("Wall", PALETTE.wall, WALL), valued("Cost", mix(PALETTE.open, PALETTE.dear, 0.6))];
const ends = (moves: boolean): Brush[] => [
  marker("Source", PALETTE.source, SOURCE, moves),
  marker("Target", PALETTE.target, TARGET, moves),
];

export const BRUSHES: Record<Job, Brush[]> = {
  route: [...ground, ...ends(true), eraser("Erase", PALETTE.open)],
  cut: [...ground, ...ends(false), marker("No-build", PALETTE.noBuild, NO_BUILD), eraser("Erase", PALETTE.open)],
  melt: [valued("Land", PALETTE.land), eraser("Sea", PALETTE.sea), ...ends(true)],
};
