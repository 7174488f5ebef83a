// Text that is typed or pasted, in the box or anywhere else on the page. What the user typed is never replaced.

import type { Kind } from "../text/guess";
import type { Request } from "../text/read";
import { element, onClick, takesText } from "./dom";

/** A few characters are an edit of what is in the box, not a map of their own. */
const isSnippet = (text: string): boolean => !text.trim().includes("\n") && text.length < 100;

export function listenForText(load: (request: Request) => void): void {
  const box = element<HTMLTextAreaElement>("pasted");
  /** The box's text, as long as that is one whole paste, which the next one may replace. */
  let replaceable = "";
  const request = (text: string, isDeliberate: boolean): void =>
    load({ text, isDeliberate, kind: (element("format").value as Kind) || undefined });

  onClick("load", () => request(box.value, true));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    const isInBox = event.target === box;
    if (!text || (isInBox ? isSnippet(text) : takesText(event.target))) return;
    event.preventDefault();
    const isAllSelected = isInBox && box.selectionEnd - box.selectionStart === box.value.length;
    if (isAllSelected || box.value === replaceable || box.value.trim() === "") {
      box.value = text;
      replaceable = box.value;
    } else if (isInBox) {
      box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    }
    request(isInBox ? box.value : text, false);
  });
}
