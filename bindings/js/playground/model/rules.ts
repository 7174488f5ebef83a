// Which settings count. Some rule out others, whose controls are then shut, so the library never has to refuse a pair.

import type { Scene } from "./scene";
import { DEFAULTS, type SettingName, type Settings } from "./settings";

export interface Rules {
  /** The scene, in which each setting that does not count is off, or has its default. */
  scene: Scene;
  /** The settings that do not count, each with the reason. */
  unavailable: Partial<Record<SettingName, string>>;
}

/** When it holds, the settings that it rules out, and why. A setting that is ruled out rules out no later one. */
type Exclusion = [holds: (settings: Settings, scene: Scene) => boolean, names: SettingName[], reason: string];

const EXCLUSIONS: Record<Scene["job"], Exclusion[]> = {
  route: [
    [({ connectivity }) => connectivity === "hex", ["anyAngle", "size"], "Among hexagons, a mover steps by one cell."],
    [({ wrap }) => wrap !== "none", ["size"], "Only a mover of one cell crosses a joined edge."],
    [
      ({ anyAngle }) => anyAngle,
      ["connectivity", "size", "breaches", "span"],
      "At any angle, the mover is a point, and breaks no walls.",
    ],
    [({ size }) => size > 1, ["breaches", "span"], "A mover of more than one cell breaks no walls."],
    [(_, { drawing }) => drawing.walls.some((hardness) => hardness > 1), ["span"], "Hard walls break one by one."],
  ],
  cut: [
    [(_, { drawing }) => drawing.origin === "room", ["wrap"], ""],
    [
      ({ connectivity, wrap }) => connectivity === "hex" || wrap !== "none",
      ["price"],
      "A line needs square cells, and no joined edge.",
    ],
    [({ price }) => price === "length", ["connectivity"], "A line stops every mover."],
    [
      ({ price }) => price === "length",
      ["proof", "chokepoints", "tradeoff"],
      "Proof, Chokepoints and More room go with blocked cells, not with a line.",
    ],
    [({ tradeoff }) => !tradeoff, ["reward", "budget"], ""],
    [({ tradeoff }) => tradeoff, ["proof"], "A proof shows only that a cut is the cheapest, not the roomiest."],
    [({ reward }) => reward > 0, ["nearest", "budget"], "The reward decides where the cut lies."],
    [({ budget }) => budget > 0, ["nearest"], ""],
  ],
  melt: [],
};

export function rulesOf(scene: Scene): Rules {
  const settings = { ...scene.settings };
  const unavailable: Rules["unavailable"] = {};
  for (const [holds, names, reason] of EXCLUSIONS[scene.job]) {
    for (const name of holds(settings, scene) ? names : []) {
      unavailable[name] ??= reason;
      Object.assign(settings, { [name]: DEFAULTS[name] === true ? false : DEFAULTS[name] });
    }
  }
  return { scene: { ...scene, settings }, unavailable };
}
