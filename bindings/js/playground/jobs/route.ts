// The route of a scene, and its trade-off.

import { Grid, type FoundRoute, type PartialRoute, type RouteOptions } from "../../src/index";
import { memo } from "../model/memo";
import { PALETTE } from "../model/palette";
import { cellOf, marked, markedIndices, SOURCE, TARGET, type Drawing, type Scene } from "../model/scene";
import type { Settings } from "../model/settings";
import { counted, shown } from "../model/words";
import { answerLine, cellList, groundSurface, isBuried } from "./surface";
import { rowsOf, type View } from "./view";

/** The slider's reach, unless a wall is harder. A search over every budget would be slow on a large pasted maze. */
const MOST_BREACHES = 8;

const TOO_LARGE = "A mover of more than one cell breaks no walls.";

const breachesOf = (count: number): string => counted(count, "breach", "breaches");

const mapOf = memo((drawing: Drawing, connectivity: Settings["connectivity"], size: number) => {
  const { rows, cols, walls, values, marks } = drawing;
  const hardest = walls.reduce((most, hardness) => Math.max(most, hardness), 1);
  const hardness = hardest > 1 && size === 1 ? walls.map((wall) => wall || 1) : undefined;
  const grid = new Grid({ rows, cols, connectivity, walls, costs: values, hardness, ...(size > 1 && { size }) });
  return { grid, hardest, source: marked(marks, SOURCE), target: marked(marks, TARGET) };
});

const budget = (breaches: number, span: number): RouteOptions => ({ breaches, ...(span > 1 && { span }) });

const tradeoffOf = memo(({ grid, source, target }: ReturnType<typeof mapOf>, breaches: number, span: number) => {
  return grid.route(source, target, { ...budget(breaches, span), tradeoff: true }).tradeoff ?? [];
});

function hasRoom(grid: Grid, drawing: Drawing): boolean {
  const starts = markedIndices(drawing.marks, SOURCE).map((index) => cellOf(drawing, index));
  return grid.routes(starts.map((cell) => [cell, cell])).some(({ status }) => status !== "error");
}

function pathView({ drawing, settings }: Scene, route: FoundRoute | PartialRoute): Partial<View> {
  const { path, breached } = route;
  // A large mover's position is its top left cell, and its middle is what passes through a gap.
  const shift = (settings.size - 1) / 2;
  const middle = answerLine(path.map(([row, col]) => [row + shift, col + shift]));
  return {
    lines: shift ? [{ ...middle, width: settings.size * 0.9, opacity: 0.2 }, middle] : [middle],
    crosses: breached,
    legend: [
      { shape: "line", colour: PALETTE.answer, meaning: shift ? "route; S and T place its top left cell" : "route" },
      ...(breached.length > 0 ? [{ shape: "cross", colour: PALETTE.answer, meaning: "broken wall" } as const] : []),
    ],
    list: cellList(drawing, "The route", path),
  };
}

function effort({ steps, breached, breaches }: FoundRoute | PartialRoute): string {
  const budgeted = breaches ? `, for ${breachesOf(breaches)}` : "";
  return `takes ${counted(steps, "step")} and breaks ${counted(breached.length, "wall")}${budgeted}`;
}

/** The slider, and the list of what each of its steps buys. */
function budgetView(map: ReturnType<typeof mapOf>, { breaches, span }: Settings, needed: number): Partial<View> {
  const max = Math.max(MOST_BREACHES, map.hardest, breaches, needed);
  const tradeoff = tradeoffOf(map, max, span);
  const current = tradeoff.filter((step) => step.breaches <= breaches).pop();
  return {
    slider: { max, step: 1 },
    rows: rowsOf("What each breach buys", tradeoff, (step) => ({
      name: breachesOf(step.breaches),
      value: `cost ${shown(step.cost)}`,
      size: step.cost,
      current: step === current,
      choose: () => ({ breaches: step.breaches }),
    })),
  };
}

export function routeView(scene: Scene): View {
  const { drawing, settings } = scene;
  const say = (headline: string, detail: string): View => ({ ...groundSurface(drawing), headline, detail });
  const map = mapOf(drawing, settings.connectivity, settings.size);
  const { grid, source, target } = map;
  if (!source || !target) return say("No ends yet", "Paint a source and a target.");
  if (isBuried(drawing, source)) return say("No start", "The source is on a wall. Move it, or erase the wall.");

  const isLarge = settings.size > 1;
  if (isLarge && !hasRoom(grid, drawing))
    return say("No start", "The mover has no room at the source, which is its top left cell. Move the source.");
  const options = isLarge ? {} : budget(settings.breaches, settings.span);
  const whole = grid.route(source, target, options);
  const needed = whole.status === "unreachable" ? whole.breaches_needed : null;
  const controls = isLarge
    ? { unavailable: { breaches: TOO_LARGE, span: TOO_LARGE } }
    : budgetView(map, settings, needed ?? 0);
  if (whole.status === "found") {
    const words = say(`Cost ${shown(whole.cost)}`, `The cheapest way ${effort(whole)}.`);
    return { ...words, ...controls, ...pathView(scene, whole), json: whole };
  }

  const cure = needed === null ? "No breach would help." : `It takes ${breachesOf(needed)}.`;
  const why = isLarge ? "No way is wide enough." : cure;
  const partial = settings.closest ? grid.route(source, target, { ...options, closest: true }) : whole;
  if (partial.status === "unreachable") return { ...say("No route", why), ...controls, json: partial };
  const words = say(`Part of the way, cost ${shown(partial.cost)}`, `${why} Getting closest ${effort(partial)}.`);
  return { ...words, ...controls, ...pathView(scene, partial), json: partial };
}
