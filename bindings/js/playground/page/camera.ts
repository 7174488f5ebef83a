// Which part of the map is on show, and how large. Points are in CSS pixels from the top left of the map's frame.

import type { Cell } from "../../src/index";
import type { Lattice } from "../model/lattice";
import { onMap } from "../model/scene";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** No cell is drawn wider than this. */
const WIDEST_CELL = 96;
/** The frame of a thin map is this high, which leaves room for two fingers. */
const LOWEST_FRAME = 120;

/** In a hexagon's widths: from its centre to its top corner, and from one row to the next. */
export const HEX_RADIUS = 1 / Math.sqrt(3);
const HEX_PITCH = 1.5 * HEX_RADIUS;

/** The nearest start from which a map of this length covers all that it covers when it is shown whole, in the middle. */
function placed(start: number, length: number, wholeLength: number, frame: number): number {
  const margin = (frame - wholeLength) / 2;
  return Math.min(margin, Math.max(frame - margin - length, start));
}

export class Camera {
  /** A cell's width. */
  side = 1;
  /** The map's top left corner. */
  corner: Point = { x: 0, y: 0 };
  frame = { width: 0, height: 0 };
  lattice: Lattice = { rows: 0, cols: 0, isHex: false, joinsRows: false, joinsCols: false };
  /** The map's size, in a cell's widths. */
  private extent = { width: 0, height: 0 };
  /** The side at which the whole map is on show. */
  private leastSide = 1;

  get canZoomIn(): boolean {
    return this.side < WIDEST_CELL;
  }

  get isZoomed(): boolean {
    return this.side > this.leastSide * 1.001;
  }

  /** From one row to the next. */
  get pitch(): number {
    return this.lattice.isHex ? this.side * HEX_PITCH : this.side;
  }

  /** Of the whole map, on show or not. */
  get size(): { width: number; height: number } {
    return { width: this.extent.width * this.side, height: this.extent.height * this.side };
  }

  /** The part of the frame that the map covers. */
  get covered(): Box {
    const { corner, frame, size } = this;
    const [x, y] = [Math.max(0, corner.x), Math.max(0, corner.y)];
    const width = Math.min(frame.width, corner.x + size.width) - x;
    const height = Math.min(frame.height, corner.y + size.height) - y;
    return { x, y, width, height };
  }

  /** Takes the map's shape, and the most room that the frame may have. A new shape is shown whole. */
  arrange(lattice: Lattice, width: number, mostHeight: number): void {
    const { rows, cols, isHex } = lattice;
    const staysZoomed = this.isZoomed && rows === this.lattice.rows && cols === this.lattice.cols;
    const extent = isHex
      ? { width: cols + 0.5, height: (rows - 1) * HEX_PITCH + 2 * HEX_RADIUS }
      : { width: cols, height: rows };
    [this.lattice, this.extent] = [lattice, extent];
    this.leastSide = Math.min(Math.max(1, width) / extent.width, mostHeight / extent.height, WIDEST_CELL);
    this.frame = { width, height: Math.max(LOWEST_FRAME, extent.height * this.leastSide) };
    this.zoom(staysZoomed ? 1 : 0);
  }

  /** Keeps the place under `fixed` where it is, as far as the map's edges allow. A factor of 0 shows the whole map. */
  zoom(factor: number, fixed: Point = { x: this.frame.width / 2, y: this.frame.height / 2 }): void {
    const side = Math.max(this.leastSide, Math.min(WIDEST_CELL, this.side * factor));
    const growth = side / this.side - 1;
    this.side = side;
    this.pan((this.corner.x - fixed.x) * growth, (this.corner.y - fixed.y) * growth);
  }

  pan(right: number, down: number): void {
    const { corner, frame, extent, side, leastSide } = this;
    this.corner = {
      x: placed(corner.x + right, extent.width * side, extent.width * leastSide, frame.width),
      y: placed(corner.y + down, extent.height * side, extent.height * leastSide, frame.height),
    };
  }

  /** Pans no further than it takes to show all of this cell. */
  reveal(cell: Cell): void {
    const { x, y } = this.centreOf(cell);
    const shift = (middle: number, length: number): number =>
      Math.max(this.side / 2, Math.min(length - this.side / 2, middle)) - middle;
    this.pan(shift(x, this.frame.width), shift(y, this.frame.height));
  }

  centreOf([row, col]: Cell): Point {
    const [right, down] = this.lattice.isHex ? [0.5 + (row & 1) / 2, HEX_RADIUS] : [0.5, 0.5];
    return { x: this.corner.x + (col + right) * this.side, y: this.corner.y + down * this.side + row * this.pitch };
  }

  /** The cell on show whose centre is nearest to this point. */
  cellAt(point: Point): Cell {
    const box = this.covered;
    const x = Math.max(box.x, Math.min(box.x + box.width, point.x));
    const y = Math.max(box.y, Math.min(box.y + box.height, point.y));
    const above = Math.floor((y - this.centreOf([0, 0]).y) / this.pitch);
    const [upper, lower] = [above, above + 1].map((row) =>
      onMap(this.lattice, [row, Math.round((x - this.centreOf([row, 0]).x) / this.side)]),
    );
    const distance = (cell: Cell): number => Math.hypot(this.centreOf(cell).x - x, this.centreOf(cell).y - y);
    return distance(upper) < distance(lower) ? upper : lower;
  }

  covers(point: Point): boolean {
    const { x, y, width, height } = this.covered;
    return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
  }
}
