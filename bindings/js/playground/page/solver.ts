// Has a worker solve the latest scene, and decides what to show meanwhile. The other side is worker.ts.

import type { View } from "../jobs/view";
import type { Drawing, Scene } from "../model/scene";
import type { Order, Report } from "../worker";

/** The worker's script, which the build fills in. */
declare const WORKER: string;

/** For so many milliseconds the last answer stays, which spares a quick map any flicker. */
const GRACE = 150;
/** Work on a scene that has changed is dropped after so many. A new worker has lost the answers that the old one kept. */
const PATIENCE = 500;

const SOLVING: View = { headline: "Solving…", detail: "", pending: "Solving" };

export interface Solved {
  scene: Scene;
  view: View;
}

export class Solver {
  /** What the page should show. */
  shown?: Solved;
  private readonly script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  private worker: Worker;
  /** The drawing that the worker has. */
  private sent?: Drawing;
  private task?: { scene: Scene; began: number } | { take: (json: Blob) => void };
  private latest?: Scene;
  /** The latest scene's view so far. */
  private view?: View;
  private graceTimer?: number;
  private patienceTimer?: number;

  /** `onChange` is called when `shown` or `isBusy` may have changed. */
  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onChange: () => void,
  ) {
    this.worker = this.start();
  }

  get isBusy(): boolean {
    return !this.view || this.view.pending !== undefined;
  }

  solve(scene: Scene): void {
    if (scene === this.latest) return;
    [this.latest, this.view] = [scene, undefined];
    if (!this.shown || this.shown.view.pending) this.showWait();
    else this.graceTimer ??= setTimeout(() => this.showWait(), GRACE);
    this.next();
  }

  /** The JSON of the answer. It is never given while the worker is at other work. */
  json(take: (json: Blob) => void): void {
    if (this.task) return;
    this.task = { take };
    this.order("json");
  }

  private start(): Worker {
    this.worker = new Worker(this.script);
    this.sent = this.task = undefined;
    this.worker.onmessage = ({ data }: MessageEvent<Report>): void => this.receive(data);
    this.worker.onerror = (): void =>
      this.receive({ headline: "No answer", detail: "The browser stopped the solver. Try a smaller map." });
    this.order(this.module);
    return this.worker;
  }

  private order(order: Order): void {
    this.worker.postMessage(order);
  }

  private next(): void {
    const { task, latest } = this;
    clearTimeout(this.patienceTimer);
    if (!latest || this.view) return;
    if (!task) {
      this.order({ ...latest, drawing: latest.drawing === this.sent ? undefined : latest.drawing });
      [this.task, this.sent] = [{ scene: latest, began: performance.now() }, latest.drawing];
    } else if ("scene" in task && task.scene !== latest) {
      this.patienceTimer = setTimeout(() => this.restart(), task.began + PATIENCE - performance.now());
    }
  }

  private restart(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.start();
    this.next();
  }

  private receive(report: Report): void {
    const { task } = this;
    if (report instanceof Blob || !report.pending) this.task = undefined;
    if (report instanceof Blob) {
      if (task && "take" in task) task.take(report);
    } else if (task && "scene" in task) {
      const [isLatest, isWaiting] = [task.scene === this.latest, this.shown?.view.pending !== undefined];
      if (isLatest) this.view = report;
      // In a stroke, a whole answer that is a moment old keeps the picture moving.
      if (isWaiting ? isLatest : !report.pending) this.show({ scene: task.scene, view: report });
      if (!isLatest && !isWaiting) this.graceTimer ??= setTimeout(() => this.showWait(), GRACE);
    }
    this.next();
  }

  /** Shows the latest drawing with what is known of it. Land stays while only the settings change. */
  private showWait(): void {
    const { shown, latest, view } = this;
    if (!latest) return;
    const land = shown?.scene.drawing === latest.drawing ? shown.view.land : undefined;
    this.show(
      shown && land ? { scene: shown.scene, view: { ...SOLVING, land } } : { scene: latest, view: view ?? SOLVING },
    );
  }

  private show(solved: Solved): void {
    clearTimeout(this.graceTimer);
    [this.shown, this.graceTimer] = [solved, undefined];
    this.onChange();
  }
}
