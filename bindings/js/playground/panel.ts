// Shows a scene's settings and its answer in the page. All text goes in as text, never as markup.

import { BRUSHES } from "./brushes";
import { css } from "./palette";
import type { Job, Scene } from "./scene";
import { shown, type Row, type View } from "./view";

const QUESTIONS: Record<Job, string> = {
  route: "What is the cheapest way across, if you may break a few walls?",
  cut: "Which cells are the cheapest to block, so that no way is left?",
  melt: "As the land shrinks, when and where does it fall apart?",
};

const MOST_ROWS = 200;

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function notify(text: string, isError = false): void {
  element("notice").textContent = text;
  element("notice").classList.toggle("error", isError);
}

/** Shows the controls that belong to a job, with its first brush in hand. */
export function showJob(job: Job): void {
  for (const choice of element("jobs").querySelectorAll("input")) choice.checked = choice.value === job;
  for (const part of document.querySelectorAll<HTMLElement>("[data-job]")) part.hidden = part.dataset.job !== job;
  element("question").textContent = QUESTIONS[job];
  element("amount-name").textContent = job === "melt" ? "Land's height" : "Cost to paint";
  element("amount").value = job === "melt" ? "9" : "4";
  const brushes = BRUSHES[job].map(({ name, colour }, place) => {
    const choice = Object.assign(make("input"), { type: "radio", name: "brush", checked: place === 0 });
    const swatch = make("i");
    swatch.style.background = css(colour);
    return make("label", choice, make("span", swatch, name));
  });
  element("brushes").replaceChildren(...brushes);
}

function showRows(rows: Row[], changed: () => void): void {
  const list = element("rows");
  const largest = rows.reduce((most, row) => Math.max(most, row.size), 0);
  const listed = rows.slice(0, MOST_ROWS);
  // The buttons are kept, so that the one in focus stays there.
  while (list.children.length > listed.length) list.lastElementChild?.remove();
  while (list.children.length < listed.length) list.append(make("li", make("button")));
  list.querySelectorAll("button").forEach((button, place) => {
    const row = listed[place];
    button.replaceChildren(make("span", row.name), " ", make("span", row.value));
    button.style.setProperty("--share", `${largest && (100 * row.size) / largest}%`);
    button.setAttribute("aria-current", String(row.current));
    button.onclick = (): void => {
      row.choose();
      changed();
    };
  });
}

/** `changed` is called when the user picks a row of the list. */
export function showAnswer(scene: Scene, view: View, changed: () => void): void {
  const { rows = [], rowsTitle = "" } = view;
  element("headline").textContent = view.headline;
  element("detail").textContent = view.detail;
  element("rows-title").textContent = rowsTitle + (rows.length > MOST_ROWS ? ` (${MOST_ROWS} of ${rows.length})` : "");
  showRows(rows, changed);
  element("connectivity").value = scene.connectivity;
  element("enemy").value = scene.outside ? "outside" : "target";
  element("rule").value = scene.rule;
  element("proof").checked = scene.proof;
  const slider = scene.job === "melt" ? "time" : "breaches";
  Object.assign(element(slider), view.slider, { value: scene[slider] });
  element(`${slider}-shown`).textContent = shown(scene[slider]);
}
