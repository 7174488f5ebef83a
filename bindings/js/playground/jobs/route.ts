// The route of a scene, and its trade-off.

import { Grid, type FoundRoute, type PartialRoute, type RouteOptions } from "../../src/index";
import { memo } from "../model/memo";
import { PALETTE } from "../model/palette";
import { cellOf, isBuried, marked, markedIndices, SOURCE, TARGET, type Drawing, type Scene } from "../model/scene";
import type { Settings } from "../model/settings";
import { counted, shown } from "../model/words";
import { answerLine, cellList, rowsOf, type View, type Views } from "./view";

/** The slider reaches at least the greatest K of problem 14442, and on to the last breach that saves anything. */
const LEAST_REACH = 10;

const breachesOf = (count: number): string => counted(count, "breach", "breaches");

/** Where a mover stands at one end of its route. */
interface End {
  /** Its top left cell is one of these. */
  mask?: Uint8Array;
  hasRoom: boolean;
  /** Whether a large mover only covers the mark, as it has no room with its top left cell there. */
  isShifted?: boolean;
}

function endOf(grid: Grid, drawing: Drawing, mark: number, size: number): End {
  if (size === 1) return { mask: marked(drawing.marks, mark), hasRoom: true };
  const cells = markedIndices(drawing.marks, mark).map((index) => cellOf(drawing, index));
  const standing = (reach: number): End => {
    const mask = grid.mask(
      cells.map(([row, col]) => `${Math.max(0, row - reach)},${Math.max(0, col - reach)}:${row},${col}`),
    );
    const places = markedIndices(mask, 1).map((index) => cellOf(drawing, index));
    const hasRoom = grid.routes(places.map((cell) => [cell, cell])).some(({ status }) => status !== "error");
    return { mask, hasRoom, isShifted: reach > 0 };
  };
  const exact = standing(0);
  if (exact.hasRoom || size > Math.min(drawing.rows, drawing.cols)) return exact;
  const covering = standing(size - 1);
  return covering.hasRoom ? covering : exact;
}

const mapOf = memo(
  (
    drawing: Drawing,
    connectivity: Settings["connectivity"],
    wrap: Settings["wrap"],
    anyAngle: boolean,
    size: number,
  ) => {
    const { rows, cols, walls, values } = drawing;
    const isHard = size === 1 && !anyAngle && walls.some((hardness) => hardness > 1);
    const grid = new Grid({
      rows,
      cols,
      walls,
      costs: values,
      ...(anyAngle ? { anyAngle } : { connectivity }),
      ...(wrap !== "none" && { wrap }),
      ...(isHard && { hardness: walls.map((wall) => wall || 1) }),
      ...(size > 1 && { size }),
    });
    return { grid, source: endOf(grid, drawing, SOURCE, size), target: endOf(grid, drawing, TARGET, size) };
  },
);

const budget = (breaches: number | "any", span: number): RouteOptions => ({ breaches, ...(span > 1 && { span }) });

const tradeoffOf = memo(({ grid, source, target }: ReturnType<typeof mapOf>, span: number) => {
  return grid.route(source.mask, target.mask, { ...budget("any", span), tradeoff: true }).tradeoff ?? [];
});

function pathView({ drawing, settings }: Scene, route: FoundRoute | PartialRoute): Partial<View> {
  const { path, breached, line } = route;
  // A large mover's position is its top left cell, and its middle is what passes through a gap.
  const shift = (settings.size - 1) / 2;
  const middle = answerLine(line ?? path.map(([row, col]) => [row + shift, col + shift]));
  return {
    lines: shift ? [{ ...middle, width: settings.size * 0.9, opacity: 0.2 }, middle] : [middle],
    crosses: breached,
    legend: [
      { shape: "line", colour: PALETTE.answer, meaning: shift ? "route of the mover's middle" : "route" },
      ...(breached.length > 0 ? [{ shape: "cross", colour: PALETTE.answer, meaning: "broken wall" } as const] : []),
    ],
    list: cellList(
      drawing,
      line ? "The line's turns" : shift ? "The mover's top left cell" : "The route",
      line ?? path,
    ),
    json: route,
  };
}

function effort({ steps, length, breached, breaches }: FoundRoute | PartialRoute, { anyAngle }: Settings): string {
  if (anyAngle) return `is a line of length ${shown(length)}`;
  const budgeted = breaches ? `, for ${breachesOf(breaches)}` : "";
  return `takes ${counted(steps, "step")} and breaks ${counted(breached.length, "wall")}${budgeted}`;
}

function answerView(scene: Scene, { grid, source, target }: ReturnType<typeof mapOf>, mayBreach: boolean): View {
  const { settings } = scene;
  const options = mayBreach ? budget(settings.breaches, settings.span) : { breachesNeeded: false };
  const whole = grid.route(source.mask, target.mask, options);
  if (whole.status === "found") {
    const shifted = [source.isShifted && "S", target.isShifted && "T"].filter(Boolean).join(" and ");
    const fit = shifted && ` The mover covers ${shifted}, where its top left cell has no room.`;
    const detail = `The cheapest way ${effort(whole, settings)}.${fit}`;
    return { headline: `Cost ${shown(whole.cost)}`, detail, ...pathView(scene, whole) };
  }

  const needed = whole.breaches_needed;
  const cure = needed === null ? "No breach would help." : `It takes ${breachesOf(needed)}.`;
  const why = mayBreach ? cure : settings.size > 1 ? "No way is wide enough." : "Walls close every way.";
  const slider = { max: Math.max(LEAST_REACH, needed ?? 0), step: 1 };
  const partial = settings.closest ? grid.route(source.mask, target.mask, { ...options, closest: true }) : whole;
  if (partial.status === "unreachable") return { headline: "No route", detail: why, slider, json: partial };
  const detail = `${why} Getting closest ${effort(partial, settings)}.`;
  return { headline: `Part of the way, cost ${shown(partial.cost)}`, detail, slider, ...pathView(scene, partial) };
}

export function* routeViews(scene: Scene): Views {
  const { drawing, settings } = scene;
  const start = marked(drawing.marks, SOURCE);
  if (!start || !marked(drawing.marks, TARGET))
    return { headline: "No ends yet", detail: "Paint a source and a target." };
  if (isBuried(drawing, start))
    return { headline: "No start", detail: "The source is on a wall. Move it, or erase the wall." };
  const map = mapOf(drawing, settings.connectivity, settings.wrap, settings.anyAngle, settings.size);
  const cramped = (end: string): string => `The mover has no room at the ${end}. Move that, or make the mover smaller.`;
  if (!map.source.hasRoom) return { headline: "No start", detail: cramped("source") };
  if (!map.target.hasRoom && !settings.closest) return { headline: "No route", detail: cramped("target") };

  const mayBreach = settings.size === 1 && !settings.anyAngle;
  const view = answerView(scene, map, mayBreach);
  if (!mayBreach) return view;
  yield { ...view, pending: "Listing what each breach buys" };
  const tradeoff = tradeoffOf(map, settings.span);
  const current = tradeoff.filter((step) => step.breaches <= settings.breaches).pop();
  return {
    ...view,
    slider: { max: Math.max(LEAST_REACH, tradeoff.at(-1)?.breaches ?? 0), step: 1 },
    rows: rowsOf("What each breach buys", tradeoff, (step) => ({
      name: breachesOf(step.breaches),
      value: `cost ${shown(step.cost)}`,
      size: step.cost,
      current: step === current,
      settings: { breaches: step.breaches },
    })),
  };
}
