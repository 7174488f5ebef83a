// Draws a view on the canvas.

import type { Cell } from "../src/index";
import { css, PALETTE } from "./palette";
import { SOURCE, TARGET, type Scene } from "./scene";
import { shown, type View } from "./view";

/** Cells narrower than these, in CSS pixels, get no grid lines and no numbers. */
const ROOM_FOR_LINES = 7;
const ROOM_FOR_NUMBERS = 17;

type Pen = CanvasRenderingContext2D;

function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

function drawCells(pen: Pen, { rows, cols }: Scene, view: View): void {
  const image = new ImageData(cols, rows);
  image.data.fill(255);
  for (let index = 0; index < rows * cols; index++) image.data.set(view.colour(index), 4 * index);
  const small = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  penOf(small).putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = pen.canvas.width < cols;
  pen.drawImage(small, 0, 0, pen.canvas.width, pen.canvas.height);
}

/** Sizes the canvas to the space that it has, and draws the scene, the answer and the keyboard's cursor. */
export function draw(canvas: HTMLCanvasElement, scene: Scene, view: View, cursor?: Cell): void {
  const { rows, cols } = scene;
  const room = { width: canvas.parentElement?.clientWidth ?? 0, height: Math.max(260, innerHeight - 200) };
  const side = Math.min(room.width / cols, room.height / rows, 96);
  const [width, height] = [Math.max(1, cols * side), Math.max(1, rows * side)];
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = penOf(canvas);
  drawCells(pen, scene, view);

  pen.scale(canvas.width / width, canvas.height / height);
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  const centre = ([row, col]: Cell): [number, number] => [(col + 0.5) * side, (row + 0.5) * side];
  const cellAt = (index: number): Cell => [Math.floor(index / cols), index % cols];
  const square = (cell: Cell, size: number, radius: number): void => {
    const [left, top] = centre(cell).map((middle) => middle - size / 2);
    pen.beginPath();
    pen.roundRect(left, top, size, size, radius * size);
  };
  const write = (text: string, cell: Cell, size: number, colour: string): void => {
    Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: colour });
    const [across, down] = centre(cell);
    pen.fillText(text, across, down + size * 0.05, Math.max(side * 0.9, size));
  };

  if (side >= ROOM_FOR_LINES) {
    pen.fillStyle = "rgb(110 118 130 / 0.16)";
    for (let row = 1; row < rows; row++) pen.fillRect(0, row * side - 0.5, width, 1);
    for (let col = 1; col < cols; col++) pen.fillRect(col * side - 0.5, 0, 1, height);
  }
  for (let index = 0; side >= ROOM_FOR_NUMBERS && index < rows * cols; index++) {
    const number = view.number(index) ?? NaN;
    if (!Number.isNaN(number)) write(shown(number), cellAt(index), side * 0.4, css(PALETTE.solid, 0.6));
  }
  pen.fillStyle = css(PALETTE.answer);
  for (const cell of view.blocks ?? []) {
    square(cell, Math.max(side * 0.9, 3), 0.18);
    pen.fill();
  }
  for (const line of view.lines ?? []) {
    Object.assign(pen, { strokeStyle: css(line.colour, line.opacity), lineWidth: Math.max(side * line.width, 1.5) });
    pen.beginPath();
    for (const cell of line.path) pen.lineTo(...centre(cell));
    pen.stroke();
  }
  const badge = (cell: Cell, letter: string, colour: string): void => {
    const size = Math.max(side * 0.9, 13);
    Object.assign(pen, { fillStyle: colour, strokeStyle: "white", lineWidth: size / 14 });
    square(cell, size, 0.5);
    pen.fill();
    pen.stroke();
    write(letter, cell, size * 0.62, "white");
  };
  for (const cell of view.crosses ?? []) badge(cell, "×", css(PALETTE.answer));
  scene.marks.forEach((marks, index) => {
    if (scene.job === "cut" || !(marks & (SOURCE | TARGET))) return;
    badge(cellAt(index), marks & SOURCE ? "S" : "T", css(marks & SOURCE ? PALETTE.source : PALETTE.target));
  });
  if (cursor) {
    square(cursor, Math.max(side, 8), 0.1);
    Object.assign(pen, { strokeStyle: "white", lineWidth: 5 }).stroke();
    Object.assign(pen, { strokeStyle: "black", lineWidth: 2 }).stroke();
  }
}
