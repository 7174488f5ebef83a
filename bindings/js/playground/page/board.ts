// The map on the page: its picture, its zoom, its readout, and the strokes on it.

import type { Cell } from "../../src/index";
import type { Line } from "../jobs/view";
import { latticeOf } from "../model/lattice";
import { memo } from "../model/memo";
import { rulesOf } from "../model/rules";
import { indexOf, onMap, type Drawing, type Job } from "../model/scene";
import type { Sheet } from "../model/sheet";
import { cellInFull } from "../model/words";
import { Camera } from "./camera";
import { element, onClick, setText } from "./dom";
import { draw } from "./draw";
import { listenToKeys } from "./keys";
import { listenToPointers, type Painter } from "./pointers";
import type { Solved } from "./solver";
import { surfaceOf, type Surface } from "./surface";
import { Toolbox } from "./toolbox";

export interface Host {
  sheet(): Sheet;
  /** The drawing has changed, in a stroke that may go on. */
  painted(): void;
  strokeEnded(): void;
  /** Asks for a call of {@link Board.show}. */
  redraw(): void;
}

const ZOOM_KEYS: Record<string, number> = { "+": 2, "=": 2, "-": 0.5, "0": 0 };

const lookOf = memo(({ scene, view }: Solved) => ({
  surface: surfaceOf(scene, view),
  lattice: latticeOf(scene.drawing, rulesOf(scene).scene.settings),
}));

export class Board implements Painter {
  private readonly canvas = element<HTMLCanvasElement>("map");
  private readonly camera = new Camera();
  private readonly toolbox = new Toolbox();
  /** What the canvas has on it. */
  private shown?: { drawing: Drawing; surface: Surface };
  /** The cell that the user pointed at last, and whether they still do. */
  private cell: Cell = [0, 0];
  private pointer?: "keyboard" | "other";

  constructor(private readonly host: Host) {
    listenToPointers(element("frame"), this.camera, this);
    listenToKeys(this.canvas, () => [host.sheet().scene.drawing, this.cell], this);
    this.canvas.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (ctrlKey || metaKey || altKey) return;
      if (key in ZOOM_KEYS) this.zoom(ZOOM_KEYS[key]);
      else this.toolbox.pick(key);
    });
    onClick("zoom-in", () => this.zoom(2));
    onClick("zoom-out", () => this.zoom(0.5));
    onClick("zoom-fit", () => this.zoom(0));
    addEventListener("resize", host.redraw);
  }

  /** Gets ready for another job. */
  open(job: Job): void {
    this.toolbox.offer(job);
    this.camera.zoom(0);
    this.pointer = undefined;
  }

  /** `picked` is the line of the row that the user picked, beside which the others fade. */
  show(solved: Solved, picked?: Line): void {
    const { camera } = this;
    const [{ drawing }, { surface, lattice }] = [solved.scene, lookOf(solved)];
    const faded = solved.view.lines?.map((line) => ({ ...line, opacity: line.opacity / 3 })) ?? [];
    const view = picked ? { ...solved.view, lines: [...faded, picked] } : solved.view;
    const frame = element("frame");
    camera.arrange(lattice, frame.clientWidth, Number.parseFloat(getComputedStyle(frame).maxHeight));
    frame.style.height = `${camera.frame.height}px`;
    this.shown = { drawing, surface };
    this.cell = onMap(drawing, this.cell);
    draw(this.canvas, camera, surface, view, this.pointer === "keyboard" ? this.cell : undefined);
    element("zoom-in").disabled = !camera.canZoomIn;
    element("zoom-out").disabled = element("zoom-fit").disabled = !camera.isZoomed;
    this.readOut();
  }

  hasBrush(): boolean {
    return this.toolbox.brush !== undefined;
  }

  paint(cells: Cell[]): void {
    const sheet = this.host.sheet();
    const before = sheet.scene.drawing;
    // The map may have been replaced since the stroke's last cell.
    const inside = cells.map((cell) => onMap(before, cell));
    sheet.paint(this.toolbox.paint(before, inside));
    if (sheet.scene.drawing !== before) this.host.painted();
  }

  endStroke(): void {
    if (this.host.sheet().endStroke()) this.host.strokeEnded();
  }

  dropStroke(): void {
    if (this.host.sheet().dropStroke()) this.host.painted();
  }

  point(cell: Cell | undefined, byKeyboard: boolean): void {
    if (byKeyboard || this.pointer === "keyboard") this.host.redraw();
    this.pointer = cell && (byKeyboard ? "keyboard" : "other");
    this.cell = cell ?? this.cell;
    if (byKeyboard) this.camera.reveal(this.cell);
    this.readOut();
  }

  cameraMoved(): void {
    this.host.redraw();
  }

  private zoom(factor: number): void {
    this.camera.zoom(factor);
    if (this.pointer === "keyboard") this.camera.reveal(this.cell);
    this.host.redraw();
  }

  private readOut(): void {
    if (!this.shown || !this.pointer) return setText("cell", "");
    const { drawing, surface } = this.shown;
    const cell = onMap(drawing, this.cell);
    setText("cell", `${cellInFull(drawing, cell)}: ${surface.describe(indexOf(drawing, cell))}`);
  }
}
