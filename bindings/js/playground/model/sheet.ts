// One job's scene, with its own undo and redo.

import { EXAMPLES } from "./examples";
import type { Drawing, Job, Scene } from "./scene";
import { SETTING_NAMES, type Settings } from "./settings";

/** What a step of the history puts back: a drawing, and only those settings that came and went with it. */
interface Step {
  drawing: Drawing;
  settings: Partial<Settings>;
}

/** A job's history holds at most this many cells in all. */
const HISTORY_CELLS = 2 ** 23;

function pick(settings: Settings, names: string[]): Partial<Settings> {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
}

export class Sheet {
  scene: Scene;
  /** The drawing before the stroke that is under way. */
  private beforeStroke?: Drawing;
  /** Both have their next step first. */
  private past: Step[] = [];
  private future: Step[] = [];

  constructor(job: Job) {
    this.scene = EXAMPLES[job];
  }

  get isExample(): boolean {
    const { job, drawing, settings } = this.scene;
    const example = EXAMPLES[job];
    return drawing === example.drawing && SETTING_NAMES.every((name) => settings[name] === example.settings[name]);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes settings, which is no step of the history. */
  set(settings: Partial<Settings>): void {
    this.scene = { ...this.scene, settings: { ...this.scene.settings, ...settings } };
  }

  /** Changes the drawing as part of a stroke. */
  paint(drawing: Drawing): void {
    if (drawing === this.scene.drawing) return;
    this.beforeStroke ??= this.scene.drawing;
    this.scene = { ...this.scene, drawing };
  }

  /** Makes the stroke one step of the history. Tells whether there was one that changed anything. */
  endStroke(): boolean {
    const drawing = this.beforeStroke;
    this.beforeStroke = undefined;
    if (drawing) this.record({ drawing, settings: {} });
    return drawing !== undefined;
  }

  /** Takes the stroke back, and leaves no trace of it. Tells the same. */
  dropStroke(): boolean {
    const drawing = this.beforeStroke;
    this.beforeStroke = undefined;
    if (drawing) this.scene = { ...this.scene, drawing };
    return drawing !== undefined;
  }

  /** Takes another drawing, and the settings that come with it, as one step. */
  replace(drawing: Drawing, settings: Partial<Settings> = {}): void {
    this.endStroke();
    const differing = SETTING_NAMES.filter((name) => name in settings && settings[name] !== this.scene.settings[name]);
    if (drawing === this.scene.drawing && differing.length === 0) return;
    this.record(this.swap({ drawing, settings: pick({ ...this.scene.settings, ...settings }, differing) }));
  }

  undo(): void {
    this.endStroke();
    const step = this.past.shift();
    if (step) this.future.unshift(this.swap(step));
  }

  redo(): void {
    this.endStroke();
    const step = this.future.shift();
    if (step) this.past.unshift(this.swap(step));
  }

  /** Takes a step, and gives the one that leads back. */
  private swap({ drawing, settings }: Step): Step {
    const back = { drawing: this.scene.drawing, settings: pick(this.scene.settings, Object.keys(settings)) };
    this.scene = { ...this.scene, drawing };
    this.set(settings);
    return back;
  }

  private record(step: Step): void {
    let cells = 0;
    this.past = [step, ...this.past].filter(({ drawing }) => (cells += drawing.marks.length) <= HISTORY_CELLS);
    this.future = [];
  }
}
