// The notice: what the user's last act came to, and what holds of the map as it is now.

import { kindName, type Kind } from "../text/guess";
import { element, make, setText } from "./dom";

let last = { lines: [] as string[], isError: false };

/** Sets what the last act came to, for {@link showNotices}. */
export function remark(lines: string[], isError = false): void {
  last = { lines, isError };
  element("offers").replaceChildren();
}

/** Tells why a text was not loaded, with a button for each kind as which it may be. */
export function refuse(why: string, offers: Kind[], load: (kind: Kind) => void): void {
  remark([why], true);
  const button = (kind: Kind): HTMLElement =>
    Object.assign(make("button", `Load as ${kindName(kind)}`), { onclick: () => load(kind) });
  element("offers").replaceChildren(...offers.map(button));
}

/** An error is about a text or an address that was not loaded, so it stands alone. */
export function showNotices(standing: string[]): void {
  const lines = (last.isError ? last.lines : [...last.lines, ...standing]).filter(Boolean);
  setText("notice", lines.join("\n"));
  element("notices").classList.toggle("error", last.isError);
}
