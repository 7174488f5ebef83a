// Turns the pointer and the keys on the map into strokes.

import type { Cell } from "../src/index";

export interface Painter {
  shape(): { rows: number; cols: number };
  /** A stroke begins. */
  begin(): void;
  paint(cells: Cell[]): void;
  /** The user points at this cell, by pointer or by keyboard; or at none. */
  point(cell: Cell | undefined, byKeyboard: boolean): void;
}

const ARROWS: Record<string, Cell> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The cells after `from` up to `to`, by side steps, so that a quick stroke leaves a wall with no gap. */
function between(from: Cell, to: Cell): Cell[] {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(across);
  return Array.from({ length: steps }, (_, step): Cell => {
    const rows = Math.round(((step + 1) * Math.abs(down)) / steps);
    return [from[0] + Math.sign(down) * rows, from[1] + Math.sign(across) * (step + 1 - rows)];
  });
}

export function listenForStrokes(canvas: HTMLCanvasElement, painter: Painter): void {
  let stroke: Cell | undefined;
  let cursor: Cell = [0, 0];

  const onMap = ([row, col]: Cell): Cell => {
    const { rows, cols } = painter.shape();
    return [Math.max(0, Math.min(rows - 1, row)), Math.max(0, Math.min(cols - 1, col))];
  };
  const under = (event: PointerEvent): Cell => {
    const { rows, cols } = painter.shape();
    const { top, left, width, height } = canvas.getBoundingClientRect();
    return onMap([
      Math.floor(((event.clientY - top) / height) * rows),
      Math.floor(((event.clientX - left) / width) * cols),
    ]);
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    cursor = stroke = under(event);
    painter.begin();
    painter.paint([stroke]);
    painter.point(stroke, false);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const cell = under(event);
    if (stroke) {
      painter.paint(between(stroke, cell));
      stroke = cell;
    }
    painter.point(cell, false);
  });
  for (const end of ["pointerup", "pointercancel"]) canvas.addEventListener(end, () => (stroke = undefined));
  for (const end of ["pointerleave", "blur"]) canvas.addEventListener(end, () => painter.point(undefined, false));

  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) painter.point((cursor = onMap(cursor)), true);
  });
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || event.key === " " || event.key === "Enter"))
      return;
    event.preventDefault();
    const from = onMap(cursor);
    cursor = arrow ? onMap([from[0] + arrow[0], from[1] + arrow[1]]) : from;
    if (!arrow || event.shiftKey) {
      if (!event.repeat) painter.begin();
      painter.paint([from, cursor]);
    }
    painter.point(cursor, true);
  });
}
