// The notice: what the user's last act came to, and what holds of the map as it is now.

import { element, setText } from "./dom";

let last = { lines: [] as string[], isError: false };

/** Sets what the last act came to, for {@link showNotices}. */
export function remark(lines: string[], isError = false): void {
  last = { lines, isError };
}

/** An error is about a text or an address that was not loaded, so it stands alone. */
export function showNotices(standing: string[]): void {
  const lines = (last.isError ? last.lines : [...last.lines, ...standing]).filter(Boolean);
  setText("notice", lines.join("\n"));
  element("notice").classList.toggle("error", last.isError);
}
