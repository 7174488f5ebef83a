// Turns the mouse, a pen and fingers on the map into strokes, pans and zooms.

import type { Cell } from "../../src/index";
import type { Camera, Point } from "./camera";

/** What the user's hands on the map can do. */
export interface Painter {
  /** Whether a brush is in hand. If none is, a drag pans. */
  hasBrush(): boolean;
  /** Starts a stroke, or goes on with it. */
  paint(cells: Cell[]): void;
  endStroke(): void;
  dropStroke(): void;
  /** The user points at this cell, by pointer or by keyboard; or at none. */
  point(cell: Cell | undefined, byKeyboard: boolean): void;
  cameraMoved(): void;
}

/** A finger paints only once it lifts or has moved this many pixels, as a second one may be on its way. */
const SLOP = 8;
/** A finger that a second one joins before it has moved this far was starting a pinch, and its stroke is dropped. */
const PINCH_SLOP = 40;

const MIDDLE_BUTTON = 1;

const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);
const middle = (one: Point, other: Point): Point => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });

/** The cells from `from` to `to`, by side steps, so that a quick stroke leaves a wall with no gap. */
export function between(from: Cell, to: Cell): Cell[] {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(across);
  return Array.from({ length: steps + 1 }, (_, step): Cell => {
    const rows = step && Math.round((step * Math.abs(down)) / steps);
    return [from[0] + Math.sign(down) * rows, from[1] + Math.sign(across) * (step - rows)];
  });
}

class Gestures {
  /** The pointers that are down. Without a stroke, they move the camera. */
  private readonly down = new Map<number, Point>();
  private stroke?: { last: Cell; travel: number; isWaiting: boolean };

  constructor(
    private readonly camera: Camera,
    private readonly painter: Painter,
  ) {}

  press({ pointerId, pointerType, button }: PointerEvent, at: Point): void {
    const { camera, painter } = this;
    this.down.set(pointerId, at);
    if (this.down.size > 1) {
      if (this.stroke && this.stroke.travel < PINCH_SLOP) painter.dropStroke();
      painter.endStroke();
      this.stroke = undefined;
      return;
    }
    if (!camera.covers(at)) return;
    painter.point(camera.cellAt(at), false);
    if (button === MIDDLE_BUTTON || !painter.hasBrush()) return;
    this.stroke = { last: camera.cellAt(at), travel: 0, isWaiting: pointerType === "touch" };
    if (!this.stroke.isWaiting) painter.paint([this.stroke.last]);
  }

  move({ pointerId }: PointerEvent, at: Point): void {
    const { camera, painter, stroke } = this;
    const before = this.down.get(pointerId);
    if (!before) return painter.point(camera.covers(at) ? camera.cellAt(at) : undefined, false);
    this.down.set(pointerId, at);
    if (!stroke) return this.steer(pointerId, before, at);
    stroke.travel += distance(before, at);
    stroke.isWaiting &&= stroke.travel < SLOP;
    if (stroke.isWaiting) return;
    const cell = camera.cellAt(at);
    painter.paint(between(stroke.last, cell));
    painter.point(cell, false);
    stroke.last = cell;
  }

  lift({ pointerId, type }: PointerEvent): void {
    if (!this.down.delete(pointerId) || !this.stroke) return;
    if (this.stroke.isWaiting && type === "pointerup") this.painter.paint([this.stroke.last]);
    this.painter.endStroke();
    this.stroke = undefined;
  }

  private steer(pointerId: number, before: Point, at: Point): void {
    const other = [...this.down].find(([id]) => id !== pointerId)?.[1];
    const [from, to] = other ? [middle(before, other), middle(at, other)] : [before, at];
    if (other) this.camera.zoom(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), from);
    this.camera.pan(to.x - from.x, to.y - from.y);
    this.painter.cameraMoved();
  }
}

export function listenToPointers(frame: HTMLElement, camera: Camera, painter: Painter): void {
  const gestures = new Gestures(camera, painter);
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  frame.addEventListener("pointerdown", (event) => {
    if (event.button > MIDDLE_BUTTON) return;
    // The middle button would start the browser's own scrolling, or paste.
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
    frame.setPointerCapture(event.pointerId);
    gestures.press(event, pointOf(event));
  });
  frame.addEventListener("pointermove", (event) => {
    // A slow frame merges the moves that it missed into one, which would cut the stroke's corners.
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length > 0 ? moves : [event]) gestures.move(event, pointOf(move));
  });
  frame.addEventListener("pointerup", (event) => gestures.lift(event));
  frame.addEventListener("pointercancel", (event) => gestures.lift(event));
  frame.addEventListener("pointerleave", (event) => {
    // A finger leaves as it lifts, which is when its cell can first be read.
    if (event.pointerType === "mouse") painter.point(undefined, false);
  });

  const turnWheel = (event: WheelEvent): void => {
    // A pinch on a trackpad comes as the wheel with Ctrl. Over a map that is shown whole, the wheel alone is the page's.
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && !camera.isZoomed) return;
    event.preventDefault();
    if (zooms) camera.zoom(2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), pointOf(event));
    else camera.pan(-event.deltaX, -event.deltaY);
    painter.cameraMoved();
  };
  frame.addEventListener("wheel", turnWheel, { passive: false });
}
