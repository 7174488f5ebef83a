// Keeps the drawings in the page's address, and carries over a reload whatever the address does not hold.

import { writeAddress } from "../model/address";
import type { Job, Scene } from "../model/scene";

/** Browsers refuse to change the address more often than every so many milliseconds. */
const PAUSE = 350;
const STORE = "gridcleave-playground";

/** The fragment with which the page opens: what the last page in this tab left for this address, or else the address. */
export function openingFragment(): string {
  try {
    const [address, whole] = sessionStorage.getItem(STORE)?.split("\n") ?? [];
    sessionStorage.removeItem(STORE);
    return address === location.hash ? whole : location.hash;
  } catch {
    return location.hash;
  }
}

export class Keeper {
  /** The jobs whose drawings are too large for the address. */
  leftOut: Job[] = [];
  private isBehind = false;
  private lastWrite = -PAUSE;
  private timer = 0;

  /** `state` gives the job on show and the scenes to keep. `onWrite` is called when `leftOut` may have changed. */
  constructor(
    private readonly state: () => [Job, Scene[]],
    private readonly onWrite: () => void,
  ) {
    addEventListener("pagehide", () => this.handOver());
  }

  /** For a change that more may follow, as in a drag. */
  saveSoon(): void {
    this.isBehind = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), PAUSE);
  }

  /** For a finished act. */
  save(): void {
    this.saveSoon();
    if (performance.now() - this.lastWrite >= PAUSE) this.write();
  }

  /** Leaves the address as it is, since it was not this page that set it. */
  rest(): void {
    clearTimeout(this.timer);
    this.isBehind = false;
    this.leftOut = [];
  }

  private write(): void {
    const { fragment, leftOut } = writeAddress(...this.state());
    history.replaceState(null, "", fragment);
    this.rest();
    this.lastWrite = performance.now();
    this.leftOut = leftOut;
    this.onWrite();
  }

  private handOver(): void {
    const isWhole = !this.isBehind && this.leftOut.length === 0;
    // If the store has no room for everything, it gets what the address would have.
    for (const longest of [Infinity, undefined]) {
      try {
        if (isWhole) return sessionStorage.removeItem(STORE);
        return sessionStorage.setItem(STORE, `${location.hash}\n${writeAddress(...this.state(), longest).fragment}`);
      } catch {
        continue;
      }
    }
  }
}
