// Turns the keys on the map into strokes.

import type { Cell } from "../../src/index";
import { onMap, type Shape } from "../model/scene";
import type { Painter } from "./pointers";

const ARROWS: Record<string, Cell> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** `place` gives the map's shape, and the cell that the user pointed at last. */
export function listenToKeys(canvas: HTMLElement, place: () => [Shape, Cell], painter: Painter): void {
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) painter.point(onMap(...place()), true);
  });
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const paints = event.key === " " || event.key === "Enter";
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || paints)) return;
    event.preventDefault();
    const [shape, last] = place();
    const from = onMap(shape, last);
    const to = arrow ? onMap(shape, [from[0] + arrow[0], from[1] + arrow[1]]) : from;
    if (paints || event.shiftKey) painter.paint([from, to]);
    painter.point(to, true);
  });
  canvas.addEventListener("keyup", () => painter.endStroke());
  canvas.addEventListener("blur", () => {
    painter.endStroke();
    painter.point(undefined, false);
  });
}
