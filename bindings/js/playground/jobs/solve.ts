// From a scene to its view.

import type { Scene } from "../model/scene";
import { messageOf } from "../model/words";
import { cutView } from "./cut";
import { meltView } from "./melt";
import { routeView } from "./route";
import { groundSurface, markedSurface } from "./surface";
import type { View } from "./view";

const VIEWS = { route: routeView, cut: cutView, melt: meltView };

/** Where the library refuses the question, the view has the bare drawing and the library's reason. */
export function solve(scene: Scene): View {
  try {
    return VIEWS[scene.job](scene);
  } catch (error) {
    const surface = scene.job === "cut" ? markedSurface(scene.drawing) : groundSurface(scene.drawing);
    return { ...surface, headline: "No answer", detail: messageOf(error) };
  }
}
