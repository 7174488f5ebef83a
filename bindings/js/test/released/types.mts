// A program written against the types of release 0.1.0, which names every one of them. Never edit it.

import { Grid, init, initSync, melt } from "gridcleave";
import type * as Types from "gridcleave";

export async function load(bytes: Uint8Array): Promise<void> {
  initSync(bytes);
  await init();
  await init("gridcleave.wasm");
  await init({ href: "gridcleave.wasm" });
}

const cell: Types.Cell = [0, 0];
const array: Types.TypedArray = new Int16Array(4);
const values: Types.Values = [1, 2, 3, 4];
const mask: Types.Mask = [true, false, false, false];
const region: Types.Region = [cell, mask, array, "top"];
const connectivity: Types.Connectivity = "8-strict";
const format: Types.Format = "numbers";
const limits: Types.Limits = { maxMemory: "64M" };
const map: Types.MapOptions = { walls: region, solid: region, nodata: 0, connectivity, diagonal: 1, charge: "mean" };
const gridOptions: Types.GridOptions = { ...map, rows: 2, cols: 2, costs: values };
const readOptions: Types.ReadOptions = { ...map, format, costs: "unit" };
const grid = new Grid(gridOptions);
export const facts: [number, number, string[], Uint8Array] = [grid.rows, grid.cols, grid.warnings, grid.mask(region)];

const fieldOptions: Types.FieldOptions = { breaches: "any", ...limits };
export const field: Float64Array = grid.field(region, fieldOptions);

const routeOptions: Types.RouteOptions = { breaches: "fewest", tradeoff: false, ...limits };

export function route(): [number | null, Types.Cell[], Types.Tradeoff[] | undefined] {
  const answer = grid.route(cell, region, { breaches: 1, tradeoff: true });
  if (answer.status === "found") {
    const found: Types.FoundRoute = answer;
    return [found.cost + found.steps + found.length, [...found.path, ...found.breached], found.tradeoff];
  }
  const none: Types.NoRoute = answer;
  return [none.cost ?? none.breaches_needed ?? none.breachesNeeded, [], none.tradeoff];
}

export function needed(): number | null {
  const answer: Types.Route = grid.route(null, undefined, routeOptions);
  return answer.status === "found" ? 0 : answer.breaches_needed;
}

export function cut(): [number, Types.Cell[]] {
  const options: Types.CutOptions = { noBuild: region, nearest: "source", proof: true, chokepoints: true, ...limits };
  const answer: Types.Cut = grid.cut(region, "outside", options);
  if (answer.status === "impossible") {
    const none: Types.NoCut = answer;
    return [0, [...none.cells, ...none.leak]];
  }
  const found: Types.FoundCut = answer;
  const amount = found.proof?.[0].amount ?? 0;
  return [found.cost + found.inside + found.insideMask[0] + amount, found.chokepoints ?? found.cells];
}

const rule: Types.MeltRule = "flood";
const meltOptions: Types.MeltOptions = { rule, connectivity, start: 0, minSize: 1, nodata: 0, ...limits };
const story: Types.Melt = melt(values, { ...meltOptions, rows: 2, cols: 2, sea: region, source: cell, target: cell });
export const stories: Types.MeltStory[] = [story, melt([values, array]), melt(Grid.read("1 2", readOptions))];
export const answer: Types.Answer = story;
export const moment: Types.Moment = story.timeline[0];
export const piece: Types.Piece = story.lineage[0];
export const arrays: [Float64Array, Uint32Array] = [story.loss, story.piecesAt(1)];
export const times: (number | null | undefined)[] = [story.first_split, story.firstSplit, story.parted];
export const parting: [Types.Cell | null | undefined, string | null | undefined] = [story.neck, story.cause];
