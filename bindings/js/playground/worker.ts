// Solves scenes away from the page, which so stays alive. The other side is page/solver.ts.

import { initSync } from "../src/index";
import { solve } from "./jobs/solve";
import type { View } from "./jobs/view";
import type { Drawing, Scene } from "./model/scene";

/** A scene has no drawing if that is the last one's, whose answers are kept by its identity. */
export type Order = WebAssembly.Module | (Omit<Scene, "drawing"> & { drawing?: Drawing }) | "json";
export type Report = View | Blob;

let drawing: Drawing;
let json: View["json"];

const report = (message: Report): void => postMessage(message);

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if (order === "json") return report(new Blob([JSON.stringify(json), "\n"], { type: "application/json" }));
  if (!("job" in order)) return initSync(order);
  drawing = order.drawing ?? drawing;
  solve({ ...order, drawing }, (view) => {
    json = view.json;
    report({ ...view, json: json && {} });
  });
});
