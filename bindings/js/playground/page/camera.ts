// Which part of the map is on show, and how large. Points are in CSS pixels from the top left of the map's frame.

import type { Cell } from "../../src/index";
import type { Shape } from "../model/scene";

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
  private shape: Shape = { rows: 0, cols: 0 };
  /** The side at which the whole map is on show. */
  private leastSide = 1;

  get canZoomIn(): boolean {
    return this.side < WIDEST_CELL;
  }

  get isZoomed(): boolean {
    return this.side > this.leastSide * 1.001;
  }

  /** The part of the frame that the map covers. */
  get covered(): Box {
    const { corner, frame, shape, side } = this;
    const [x, y] = [Math.max(0, corner.x), Math.max(0, corner.y)];
    const width = Math.min(frame.width, corner.x + shape.cols * side) - x;
    const height = Math.min(frame.height, corner.y + shape.rows * side) - y;
    return { x, y, width, height };
  }

  /** Takes the map's shape, and the most room that the frame may have. A new shape is shown whole. */
  arrange({ rows, cols }: Shape, width: number, mostHeight: number): void {
    const staysZoomed = this.isZoomed && rows === this.shape.rows && cols === this.shape.cols;
    this.shape = { rows, cols };
    this.leastSide = Math.min(Math.max(1, width) / cols, mostHeight / rows, WIDEST_CELL);
    this.frame = { width, height: Math.max(LOWEST_FRAME, rows * this.leastSide) };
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
    const { corner, frame, shape, side, leastSide } = this;
    this.corner = {
      x: placed(corner.x + right, shape.cols * side, shape.cols * leastSide, frame.width),
      y: placed(corner.y + down, shape.rows * side, shape.rows * leastSide, frame.height),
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
    return { x: this.corner.x + (col + 0.5) * this.side, y: this.corner.y + (row + 0.5) * this.side };
  }

  /** The cell on show that is nearest to this point. */
  cellAt(point: Point): Cell {
    const { x, y, width, height } = this.covered;
    const along = (place: number, start: number, length: number, corner: number, cells: number): number => {
      const inView = Math.max(start, Math.min(start + length, place));
      return Math.max(0, Math.min(cells - 1, Math.floor((inView - corner) / this.side)));
    };
    return [
      along(point.y, y, height, this.corner.y, this.shape.rows),
      along(point.x, x, width, this.corner.x, this.shape.cols),
    ];
  }

  covers(point: Point): boolean {
    const { x, y, width, height } = this.covered;
    return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
  }
}
