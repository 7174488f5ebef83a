// Finding and making elements. All text goes into the page as text, never as markup.

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Leaves an unchanged text alone, so that a screen reader does not repeat it. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Widens a field for a number so that no digit is hidden. */
export function fitToText(field: HTMLInputElement): void {
  field.style.setProperty("--digits", String(field.value.length));
}

export function onClick(id: string, act: () => void): void {
  element(id).addEventListener("click", act);
}

/** Whether keys and pasted text that go to this element are its own. */
export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('textarea:not([readonly]), [type="number"]');
}
