// The playground's state, and what each control does to it.

import { initSync } from "../src/index";
import type { Row } from "./jobs/view";
import { readAddress } from "./model/address";
import { EXAMPLES } from "./model/examples";
import { blankDrawing, JOBS, type Job, type Scene } from "./model/scene";
import type { Settings } from "./model/settings";
import { Sheet } from "./model/sheet";
import { Board } from "./page/board";
import { listenToControls, showSettings } from "./page/controls";
import { element, onClick, takesText } from "./page/dom";
import { Keeper, openingFragment } from "./page/keeper";
import { remark, showNotices } from "./page/notices";
import { listenToRows, showAnswer, showJob } from "./page/panel";
import { listenForText } from "./page/pastebox";
import { Solver, type Solved } from "./page/solver";
import { Takeaway } from "./page/takeaway";
import type { Pasted } from "./text/read";

/** The WebAssembly module in base 64, which the build fills in: a page opened from a file may fetch nothing. */
declare const WASM: string;

const sheets: Record<Job, Sheet> = { route: new Sheet("route"), cut: new Sheet("cut"), melt: new Sheet("melt") };
let sheet = sheets.route;
/** What the page shows, and the row of its list whose line the user picked. */
let solved: Solved | undefined;
let picked: Row | undefined;
/** The jobs whose drawings were too large for the address with which the page opened. */
let missing: Job[] = [];
let isDrawPending = false;

const editedScenes = (): Scene[] => JOBS.flatMap((job) => (sheets[job].isExample ? [] : sheets[job].scene));
const keeper = new Keeper(() => [sheet.scene.job, editedScenes()], redraw);
const board = new Board({ sheet: () => sheet, painted: changing, strokeEnded: changed, redraw });
const module = new WebAssembly.Module(Uint8Array.from(atob(WASM), (letter) => letter.charCodeAt(0)));
const solver = new Solver(module, redraw);
const takeaway = new Takeaway((take) => solver.json(take));

function show(): void {
  solver.solve(sheet.scene);
  isDrawPending = false;
  const { shown } = solver;
  if (!shown) return;
  if (shown !== solved) {
    [solved, picked] = [shown, undefined];
    showAnswer(shown.view, pick);
    takeaway.show(shown.scene.job, shown.view);
  }
  showSettings(sheet.scene, shown.scene.job === sheet.scene.job ? shown.view.slider : undefined);
  const lost = missing.filter((job) => sheets[job].isExample);
  showNotices([
    ...(shown.view.remarks ?? []),
    ...lost.map((job) => `This link's ${job} map was too large for it, and was left out. The example stands in.`),
    ...keeper.leftOut.map((job) => `The ${job} map is too large for the address, so a link will lack it.`),
  ]);
  element("answer").setAttribute("aria-busy", String(solver.isBusy));
  element("undo").disabled = !sheet.canUndo;
  element("redo").disabled = !sheet.canRedo;
  board.show(shown, picked?.line);
}

/** Draws on the next frame, so that a burst of events is solved once. */
function redraw(): void {
  if (!isDrawPending) requestAnimationFrame(show);
  isDrawPending = true;
}

/** After a change that more may follow, as in a drag. */
function changing(): void {
  remark([]);
  redraw();
  keeper.saveSoon();
}

function changed(): void {
  changing();
  keeper.save();
}

function set(settings: Partial<Settings>): void {
  sheet.set(settings);
  changing();
}

function pick(row: Row): void {
  if (row.settings) return set(row.settings);
  picked = row === picked ? undefined : row;
  if (solved) showAnswer(solved.view, pick, picked);
  redraw();
}

function turnTo(job: Job): void {
  sheet.endStroke();
  sheet = sheets[job];
  showJob(job);
  board.open(job);
}

function load({ scene, remarks }: Pasted): void {
  turnTo(scene.job);
  sheet.replace(scene.drawing, scene.settings);
  changed();
  remark(remarks);
  scrollTo(0, 0);
}

/** Each drawing that the fragment replaces stays in its job's history. */
function open(fragment: string, isFirst: boolean): void {
  const { job, scenes, leftOut, faults } = readAddress(fragment);
  for (const name of JOBS) {
    const scene =
      scenes.find((saved) => saved.job === name) ?? (faults.length > 0 ? sheets[name].scene : EXAMPLES[name]);
    if (isFirst) sheets[name].scene = scene;
    else sheets[name].replace(scene.drawing, scene.settings);
  }
  missing = leftOut;
  turnTo(job);
  keeper.rest();
  if (fragment !== location.hash) keeper.save();
  remark(faults.length > 0 ? [...faults, "Was it copied whole?"] : [], faults.length > 0);
  redraw();
}

const ACTS: Record<string, (scene: Scene) => void> = {
  undo: () => sheet.undo(),
  redo: () => sheet.redo(),
  example: ({ job }) => sheet.replace(EXAMPLES[job].drawing, EXAMPLES[job].settings),
  clear: ({ job, drawing }) => sheet.replace(blankDrawing(job, drawing), { time: 0 }),
  "clear-marks": ({ drawing }) => sheet.replace({ ...drawing, marks: new Uint8Array(drawing.marks.length) }),
};

function act(name: string): void {
  ACTS[name](sheet.scene);
  changed();
}

for (const name in ACTS) onClick(name, () => act(name));
element("jobs").addEventListener("change", (event) => {
  turnTo((event.target as HTMLInputElement).value as Job);
  changed();
});
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (takesText(event.target) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  act(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("hashchange", () => open(location.hash, false));
listenToControls(set);
listenToRows();
listenForText(() => sheet.scene.job, load, redraw);

initSync(module);
open(openingFragment(), true);
