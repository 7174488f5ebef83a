// From a scene to its views.

import { latticeFault, latticeOf } from "../model/lattice";
import { rulesOf } from "../model/rules";
import type { Scene } from "../model/scene";
import { causeOf } from "../model/words";
import { cutViews } from "./cut";
import { meltView } from "./melt";
import { routeViews } from "./route";
import { withVerdict } from "./verdict";
import type { View } from "./view";

/** Calls `post` with each view. Where an extra fails, the answer before it stands. */
export function solve(chosen: Scene, post: (view: View) => void): void {
  const { scene } = rulesOf(chosen);
  const fault = latticeFault(latticeOf(scene.drawing, scene.settings));
  if (fault) return post({ headline: "No answer", detail: fault });
  let last: View | undefined;
  try {
    if (scene.job === "melt") return post(withVerdict(scene, meltView(scene)));
    const views = scene.job === "cut" ? cutViews(scene) : routeViews(scene);
    do post((last = withVerdict(scene, views.next().value)));
    while (last.pending);
  } catch (error) {
    if (!last) return post({ headline: "No answer", detail: causeOf(error) });
    post({ ...last, pending: undefined, remarks: [`${last.pending} failed. ${causeOf(error)}`] });
  }
}
