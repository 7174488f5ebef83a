// The route of a scene, and its trade-off.

import { Grid } from "../src/index";
import { PALETTE } from "./palette";
import { marked, SOURCE, TARGET, WALL, type Scene } from "./scene";
import { counted, plainView, shown, type View } from "./view";

/** The slider's reach. A search over every budget would be slow on a large pasted maze. */
const MOST_BREACHES = 8;

export function routeView(scene: Scene): View {
  const [source, target] = [marked(scene, SOURCE), marked(scene, TARGET)];
  if (!source || !target) return plainView(scene, "No ends yet", "Paint a source and a target.");
  const { rows, cols, connectivity, breaches } = scene;
  const grid = new Grid({ rows, cols, connectivity, walls: marked(scene, WALL), costs: scene.values });
  const route = grid.route(source, target, { breaches });
  const needed = route.status === "unreachable" ? route.breaches_needed : null;
  const max = Math.max(MOST_BREACHES, breaches, needed ?? 0);
  const tradeoff = grid.route(source, target, { breaches: max, tradeoff: true }).tradeoff ?? [];
  const current = tradeoff.filter((step) => step.breaches <= breaches).pop();
  const controls: Partial<View> = {
    slider: { max, step: 1 },
    rowsTitle: tradeoff.length > 0 ? "What each breach buys" : "",
    rows: tradeoff.map((step) => ({
      name: counted(step.breaches, "breach", "breaches"),
      value: `cost ${shown(step.cost)}`,
      size: step.cost,
      current: step === current,
      choose: () => void (scene.breaches = step.breaches),
    })),
  };
  if (route.status === "unreachable") {
    const cure = needed === null ? "No breach would help." : `It takes ${counted(needed, "breach", "breaches")}.`;
    return { ...plainView(scene, "No route", cure), ...controls };
  }
  const detail = `The cheapest way takes ${counted(route.steps, "step")} and breaks ${counted(route.breached.length, "wall")}.`;
  return {
    ...plainView(scene, `Cost ${shown(route.cost)}`, detail),
    ...controls,
    lines: [{ path: route.path, colour: PALETTE.answer, width: 0.24, opacity: 1 }],
    crosses: route.breached,
  };
}
