// When and where a shrinking land mass falls apart.

import { toAnswer } from "./answers";
import * as read from "./arguments";
import { Call, output, run, runOn, type Argument } from "./engine";
import { Grid } from "./grid";
import { optionsOf } from "./options";
import type { Melt, MeltOptions, Moment, Piece, Values } from "./types";

const MELT = optionsOf("melt", { rows: read.count, cols: read.count, nodata: read.number });

/** The shape of the heights, and their argument. */
function readHeights(heights: unknown, options?: MeltOptions): { shape: read.Shape; args: Argument[] } {
  const args: Argument[] = [];
  const isRow = (row: unknown): row is Values => Array.isArray(row) || read.isTypedArray(row);
  if (!isRow(heights)) read.refuse("heights", "a flat array, an array of rows, or a Grid", heights);
  if (!isRow(heights[0])) {
    const { rows, cols } = options ?? {};
    if (rows === undefined || cols === undefined)
      throw new Error("a flat array of heights needs the options rows and cols");
    read.values(args, "heights", heights);
    return { shape: { rows, cols }, args };
  }
  const shape = { rows: heights.length, cols: (heights[0] as Values).length };
  const flat: unknown[] = [];
  for (let place = 0; place < shape.rows; place++) {
    const row: unknown = heights[place];
    if (!isRow(row) || row.length !== shape.cols)
      read.refuse(`heights[${place}]`, `a row of ${shape.cols} numbers`, row);
    for (const height of row) flat.push(height);
  }
  read.values(args, "heights", flat);
  return { shape, args };
}

/** The rows in the numbers of wasm/src/story.rs. */
function timeline(numbers: Float64Array): Moment[] {
  const rows: Moment[] = [];
  for (let at = 0; at < numbers.length; at += 4)
    rows.push({ time: numbers[at], pieces: numbers[at + 1] | 0, area: numbers[at + 2] | 0, largest: numbers[at + 3] | 0 });
  return rows;
}

/** Likewise, where NaN stands for null. */
function lineage(numbers: Float64Array): Piece[] {
  const rows: Piece[] = [];
  for (let at = 0; at < numbers.length; at += 8) {
    rows.push({
      id: rows.length,
      parent: isNaN(numbers[at]) ? null : numbers[at] | 0,
      born: numbers[at + 1],
      ended: isNaN(numbers[at + 2]) ? null : numbers[at + 2],
      area: numbers[at + 3] | 0,
      cell: [numbers[at + 4] | 0, numbers[at + 5] | 0],
      neck: isNaN(numbers[at + 6]) ? null : [numbers[at + 6] | 0, numbers[at + 7] | 0],
    });
  }
  return rows;
}

/**
 * Tells when and where the land falls apart, from a flat array of heights with the options `rows` and `cols`, an
 * array of rows, or what {@link Grid.read} gave.
 *
 * @example melt([[9, 2, 9]], { rule: "level" }).first_split; // 2
 */
export function melt(heights: Values | readonly Values[] | Grid, options?: MeltOptions): Melt {
  const { shape, args } = heights instanceof Grid ? { shape: heights, args: [] } : readHeights(heights, options);
  const given = read.readOptions(options, MELT(), shape);
  const sides = (["rows", "cols"] as const).map((name) => {
    if ((options?.[name] ?? shape[name]) !== shape[name])
      read.refuse(name, `${shape[name]}, as in the heights`, options?.[name]);
    return { name, value: String(shape[name]) };
  });
  const all = [...sides, ...args, ...given];
  const reply = heights instanceof Grid ? runOn(heights.map, Call.Melt, all) : run(Call.Melt, all);
  const story = toAnswer<Melt & { isSingle: boolean; moments?: Float64Array; pieces?: Float64Array }>(reply);
  Object.assign(story, { timeline: timeline(story.moments as Float64Array), lineage: lineage(story.pieces as Float64Array) });
  delete story.moments;
  delete story.pieces;
  const { loss, isSingle, rules } = story;
  const kept = [
    ...sides,
    ...given.filter(({ name }) => name === "maxMemory"),
    ...Object.entries(rules).map(([name, value]) => ({ name, value: String(value) })),
  ];
  const piecesAt = (time: number): Uint32Array => {
    // A time is rounded as the heights were.
    const asked = [...kept, { name: "loss", value: isSingle ? new Float32Array(loss) : loss }];
    read.number(asked, "time", time);
    run(Call.PiecesAt, asked);
    return output(0, Uint32Array);
  };
  return Object.defineProperty(story, "piecesAt", { value: piecesAt });
}
