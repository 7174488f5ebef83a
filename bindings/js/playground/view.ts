// What a job makes of a scene: the words, and what to draw.

import type { Cell } from "../src/index";
import { mix, PALETTE, type Colour } from "./palette";
import { NO_BUILD, SOURCE, TARGET, WALL, type Scene } from "./scene";

/** A line of the list under the answer. */
export interface Row {
  name: string;
  value: string;
  /** The length of its bar, in any unit. */
  size: number;
  current: boolean;
  choose(): void;
}

export interface View {
  headline: string;
  detail: string;
  rowsTitle?: string;
  rows?: Row[];
  /** The job's slider. */
  slider?: { max: number; step: number | "any" };
  colour(index: number): Colour;
  /** The number to write in a cell, where there is room. */
  number(index: number): number | undefined;
  lines?: { path: Cell[]; colour: Colour; width: number; opacity: number }[];
  blocks?: Cell[];
  crosses?: Cell[];
}

export function shown(value: number): string {
  return Number.isFinite(value) ? String(Number(value.toFixed(2))) : "∞";
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${shown(count)} ${count === 1 ? one : many}`;
}

/** The scene with no answer on it. */
export function plainView(scene: Scene, headline: string, detail: string): View {
  return {
    headline,
    detail,
    colour(index): Colour {
      const [marks, cost] = [scene.marks[index], scene.values[index]];
      if (Number.isNaN(cost)) return PALETTE.solid;
      if (marks & WALL) return PALETTE.wall;
      if (scene.job === "cut" && marks & (SOURCE | TARGET)) return marks & SOURCE ? PALETTE.source : PALETTE.target;
      if (marks & NO_BUILD) return PALETTE.noBuild;
      if (cost === 1) return PALETTE.open;
      return cost < 1 ? PALETTE.free : mix(PALETTE.open, PALETTE.dear, 1 - cost ** -0.4);
    },
    number: (index) => (scene.marks[index] || scene.values[index] === 1 ? undefined : scene.values[index]),
  };
}
