// The answer as a list to copy, and as JSON to download.

import type { View } from "../jobs/view";
import type { Job } from "../model/scene";
import { counted } from "../model/words";
import { element, make, onClick, setText } from "./dom";

/** A download has begun to read its file after this many milliseconds. */
const DOWNLOAD_TIME = 60_000;

export class Takeaway {
  private shown?: { job: Job; view: View };
  private readonly box = element<HTMLTextAreaElement>("list");

  /** `json` calls back with the JSON of the answer on show. */
  constructor(json: (take: (file: Blob) => void) => void) {
    onClick("copy", () => void this.copy());
    onClick("download", () => json((file) => this.download(file)));
  }

  /** Once the list has been asked for, it follows the answer until the job changes. */
  show(job: Job, view: View): void {
    if (job !== this.shown?.job || !(view.list || view.pending)) element("listing").hidden = true;
    this.shown = { job, view };
    element("copy").disabled = !view.list;
    element("download").disabled = !view.json || view.pending !== undefined;
    setText("copied", "");
    if (!element("listing").hidden) this.fill();
  }

  /** Gives the number of lines. */
  private fill(): number {
    const list = this.shown?.view.list;
    const lines = list?.lines ?? [];
    setText("list-title", list?.title ?? "");
    this.box.value = lines.join("\n");
    return lines.length;
  }

  private async copy(): Promise<void> {
    element("listing").hidden = false;
    const count = this.fill();
    if (count === 0) return setText("copied", "The list is empty.");
    try {
      await navigator.clipboard.writeText(this.box.value);
      setText("copied", `Copied ${counted(count, "line")}.`);
    } catch {
      this.box.select();
      setText("copied", "The browser kept the clipboard shut. Copy the list from the box.");
    }
  }

  private download(file: Blob): void {
    if (!this.shown) return;
    const href = URL.createObjectURL(file);
    Object.assign(make("a"), { href, download: `${this.shown.job}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }
}
