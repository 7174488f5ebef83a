// Text that is typed or pasted, in the box or anywhere else on the page. The box holds the last text, to mend and load.

import type { Job } from "../model/scene";
import { counted, messageOf } from "../model/words";
import { Refusal, type Kind } from "../text/guess";
import { readPasted, type Pasted } from "../text/read";
import { element, onClick, takesText } from "./dom";
import { refuse } from "./notices";

/** A browser takes seconds to lay out a box with more characters than this. */
const MOST_SHOWN = 100_000;

/** Whether pasted text is an edit of a field, and no map of its own. */
function isEdit(text: string, field: EventTarget | null): boolean {
  if (!takesText(field)) return false;
  const isSnippet = !text.trim().includes("\n") && text.length < 100;
  return isSnippet && (field instanceof HTMLTextAreaElement || Number.isFinite(Number(text)));
}

/** `job` gives the job on show. Text with a fault is not given to `load`, and leaves a notice to `redraw`. */
export function listenForText(job: () => Job, load: (pasted: Pasted) => void, redraw: () => void): void {
  const [box, menu] = [element<HTMLTextAreaElement>("pasted"), element("format")];
  const { placeholder } = box;
  /** The last paste, if it is too long for the box. */
  let unshown = "";
  /** Whether the menu's kind was chosen for an earlier text. It then serves to mend that text, but no new paste. */
  let isKindSpent = false;

  const read = (text: string, isDeliberate: boolean, kind = (menu.value as Kind) || undefined): void => {
    isKindSpent = true;
    try {
      load(readPasted({ text, isDeliberate, kind }, job()));
      menu.value = "";
    } catch (error) {
      refuse(messageOf(error), error instanceof Refusal ? error.offers : [], (chosen) => read(text, true, chosen));
      redraw();
    }
  };
  const hold = (text: string): void => {
    unshown = text;
    box.placeholder = text ? `${counted(text.trim().split("\n").length, "line")}, too long to show` : placeholder;
  };

  menu.addEventListener("change", () => (isKindSpent = false));
  box.addEventListener("input", () => hold(""));
  onClick("load", () => read(box.value || unshown, true));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || isEdit(text, event.target)) return;
    const isLong = text.length > MOST_SHOWN;
    hold(isLong ? text : "");
    if (event.target === box && !isLong) {
      // The browser's own paste, over all of the box, is one that its undo takes back.
      box.select();
    } else {
      event.preventDefault();
      box.value = isLong ? "" : text;
    }
    if (isKindSpent) menu.value = "";
    read(text, false);
  });
}
