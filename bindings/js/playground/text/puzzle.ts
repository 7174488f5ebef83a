// A judge's input as a scene, and a drawing as a judge's input. The library reads and answers both.

import { Call, output, run } from "../../src/engine";
import type { Cell } from "../../src/index";
import { blankDrawing, cellOf, indexOf, markedIndices, PROBLEMS, sceneOf, SOURCE, TARGET } from "../model/scene";
import type { Drawing, Problem, Scene, Shape } from "../model/scene";

/** A judge's input, but for its cells, which are the call's output. An iceberg has no source, target or breaches. */
type Puzzle = Shape & { source?: Cell; target?: Cell; breaches?: number };

function ask<Answer>(call: Call, text: string, problem?: Problem): Answer {
  return run(call, [{ name: "text", value: text }, ...(problem ? [{ name: "problem", value: problem }] : [])])
    .answer as Answer;
}

/** For each problem, why the text is no input of it; null where it is one. */
export const faultsOf = (text: string): Record<Problem, string | null> => ask(Call.Readings, text);

export const answerOf = (problem: Problem, text: string): number => ask(Call.Verdict, text, problem);

/** Throws on a fault. */
export function readPuzzle(problem: Problem, text: string): Scene {
  const { source, target, breaches = 0, ...shape } = ask<Puzzle>(Call.Puzzle, text, problem);
  const job = PROBLEMS[problem];
  const blank = { ...blankDrawing(job, shape), origin: problem };
  if (!source || !target) return sceneOf(job, { ...blank, values: output(0, Float64Array) });
  const { marks } = blank;
  marks[indexOf(blank, source)] |= SOURCE;
  marks[indexOf(blank, target)] |= TARGET;
  return sceneOf(job, { ...blank, walls: output(0, Uint8Array) }, { breaches: Math.min(breaches, marks.length) });
}

/** What the problem has, as a clause, if the drawing has something else. */
export function misfit(problem: Problem, { walls, values, marks }: Drawing): string | undefined {
  if (problem === "2573")
    return values.every((height) => Number.isInteger(height) && height >= 0) ? undefined : "has whole heights";
  if (values.some((cost) => cost !== 1)) return "has no costs";
  if (walls.some((hardness) => hardness > 1)) return "has no hard walls";
  if (marks.some((bits) => bits & ~(SOURCE | TARGET))) return "has no marks but a source and a target";
  const [sources, targets] = [markedIndices(marks, SOURCE), markedIndices(marks, TARGET)];
  if (sources.length !== 1 || targets.length !== 1) return "has one source and one target";
  if (walls[sources[0]]) return "has its source on open ground";
  if (problem === "1420") return walls[targets[0]] ? "has its target on open ground" : undefined;
  const joinsCorners = sources[0] === 0 && targets[0] === marks.length - 1;
  return problem === "14923" || joinsCorners ? undefined : "runs from the top left to the bottom right";
}

/** The input that a drawing stands for, if it has no {@link misfit}. */
export function writePuzzle(problem: Problem, drawing: Drawing, breaches: number): string {
  const { rows, cols, walls, values, marks } = drawing;
  const end = (mark: number): string => {
    const [row, col] = cellOf(drawing, markedIndices(marks, mark)[0]);
    return `${row + 1} ${col + 1}`;
  };
  const symbol = (index: number): string =>
    marks[index] & SOURCE ? "K" : marks[index] & TARGET ? "H" : walls[index] ? "#" : ".";
  const row = (first: number): string => {
    if (problem === "1420") return Array.from({ length: cols }, (_, col) => symbol(first + col)).join("");
    const [cells, gap] = problem === "2573" ? [values, " "] : [walls, ""];
    return cells.subarray(first, first + cols).join(gap);
  };
  const head = problem === "14442" ? `${rows} ${cols} ${breaches}` : `${rows} ${cols}`;
  const ends = problem === "14923" ? [end(SOURCE), end(TARGET)] : [];
  return [head, ...ends, ...Array.from({ length: rows }, (_, place) => row(place * cols))].join("\n");
}
