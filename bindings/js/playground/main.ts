// The playground's state, and what each control does to it.

import { initSync, type Cell } from "../src/index";
import { readAddress, writeAddress } from "./address";
import { BRUSHES } from "./brushes";
import { cutView } from "./cut";
import { draw } from "./draw";
import { example } from "./examples";
import { meltView } from "./melt";
import { element, notify, showAnswer, showJob } from "./panel";
import { readPasted } from "./paste";
import { routeView } from "./route";
import { blankScene, copyScene, WALL, type Job, type Scene } from "./scene";
import { listenForStrokes } from "./strokes";
import { plainView, shown, type View } from "./view";

/** The WebAssembly module in base 64, which the build fills in: a page opened from a file may fetch nothing. */
declare const WASM: string;

const VIEWS = { route: routeView, cut: cutView, melt: meltView };
/** The undo history holds at most this many cells in all. */
const HISTORY_CELLS = 2 ** 23;

const canvas = element<HTMLCanvasElement>("map");
/** The scenes that differ from their examples. */
const edited = new Map<Job, Scene>();
let undoable: Scene[] = [];
let scene = example("route");
let view: View | undefined;
let cursor: Cell | undefined;
let frame = 0;
let saving = 0;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
const brushChoices = (): HTMLInputElement[] => [...element("brushes").querySelectorAll("input")];

function solve(): View {
  try {
    return VIEWS[scene.job](scene);
  } catch (error) {
    return plainView(scene, "No answer", messageOf(error));
  }
}

/** Draws on the next frame, so that a burst of events is solved once. */
function redraw(): void {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    if (!view) showAnswer(scene, (view = solve()), changed);
    element("undo").disabled = undoable.length === 0;
    draw(canvas, scene, view, cursor);
  });
}

/** Saves after a pause, since browsers limit how often an address may change. */
function save(): void {
  clearTimeout(saving);
  saving = setTimeout(() => {
    const fragment = writeAddress(scene.job, [...edited.values()]);
    if (!fragment)
      notify(
        `${element("notice").textContent.split("\n")[0]}\nThe drawing is too large to keep in the address.`.trim(),
      );
    history.replaceState(null, "", fragment ?? `#job=${scene.job}`);
  }, 150);
}

function show(next: Scene): void {
  if (next.job !== scene.job) showJob(next.job);
  scene = next;
  view = cursor = undefined;
  redraw();
}

function changed(): void {
  edited.set(scene.job, scene);
  view = undefined;
  redraw();
  save();
}

function remember(before: Scene): void {
  let cells = 0;
  undoable = [copyScene(before), ...undoable].filter((kept) => (cells += kept.marks.length) <= HISTORY_CELLS);
}

function replace(next: Scene): void {
  remember(edited.get(next.job) ?? example(next.job));
  show(next);
  changed();
}

function undo(): void {
  const before = undoable.shift();
  if (!before) return;
  show(before);
  changed();
}

function load(text: string): void {
  try {
    const pasted = readPasted(text, element("format").value, scene.job);
    replace(pasted.scene);
    notify(pasted.notice);
  } catch (error) {
    notify(messageOf(error), true);
  }
}

function openAddress(): void {
  try {
    const { job, scenes } = readAddress(location.hash);
    edited.clear();
    for (const saved of scenes) edited.set(saved.job, saved);
    show(edited.get(job) ?? example(job));
  } catch (error) {
    notify(`The drawing in this address is damaged: ${messageOf(error)}. Was it copied whole?`, true);
    show(scene);
  }
}

function paint(cells: Cell[]): void {
  const brush = BRUSHES[scene.job][brushChoices().findIndex((choice) => choice.checked)];
  const amount = element("amount");
  if (cells.length === 0 || (brush.valued && !amount.reportValidity())) return;
  const reach = element("wide").checked && !brush.moves ? 1 : 0;
  for (const [row, col] of brush.moves ? cells.slice(-1) : cells) {
    for (let down = Math.max(0, row - reach); down <= Math.min(scene.rows - 1, row + reach); down++) {
      for (let across = Math.max(0, col - reach); across <= Math.min(scene.cols - 1, col + reach); across++) {
        brush.paint(scene, down * scene.cols + across, amount.valueAsNumber);
      }
    }
  }
  changed();
}

function describe([row, col]: Cell): string {
  const index = row * scene.cols + col;
  const value = scene.values[index];
  const what =
    scene.marks[index] & WALL ? "wall" : `${scene.job === "melt" ? "height at first" : "cost"} ${shown(value)}`;
  return `Row ${row}, column ${col}: ${Number.isNaN(value) ? "solid" : what}`;
}

function point(cell: Cell | undefined, byKeyboard: boolean): void {
  element("cell").textContent = cell ? describe(cell) : "";
  if (cursor || byKeyboard) redraw();
  cursor = byKeyboard ? cell : undefined;
}

function setting(id: string, apply: (control: HTMLInputElement) => void): void {
  element(id).addEventListener("input", () => {
    apply(element(id));
    changed();
  });
}

setting("breaches", (control) => (scene.breaches = control.valueAsNumber));
setting("time", (control) => (scene.time = control.valueAsNumber));
setting("proof", (control) => (scene.proof = control.checked));
setting("enemy", (control) => (scene.outside = control.value === "outside"));
setting("rule", (control) => (scene.rule = control.value as Scene["rule"]));
setting("connectivity", (control) => (scene.connectivity = control.value as Scene["connectivity"]));

element("jobs").addEventListener("change", (event) => {
  const job = (event.target as HTMLInputElement).value as Job;
  show(edited.get(job) ?? example(job));
  notify("");
  save();
});
element("undo").addEventListener("click", undo);
element("example").addEventListener("click", () => {
  replace(example(scene.job));
  edited.delete(scene.job);
});
element("clear").addEventListener("click", () => {
  const { marks, values } = blankScene(scene.job, scene.rows, scene.cols);
  replace({ ...scene, marks, values, time: 0 });
});
element("load").addEventListener("click", () => load(element("pasted").value));
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (!text || event.target === element("amount")) return;
  // A few characters pasted into the box are an edit of what is there.
  if (event.target === element("pasted") && !text.trim().includes("\n") && text.length < 100) return;
  event.preventDefault();
  element("pasted").value = text;
  load(text);
});
document.addEventListener("keydown", (event) => {
  if (event.target === element("pasted") || event.target === element("amount")) return;
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "z") undo();
  if (!command && event.target === canvas && /^[1-9]$/.test(event.key)) brushChoices()[Number(event.key) - 1]?.click();
});
addEventListener("resize", redraw);
addEventListener("hashchange", openAddress);
listenForStrokes(canvas, { shape: () => scene, begin: () => remember(scene), paint, point });

initSync(Uint8Array.from(atob(WASM), (letter) => letter.charCodeAt(0)));
showJob(scene.job);
openAddress();
