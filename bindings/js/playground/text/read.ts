// From pasted text to a scene. The library's own readers do the parsing.

import { Call, output, runOn } from "../../src/engine";
import { Grid, melt, type Format, type Region } from "../../src/index";
import { blankDrawing, isProblem, NO_BUILD, sceneOf, SOURCE, TARGET } from "../model/scene";
import type { Drawing, Job, Scene } from "../model/scene";
import type { Settings } from "../model/settings";
import { causeOf, messageOf } from "../model/words";
import { guess, kindName, Refusal, type Kind } from "./guess";
import { readPuzzle } from "./puzzle";

export interface Pasted {
  scene: Scene;
  /** What was made of the text, and the reader's warnings. */
  remarks: string[];
}

export interface Request {
  text: string;
  /** What the user says it is, if anything. */
  kind?: Kind;
  /** Whether the user pressed Load, and did not just paste. */
  isDeliberate: boolean;
}

/** A larger map opens without its proof, which takes far longer than the cut. */
const MOST_CELLS_OF_PROOF = 100 * 100;

type Layers = { format: string; connectivity: Settings["connectivity"] };

function groundOf(grid: Grid, job: Job): Layers & { drawing: Drawing } {
  const blank = blankDrawing(job, grid);
  const layers = runOn(grid.map, Call.Layers, []).answer as Layers;
  return { ...layers, drawing: { ...blank, walls: output(0, Uint8Array), values: output(1, Float64Array) } };
}

function withMarks(drawing: Drawing, grid: Grid, regions: [Region, number][]): Drawing {
  const marks = drawing.marks.slice();
  for (const [region, bit] of regions) grid.mask(region).forEach((inRegion, index) => (marks[index] |= inRegion * bit));
  return { ...drawing, marks };
}

function readRoom(text: string): Pasted {
  const grid = Grid.read(text, { format: "screeps" });
  const { drawing, connectivity } = groundOf(grid, "cut");
  // Rock becomes walls, which a brush can paint too.
  const walls = drawing.walls.map((wall, index) => wall | Number(Number.isNaN(drawing.values[index])));
  const based = withMarks({ ...drawing, origin: "room", walls, values: drawing.values.fill(1) }, grid, [
    ["20,20:30,30", SOURCE],
  ]);
  const remark =
    "A Screeps room, with a square for a base. Press Clear marks, and paint your own as Source or Protect.";
  return { scene: sceneOf("cut", based, { connectivity, proof: false }), remarks: [remark, ...grid.warnings] };
}

function readHeights(text: string, format?: Format): Pasted {
  const grid = Grid.read(text, { format });
  // Under this rule the loss times are the heights.
  const drawing = { ...blankDrawing("melt", grid), values: melt(grid, { rule: "level" }).loss };
  return { scene: sceneOf("melt", drawing), remarks: [`Heights, ${grid.rows}×${grid.cols}.`, ...grid.warnings] };
}

function readMap(text: string, job: Job, given?: Format): Pasted {
  if (/^\s*"?\d{2500}"?\s*$/.test(text)) return readRoom(text);
  if (job === "melt") return /[#@SKTH]/.test(text) ? readMap(text, "route", given) : readHeights(text, given);
  const isMaze = /^[01\s,;]+$/.test(text);
  const grid = Grid.read(text, { format: given, ...(isMaze && { walls: "value=1" }) });
  const { drawing, format, connectivity } = groundOf(grid, job);
  const regions: [Region, number][] = [];
  if (format === "text") {
    // A symbol that means nothing is refused by the first job, whatever its regions.
    grid.cut("border", "outside");
    regions.push([["char:S", "char:K"], SOURCE], [["char:T", "char:H"], TARGET]);
    if (job === "cut") regions.push(["char:o", NO_BUILD]);
  }
  const size = `${grid.rows}×${grid.cols}`;
  const proof = drawing.marks.length <= MOST_CELLS_OF_PROOF;
  return {
    scene: sceneOf(job, withMarks(drawing, grid, regions), { connectivity, proof }),
    remarks: [isMaze ? `A maze, ${size}, in which 1 is a wall.` : `A map, ${size}.`, ...grid.warnings],
  };
}

/** The format under which the library would take, as it stands, text that it finds doubtful. */
const offeredFormat = (error: unknown): Format | undefined => /`format: "(\w+)"`/.exec(messageOf(error))?.[1] as Format;

function readAs(kind: Kind, text: string, job: Job, isChosen: boolean, format?: Format): Pasted {
  try {
    if (isProblem(kind)) return { scene: readPuzzle(kind, text), remarks: [] };
    return kind === "room" ? readRoom(text) : readMap(text, job, format);
  } catch (error) {
    const offered = kind === "map" && !format ? offeredFormat(error) : undefined;
    if (offered && isChosen) return readAs(kind, text, job, true, offered);
    throw new Refusal(`Read as ${kindName(kind)}: ${causeOf(error)}`, offered ? ["map"] : []);
  }
}

/** One row or column with no ends is a date or a telephone number, unless it was typed in as a profile to melt. */
function isStray({ job, drawing: { rows, cols, marks } }: Scene, isDeliberate: boolean): boolean {
  if (Math.min(rows, cols) > 1 || (job === "melt" && isDeliberate)) return false;
  return !marks.includes(SOURCE) || !marks.includes(TARGET);
}

/** A plain map is for the job on show. Throws on a fault. */
export function readPasted({ text, kind, isDeliberate }: Request, job: Job): Pasted {
  if (text.trim() === "") throw new Error("There is nothing to load. Paste or type a map into the box.");
  const { scene, remarks } = readAs(kind ?? guess(text), text, job, kind !== undefined);
  if (!kind && scene.drawing.origin === "plain" && isStray(scene, isDeliberate))
    throw new Refusal("Read as a map, this is a single row or column with no source and target.", ["map"]);
  return { scene, remarks: remarks.map(causeOf) };
}
