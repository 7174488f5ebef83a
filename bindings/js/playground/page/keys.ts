// Turns the keys on the map into strokes.

import type { Cell } from "../../src/index";
import { onMap, type Shape } from "../model/scene";
import { between, type Painter } from "./pointers";

/** The cells that an arrow goes with Ctrl or Alt. */
const LONG_STEP = 10;

const STEPS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** `place` gives the map's shape, and the cell that the user pointed at last. */
export function listenToKeys(canvas: HTMLElement, place: () => [Shape, Cell], painter: Painter): void {
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) painter.point(onMap(...place()), true);
  });
  canvas.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const isLong = event.ctrlKey || event.altKey;
    const dots = !isLong && (event.key === " " || event.key === "Enter");
    if (event.metaKey || !(step || dots)) return;
    event.preventDefault();
    const [shape, last] = place();
    const [from, stride] = [onMap(shape, last), isLong ? LONG_STEP : 1];
    const to = step ? onMap(shape, [from[0] + stride * step[0], from[1] + stride * step[1]]) : from;
    if (dots || event.shiftKey) painter.paint(between(from, to));
    painter.point(to, true);
  });
  // A line is one stroke for as long as Shift is held.
  canvas.addEventListener("keyup", (event) => event.shiftKey || painter.endStroke());
  canvas.addEventListener("blur", () => {
    painter.endStroke();
    painter.point(undefined, false);
  });
}
