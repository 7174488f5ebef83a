// Draws a view on the canvas, as the camera sees it.

import type { Cell } from "../../src/index";
import type { Line, View } from "../jobs/view";
import { unrolled } from "../model/lattice";
import { memo } from "../model/memo";
import { blue, css, green, PALETTE, red, type Colour } from "../model/palette";
import { onMap } from "../model/scene";
import { HEX_RADIUS, type Camera } from "./camera";
import { make } from "./dom";
import type { Surface } from "./surface";

/** Cells narrower than these, in CSS pixels, get no grid lines and no labels. */
const ROOM_FOR_LINES = 7;
const ROOM_FOR_LABELS = 17;
/** More crosses than this on show become dots, which leave the map to be seen. */
const MOST_CROSSES = 150;

const GRID_LINE = "rgb(110 118 130 / 0.16)";

type Pen = CanvasRenderingContext2D;

function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** A pixel for each cell. It is kept while the camera moves. */
const pictureOf = memo((surface: Surface, rows: number, cols: number) => {
  const image = new ImageData(cols, rows);
  const { data } = image;
  for (let index = 0; index < rows * cols; index++) {
    const colour = surface.colour(index);
    data[4 * index] = red(colour);
    data[4 * index + 1] = green(colour);
    data[4 * index + 2] = blue(colour);
    data[4 * index + 3] = 255;
  }
  const picture = Object.assign(make("canvas"), { width: cols, height: rows });
  penOf(picture).putImageData(image, 0, 0);
  return picture;
});

const isDark = (colour: Colour): boolean => red(colour) + 2 * green(colour) + blue(colour) < 480;

/** One pass over the canvas, whose pen counts in the frame's pixels. */
class Sketch {
  private readonly side: number;
  /** The corners of what is on show. */
  private readonly first: Cell;
  private readonly last: Cell;

  constructor(
    private readonly pen: Pen,
    private readonly camera: Camera,
  ) {
    this.side = camera.side;
    const [first, last] = [0, Infinity].map((far) => camera.cellAt({ x: far, y: far }));
    // Hexagons reach into the rows and columns beside theirs.
    this.first = onMap(camera.lattice, [first[0] - 1, first[1] - 1]);
    this.last = onMap(camera.lattice, [last[0] + 1, last[1] + 1]);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  cells(surface: Surface): void {
    const { pen, side, camera } = this;
    pen.imageSmoothingEnabled = side * devicePixelRatio < 1;
    if (camera.lattice.isHex) this.hexagons(surface);
    else this.grid(surface);
    if (side < ROOM_FOR_LABELS) return;
    this.forEachCell((cell, index) => {
      const [label, colour] = [surface.label(index), surface.colour(index)];
      if (label) this.write(label, cell, side * 0.4, css(isDark(colour) ? PALETTE.free : PALETTE.solid, 0.7));
    });
  }

  /** Dashes along the joined edges. */
  seams(): void {
    const { pen, camera } = this;
    const { joinsRows, joinsCols } = camera.lattice;
    const { x, y } = camera.corner;
    const { width, height } = camera.size;
    pen.beginPath();
    for (const share of [0, 1]) {
      if (joinsCols) this.segment(x + share * width, y, 0, height);
      if (joinsRows) this.segment(x, y + share * height, width, 0);
    }
    pen.setLineDash([4, 10]);
    this.stroke(css(PALETTE.seam), 5);
    pen.setLineDash([]);
  }

  /** A line that crosses a joined edge is drawn whole from each side, and the canvas cuts it off. */
  line({ path, colour, width, leastWidth, opacity }: Line): void {
    const { lattice } = this.camera;
    const points = unrolled(lattice, path);
    const shifts = (axis: 0 | 1, period: number, isJoined: boolean): Set<number> =>
      new Set(isJoined ? points.map((point) => Math.floor((point[axis] + 0.5) / period) * period) : [0]);
    this.pen.beginPath();
    for (const down of shifts(0, lattice.rows, lattice.joinsRows)) {
      for (const across of shifts(1, lattice.cols, lattice.joinsCols)) {
        points.forEach(([row, col], place) => {
          const { x, y } = this.camera.centreOf([row - down, col - across]);
          this.pen[place === 0 ? "moveTo" : "lineTo"](x, y);
        });
      }
    }
    this.stroke(css(colour, opacity), Math.max(this.side * width, leastWidth));
  }

  /** A white edge parts them from whatever lies below. */
  blocks(cells: Cell[]): void {
    const size = Math.max(this.side * 0.9, 3.5);
    const shown = this.onShow(cells);
    this.squares(shown, size + 2, "white");
    this.squares(shown, size, css(PALETTE.answer));
  }

  rings(cells: Cell[], colour: Colour): void {
    const size = Math.max(this.side * 0.62, cells.length > 2 ? 5 : 16);
    for (const cell of this.onShow(cells)) {
      this.outline(cell, size, 0.5);
      this.stroke("white", size / 7 + 2);
      this.stroke(css(colour), size / 7 + 0.5);
    }
  }

  crosses(cells: Cell[]): void {
    const shown = this.onShow(cells);
    if (shown.length > MOST_CROSSES) this.squares(shown, Math.max(this.side * 0.6, 2), css(PALETTE.answer));
    else for (const cell of shown) this.badge(cell, "×", PALETTE.answer);
  }

  badge(cell: Cell, letter: string, colour: Colour): void {
    if (this.onShow([cell]).length === 0) return;
    const size = Math.max(this.side * 0.9, 13);
    this.outline(cell, size, 0.5);
    this.fill(css(colour));
    this.stroke("white", size / 14);
    this.write(letter, cell, size * 0.62, "white");
  }

  cursor(cell: Cell): void {
    this.outline(cell, Math.max(this.side, 8), 0.1);
    this.stroke("white", 5);
    this.stroke("black", 2);
  }

  private grid(surface: Surface): void {
    const { pen, side, first, last } = this;
    const [{ x, y }, { rows, cols }] = [this.camera.corner, this.camera.lattice];
    pen.drawImage(pictureOf(surface, rows, cols), x, y, cols * side, rows * side);
    if (side < ROOM_FOR_LINES) return;
    pen.fillStyle = GRID_LINE;
    for (let row = first[0] + 1; row <= last[0]; row++) pen.fillRect(x, y + row * side - 0.5, cols * side, 1);
    for (let col = first[1] + 1; col <= last[1]; col++) pen.fillRect(x + col * side - 0.5, y, 1, rows * side);
  }

  /** Small ones are drawn as bricks, a row at a time. */
  private hexagons(surface: Surface): void {
    const { pen, side, camera } = this;
    const { rows, cols } = camera.lattice;
    for (let row = this.first[0]; side < ROOM_FOR_LINES && row <= this.last[0]; row++) {
      const { x, y } = camera.centreOf([row, 0]);
      const [top, height] = [y - camera.pitch / 2, camera.pitch + 1];
      pen.drawImage(pictureOf(surface, rows, cols), 0, row, cols, 1, x - side / 2, top, cols * side, height);
    }
    if (side < ROOM_FOR_LINES) return;
    this.forEachCell((cell, index) => {
      const { x, y } = camera.centreOf(cell);
      pen.beginPath();
      for (let corner = 0; corner <= 6; corner++) {
        const angle = (corner * Math.PI) / 3;
        pen.lineTo(x + side * HEX_RADIUS * Math.sin(angle), y + side * HEX_RADIUS * Math.cos(angle));
      }
      this.fill(css(surface.colour(index)));
      this.stroke(GRID_LINE, 1);
    });
  }

  private forEachCell(visit: (cell: Cell, index: number) => void): void {
    const { first, last } = this;
    for (let row = first[0]; row <= last[0]; row++)
      for (let col = first[1]; col <= last[1]; col++) visit([row, col], row * this.camera.lattice.cols + col);
  }

  private segment(x: number, y: number, right: number, down: number): void {
    this.pen.moveTo(x, y);
    this.pen.lineTo(x + right, y + down);
  }

  private onShow(cells: Cell[]): Cell[] {
    const { first, last } = this;
    return cells.filter(([row, col]) => row >= first[0] && row <= last[0] && col >= first[1] && col <= last[1]);
  }

  private squares(cells: Cell[], size: number, style: string): void {
    this.pen.fillStyle = style;
    for (const cell of cells) {
      const { x, y } = this.camera.centreOf(cell);
      if (size < ROOM_FOR_LINES) {
        this.pen.fillRect(x - size / 2, y - size / 2, size, size);
      } else {
        this.outline(cell, size, this.camera.lattice.isHex ? 0.5 : 0.18);
        this.pen.fill();
      }
    }
  }

  private outline(cell: Cell, size: number, rounding: number): void {
    const { x, y } = this.camera.centreOf(cell);
    this.pen.beginPath();
    this.pen.roundRect(x - size / 2, y - size / 2, size, size, rounding * size);
  }

  private fill(fillStyle: string): void {
    Object.assign(this.pen, { fillStyle }).fill();
  }

  private stroke(strokeStyle: string, lineWidth: number): void {
    Object.assign(this.pen, { strokeStyle, lineWidth }).stroke();
  }

  private write(text: string, cell: Cell, size: number, fillStyle: string): void {
    const { x, y } = this.camera.centreOf(cell);
    Object.assign(this.pen, { font: `600 ${size}px system-ui, sans-serif`, fillStyle });
    this.pen.fillText(text, x, y + size * 0.05, Math.max(this.side * 0.9, size));
  }
}

/** Lays the canvas over the part of its frame that the map covers, and gives its pen. */
function prepare(canvas: HTMLCanvasElement, camera: Camera): Pen {
  const { x, y, ...size } = camera.covered;
  const [width, height] = [Math.max(1, size.width), Math.max(1, size.height)];
  Object.assign(canvas.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = penOf(canvas);
  pen.scale(canvas.width / width, canvas.height / height);
  pen.translate(-x, -y);
  return pen;
}

/** `cursor` is the keyboard's. */
export function draw(canvas: HTMLCanvasElement, camera: Camera, surface: Surface, view: View, cursor?: Cell): void {
  const sketch = new Sketch(prepare(canvas, camera), camera);
  sketch.cells(surface);
  sketch.seams();
  for (const line of view.lines ?? []) sketch.line(line);
  sketch.blocks(view.blocks ?? []);
  sketch.crosses(view.crosses ?? []);
  for (const { cell, letter, colour } of surface.badges) sketch.badge(cell, letter, colour);
  if (view.rings) sketch.rings(view.rings.cells, view.rings.colour);
  if (cursor) sketch.cursor(cursor);
}
