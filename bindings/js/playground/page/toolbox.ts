// The brushes on offer, and the one in hand.

import type { Cell } from "../../src/index";
import { BRUSHES, type Amount, type Brush } from "../model/brushes";
import { css } from "../model/palette";
import { indexOf, onMap, type Drawing, type Job } from "../model/scene";
import { element, fitToText, make, setText } from "./dom";

const AROUND = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

export class Toolbox {
  /** None is in hand while the user pans. */
  brush?: Brush;
  private job?: Job;
  /** What the user last typed for each amount. */
  private readonly typed = new Map<Amount, string>();
  private readonly amount = element("amount");

  constructor() {
    element("pan").addEventListener("change", () => this.take(undefined));
    this.amount.addEventListener("input", () => {
      if (this.brush?.amount) this.typed.set(this.brush.amount, this.amount.value);
      fitToText(this.amount);
    });
  }

  /** Offers a job's brushes, with the first in hand, unless they are on offer already. */
  offer(job: Job): void {
    if (job === this.job) return;
    this.job = job;
    for (const layer of ["ground", "marks"]) {
      const brushes = BRUSHES[job].filter((brush) => brush.layer === layer);
      element(`${layer}-brushes`).replaceChildren(...brushes.map((brush) => this.choice(brush)));
    }
    this.pick("1");
  }

  /** Takes the brush with this key, if there is one. */
  pick(key: string): void {
    const choices = element("tools").querySelectorAll<HTMLInputElement>("[aria-keyshortcuts]");
    [...choices].find((choice) => choice.getAttribute("aria-keyshortcuts") === key)?.click();
  }

  /** The drawing after the brush in hand has passed these cells. */
  paint(drawing: Drawing, cells: Cell[]): Drawing {
    const { brush } = this;
    if (!brush || (brush.amount && !this.amount.reportValidity())) return drawing;
    const widened = ([row, col]: Cell): Cell[] =>
      AROUND.map(([down, across]) => onMap(drawing, [row + down, col + across]));
    const touched = brush.moves ? cells.slice(-1) : element("wide").checked ? cells.flatMap(widened) : cells;
    const indices = touched.map((cell) => indexOf(drawing, cell));
    return brush.paint(drawing, indices, this.amount.valueAsNumber);
  }

  private choice(brush: Brush): HTMLElement {
    const radio = Object.assign(make("input"), { type: "radio", name: "brush", title: `Key ${brush.key}` });
    radio.setAttribute("aria-keyshortcuts", brush.key);
    radio.addEventListener("change", () => this.take(brush));
    const swatch = make("i");
    swatch.style.background = css(brush.colour);
    return make("label", radio, make("span", swatch, brush.name));
  }

  private take(brush: Brush | undefined): void {
    this.brush = brush;
    element("frame").classList.toggle("panning", !brush);
    const amount = brush?.amount;
    element("amount-field").hidden = !amount;
    if (!amount) return;
    setText("amount-name", amount.name);
    Object.assign(this.amount, amount.limits, { value: this.typed.get(amount) ?? amount.initial });
    fitToText(this.amount);
  }
}
