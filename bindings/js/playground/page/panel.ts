// Shows the job, and its answer in words.

import type { Key, View } from "../jobs/view";
import { css } from "../model/palette";
import type { Job } from "../model/scene";
import type { Settings } from "../model/settings";
import { element, make, setText } from "./dom";

const QUESTIONS: Record<Job, string> = {
  route: "What is the cheapest way across, if you may break a few walls?",
  cut: "Which cells are the cheapest to block, so that no way is left?",
  melt: "As the land shrinks, when and where does it fall apart?",
};

type Change = (settings: Partial<Settings>) => void;

/** Shows the parts of the page that belong to a job. */
export function showJob(job: Job): void {
  for (const choice of element("jobs").querySelectorAll("input")) choice.checked = choice.value === job;
  for (const part of document.querySelectorAll<HTMLElement>("[data-job]"))
    part.hidden = !part.dataset.job?.split(" ").includes(job);
  setText("question", QUESTIONS[job]);
}

function showRows({ title, count, first }: NonNullable<View["rows"]>, change: Change): void {
  setText("rows-title", count > first.length ? `${title} (${first.length} of ${count})` : title);
  const list = element("rows");
  const largest = first.reduce((most, row) => Math.max(most, row.size), 0);
  // The buttons are kept, so that the one in focus stays there.
  while (list.children.length > first.length) list.lastElementChild?.remove();
  while (list.children.length < first.length) list.append(make("li", make("button")));
  list.querySelectorAll("button").forEach((button, place) => {
    const row = first[place];
    if (button.textContent !== `${row.name} ${row.value}`)
      button.replaceChildren(make("span", row.name), " ", make("span", row.value));
    button.style.setProperty("--share", `${largest && (100 * row.size) / largest}%`);
    button.setAttribute("aria-current", String(row.current));
    button.onclick = (): void => change(row.choose());
  });
}

function keyItem({ shape, colour, meaning }: Key): HTMLElement {
  const sample = Object.assign(make("i"), { className: shape });
  sample.style.color = css(colour);
  return make("li", sample, meaning);
}

/** `change` is called when the user picks a row of the list. */
export function showAnswer(view: View, change: Change): void {
  setText("headline", view.headline);
  setText("detail", view.detail);
  element("legend").replaceChildren(...(view.legend ?? []).map(keyItem));
  showRows(view.rows ?? { title: "", count: 0, first: [] }, change);
}
