// Shows the job, and its answer in words.

import type { Key, Row, View } from "../jobs/view";
import { css } from "../model/palette";
import type { Job } from "../model/scene";
import { element, make, setText } from "./dom";

const QUESTIONS: Record<Job, string> = {
  route: "What is the cheapest way across, if you may break a few walls?",
  cut: "Which cells are the cheapest to block, so that no way is left?",
  melt: "As the land shrinks, when and where does it fall apart?",
};

type Pick = (row: Row) => void;

/** How far each key moves in the list. */
const MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -6,
  PageDown: 6,
  Home: -Infinity,
  End: Infinity,
};

const rowButtons = (): HTMLButtonElement[] => [...element("rows").querySelectorAll("button")];

/** The list is one stop of the Tab key. */
function makeStop(stop: Element | undefined): void {
  for (const button of rowButtons()) button.tabIndex = button === stop ? 0 : -1;
}

export function listenToRows(): void {
  element("rows").addEventListener("focusin", (event) => makeStop(event.target as Element));
  element("rows").addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const buttons = rowButtons();
    const place = buttons.indexOf(event.target as HTMLButtonElement) + MOVES[event.key];
    buttons[Math.max(0, Math.min(buttons.length - 1, place))].focus();
  });
}

/** Shows the parts of the page that belong to a job. */
export function showJob(job: Job): void {
  for (const choice of element("jobs").querySelectorAll("input")) choice.checked = choice.value === job;
  for (const part of document.querySelectorAll<HTMLElement>("[data-job]"))
    part.hidden = !part.dataset.job?.split(" ").includes(job);
  if (element("question").textContent !== QUESTIONS[job]) showRows({ title: "", count: 0, first: [] }, () => {});
  setText("question", QUESTIONS[job]);
}

function showRows({ title, count, first }: NonNullable<View["rows"]>, pick: Pick, picked?: Row): void {
  setText("rows-title", count > first.length ? `${title} (${first.length} of ${count})` : title);
  const list = element("rows");
  const largest = first.reduce((most, row) => Math.max(most, row.size), 0);
  // The buttons are kept, so that the one in focus stays there.
  while (list.children.length > first.length) list.lastElementChild?.remove();
  while (list.children.length < first.length) list.append(make("li", make("button")));
  const buttons = rowButtons();
  const current = picked ?? first.find((row) => row.current);
  makeStop(
    buttons.find((button) => button === document.activeElement) ?? buttons[current ? first.indexOf(current) : 0],
  );
  buttons.forEach((button, place) => {
    const row = first[place];
    if (button.textContent !== `${row.name} ${row.value}`)
      button.replaceChildren(make("span", row.name), " ", make("span", row.value));
    button.style.setProperty("--share", `${largest && (100 * row.size) / largest}%`);
    button.setAttribute("aria-current", String(row === current));
    button.onclick = (): void => void (list.classList.contains("stale") || pick(row));
  });
}

function keyItem({ shape, colour, meaning }: Key): HTMLElement {
  const sample = Object.assign(make("i"), { className: shape });
  sample.style.color = css(colour);
  return make("li", sample, meaning);
}

/** `pick` is called when the user picks a row of the list. */
export function showAnswer(view: View, pick: Pick, picked?: Row): void {
  setText("headline", view.headline);
  setText("detail", view.detail);
  setText("busy", view.pending ? `${view.pending}…` : "");
  element("legend").replaceChildren(...(view.legend ?? []).map(keyItem));
  // A list that is being worked out again keeps its place, and its focus.
  element("rows").classList.toggle("stale", Boolean(view.pending));
  if (!view.pending) showRows(view.rows ?? { title: "", count: 0, first: [] }, pick, picked);
}
