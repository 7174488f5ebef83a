// The module's calls, and the maps that it holds for them.
//
// A grid is only the arguments that build it, and its changes. The module holds a few built maps, and any other is built again when it
// is next used. So a grid owns no memory there, and needs no freeing.

import { invoke, output, prepare, release, type Argument, type Reply } from "./abi";
import { note, updatesOf } from "./changes";

export { output, textOutput, type Argument, type Reply } from "./abi";

/** The calls of the module, in its order. */
export enum Call {
  Load,
  Route,
  Field,
  Cut,
  Mask,
  Melt,
  PiecesAt,
  Routes,
  Connects,
  CostDistance,
  Path,
  Network,
  Options,
  Update,
  Reachable,
  // Only the playground's module has these.
  Layers = 100,
  Puzzle,
  Readings,
  Verdict,
}

interface Held {
  readonly map: readonly Argument[];
  readonly slot: number;
  readonly cells: number;
  /** Whether it had to be built again, which shows that its owner comes back to it. */
  readonly isRevisited: boolean;
}

/** The slot that stays empty, for calls on no map. */
const NO_MAP = 0;
/** The map used last stays beside a new one, up to this size. */
const MOST_CELLS_OF_LAST = 2 ** 24;
/** Older maps stay only if revisited, so that a new grid for every frame leaves no trail; and only up to these sums. */
const MOST_OLDER = 128;
const MOST_CELLS_OF_OLDER = 2 ** 21;

/** The maps that an instance holds, with the one used last in front. */
let held: Held[] = [];
let holder: object | undefined;

function heldMaps(): Held[] {
  const instance = prepare();
  if (instance !== holder) held = [];
  holder = instance;
  return held;
}

/** Frees the maps that should not stay beside one more, and gives an empty slot. */
function makeRoom(): number {
  const before = heldMaps();
  let [older, cells] = [0, 0];
  const stays = (map: Held, place: number): boolean =>
    place === 0
      ? map.cells <= MOST_CELLS_OF_LAST
      : map.isRevisited && ++older <= MOST_OLDER && (cells += map.cells) <= MOST_CELLS_OF_OLDER;
  held = before.filter(stays);
  const taken = new Set(held.map(({ slot }) => slot));
  for (const { slot } of before) if (!taken.has(slot)) release(slot);
  let slot = NO_MAP + 1;
  while (taken.has(slot)) slot++;
  return slot;
}

/** Has the module build this map, and gives its shape and warnings. */
export function load(map: readonly Argument[], isRevisited = false): Reply {
  const slot = makeRoom();
  const facts = invoke(Call.Load, slot, map);
  const { rows, cols } = facts.answer as { rows: number; cols: number };
  for (const args of updatesOf(map)) invoke(Call.Update, slot, args);
  held.unshift({ map, slot, cells: rows * cols, isRevisited });
  return facts;
}

/** The slot that holds this map, which is built again if need be. */
export function slotOf(map: readonly Argument[]): number {
  const place = heldMaps().findIndex((other) => other.map === map);
  if (place < 0) load(map, true);
  else if (place > 0) held.unshift(...held.splice(place, 1));
  return held[0].slot;
}

/** Runs a call on a map. Bad input throws. */
export function runOn(map: readonly Argument[], call: Call, args: readonly Argument[]): Reply {
  return invoke(call, slotOf(map), args);
}

/** Updates a map, now and whenever it is built again. */
export function runUpdate(map: readonly Argument[], args: readonly Argument[]): void {
  runOn(map, Call.Update, args);
  note(map, output(0, Uint32Array), args.find(({ name }) => name === "cost"));
}

/** Runs a call that needs no map. */
export function run(call: Call, args: readonly Argument[]): Reply {
  prepare();
  return invoke(call, NO_MAP, args);
}
