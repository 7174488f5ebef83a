// From pasted text to a scene. The library's own readers do the parsing.

import { Call, output, run, runOn } from "../src/engine";
import { Grid, melt, type Cell, type Region } from "../src/index";
import { blankScene, NO_BUILD, SOURCE, TARGET, WALL, type Job, type Scene } from "./scene";

type Problem = "14923" | "1420" | "2573";

/** A judge input, but for its cells. An iceberg has no source or target. */
type Puzzle = { answer: number; rows: number; cols: number; source?: Cell; target?: Cell };

export interface Pasted {
  scene: Scene;
  notice: string;
}

/** The problem whose input the text looks like, even where it has a fault; or `map`. */
function guess(text: string): Problem | "map" {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const isPair = (line = ""): boolean => /^\d+\s+\d+$/.test(line);
  if (!isPair(lines[0]) || lines.length < 2) return "map";
  if (lines.some((line) => /[KH]|^[.#]+$/.test(line))) return "1420";
  if (/[^\d\s-]/.test(text)) return "map";
  const [rows, cols] = lines[0].split(/\s+/).map(Number);
  return isPair(lines[1]) && isPair(lines[2]) && (cols !== 2 || lines.length > rows + 1) ? "14923" : "2573";
}

function readPuzzle(problem: Problem, text: string): Pasted {
  const args = [
    { name: "problem", value: problem },
    { name: "text", value: text },
  ];
  const { answer, rows, cols, source, target } = run(Call.Puzzle, args).answer as Puzzle;
  const scene = blankScene(!source ? "melt" : problem === "1420" ? "cut" : "route", rows, cols);
  if (source && target) {
    scene.marks = output(0, Uint8Array).map((wall) => wall * WALL);
    scene.marks[source[0] * cols + source[1]] |= SOURCE;
    scene.marks[target[0] * cols + target[1]] |= TARGET;
    scene.breaches = 1;
  } else {
    scene.values = output(0, Float64Array);
  }
  return { scene, notice: `Problem ${problem}: the answer is ${answer}.` };
}

function readHeights(grid: Grid): Scene {
  // Under this rule the loss times are the heights.
  return { ...blankScene("melt", grid.rows, grid.cols), values: melt(grid, { rule: "level" }).loss };
}

function readMap(text: string, job: Job): Pasted {
  const isMaze = job !== "melt" && /^[01\s,;]+$/.test(text) && !/\d{2500}/.test(text);
  const grid = Grid.read(text, isMaze ? { walls: "value=1" } : {});
  const notice = (what: string): string => [what, ...grid.warnings].join("\n");
  const size = `${grid.rows}×${grid.cols}`;
  if (job === "melt" && !/[#@SKTH]|\d{2500}/.test(text))
    return { scene: readHeights(grid), notice: notice(`Heights, ${size}.`) };

  const facts = runOn(grid.map, Call.Layers, []).answer as { format: string; connectivity: Scene["connectivity"] };
  const isRoom = facts.format === "screeps";
  const scene: Scene = {
    ...blankScene(isRoom ? "cut" : job === "melt" ? "route" : job, grid.rows, grid.cols),
    marks: output(0, Uint8Array).map((wall) => wall * WALL),
    values: output(1, Float64Array),
    connectivity: facts.connectivity,
  };
  const mark = (region: Region, bit: number): void => {
    grid.mask(region).forEach((inRegion, index) => (scene.marks[index] ||= inRegion && bit));
  };
  if (isRoom) {
    mark("exits", TARGET);
    mark("exits+1", NO_BUILD);
    mark("20,20:30,30", SOURCE);
    return {
      scene,
      notice: notice("A Screeps room. The base is a square in the middle: erase it, and paint your own."),
    };
  }
  if (facts.format === "text") {
    // A symbol that means nothing is refused by the first job, whatever its regions.
    grid.cut("border", "outside");
    mark(["char:S", "char:K"], SOURCE);
    mark(["char:T", "char:H"], TARGET);
    if (scene.job === "cut") mark("char:o", NO_BUILD);
  }
  return { scene, notice: notice(isMaze ? `A maze, ${size}, in which 1 is a wall.` : `A map, ${size}.`) };
}

/** `kind` is a problem's number, `map`, or empty for a guess. A plain map is for the job on show. Throws on a fault. */
export function readPasted(text: string, kind: string, job: Job): Pasted {
  const chosen = (kind as Problem | "map" | "") || guess(text);
  return chosen === "map" ? readMap(text, job) : readPuzzle(chosen, text);
}
