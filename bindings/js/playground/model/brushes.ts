// The brushes of each job, and what they do to a drawing. Each changes the ground or the marks, and never both.

import { mix, PALETTE, type Colour } from "./palette";
import { NO_BUILD, PROTECT, SOURCE, TARGET, type Drawing, type Job } from "./scene";

/** A number that the user types for a brush to paint. */
export interface Amount {
  name: string;
  initial: number;
  limits: { min: string; max: string; step: string };
}

export interface Brush {
  name: string;
  /** The key that picks it. */
  key: string;
  layer: "ground" | "marks";
  colour: Colour;
  /** Whether it moves one marker about, and so leaves no trail. */
  moves?: boolean;
  amount?: Amount;
  /** Gives the same drawing if nothing changes. */
  paint(drawing: Drawing, indices: number[], amount: number): Drawing;
}

const FROM_ZERO = { min: "0", max: "", step: "any" };
const COST: Amount = { name: "Cost", initial: 4, limits: FROM_ZERO };
const HEIGHT: Amount = { name: "Height", initial: 9, limits: FROM_ZERO };
const HARDNESS: Amount = { name: "Hardness", initial: 1, limits: { min: "1", max: "99", step: "1" } };

/** A cell of a cut has one of these at most. */
const ROLES = SOURCE | TARGET | PROTECT;

function changed(
  drawing: Drawing,
  layer: "walls" | "values" | "marks",
  indices: number[],
  change: (old: number) => number,
): Drawing {
  const old = drawing[layer];
  if (indices.every((index) => old[index] === change(old[index]))) return drawing;
  const copy = old.slice();
  for (const index of indices) copy[index] = change(old[index]);
  return { ...drawing, [layer]: copy };
}

/** `cell` gives the hardness and the value to paint. It sets both, so that no wall hides an old cost. */
function ground(
  name: string,
  key: string,
  colour: Colour,
  cell: (amount: number) => [hardness: number, value: number],
  amount?: Amount,
): Brush {
  const paint: Brush["paint"] = (drawing, indices, typed) => {
    const [hardness, value] = cell(typed);
    const walled = changed(drawing, "walls", indices, () => hardness);
    return changed(walled, "values", indices, () => value);
  };
  return { name, key, layer: "ground", colour, amount, paint };
}

function marker(name: string, key: string, colour: Colour, added: number, removed: number): Brush {
  const paint: Brush["paint"] = (drawing, indices) =>
    changed(drawing, "marks", indices, (old) => (old & ~removed) | added);
  return { name, key, layer: "marks", colour, paint };
}

function end(name: string, key: string, colour: Colour, mark: number): Brush {
  const paint: Brush["paint"] = (drawing, [place]) => {
    const marks = drawing.marks.map((old, index) => (index === place ? old | mark : old & ~mark));
    return marks.every((bits, index) => bits === drawing.marks[index]) ? drawing : { ...drawing, marks };
  };
  return { name, key, layer: "marks", colour, moves: true, paint };
}

const cost = ground("Cost", "2", mix(PALETTE.open, PALETTE.dear, 0.6), (amount) => [0, amount], COST);
const erase = (key: string): Brush => ground("Erase", key, PALETTE.open, () => [0, 1]);
const ends = [end("Source", "3", PALETTE.source, SOURCE), end("Target", "4", PALETTE.target, TARGET)];

export const BRUSHES: Record<Job, Brush[]> = {
  route: [ground("Wall", "1", PALETTE.wall, (amount) => [amount, 1], HARDNESS), cost, erase("5"), ...ends],
  cut: [
    ground("Wall", "1", PALETTE.wall, () => [1, 1]),
    cost,
    erase("6"),
    marker("Source", "3", PALETTE.source, SOURCE, ROLES),
    marker("Target", "4", PALETTE.target, TARGET, ROLES),
    marker("No-build", "5", PALETTE.noBuild, NO_BUILD, 0),
    marker("Protect", "7", PALETTE.protect, PROTECT, ROLES),
    marker("Unmark", "8", PALETTE.open, 0, ROLES | NO_BUILD),
  ],
  melt: [
    ground("Land", "1", PALETTE.land, (amount) => [0, amount], HEIGHT),
    ground("Sea", "2", PALETTE.sea, () => [0, 0]),
    ...ends,
  ],
};
