// What updates have made of a map's cells, from which it can be built again as it is now, or as it was for an answer.

import type { Argument } from "./abi";

type Recipe = readonly Argument[];

interface Changes {
  /** By row and column: the kind that a cell came to, as the module numbers it, and the last cost given to it. */
  readonly cells: Map<string, { row: number; col: number; kind: number; cost: Argument | undefined }>;
  /** Whether an answer has these, so that the next update must work on a copy. */
  isShared: boolean;
}

const KINDS = ["open", "wall", "solid"];
const changed = new WeakMap<Recipe, Changes>();

/** Notes an update. `found` has the row, column and kind of each of its cells. */
export function note(map: Recipe, found: Uint32Array, cost: Argument | undefined): void {
  let changes = changed.get(map);
  if (!changes || changes.isShared) changed.set(map, (changes = { cells: new Map(changes?.cells), isShared: false }));
  for (let place = 0; place < found.length; place += 3) {
    const [row, col, kind] = [found[place], found[place + 1], found[place + 2]];
    const key = `${row},${col}`;
    changes.cells.set(key, { row, col, kind, cost: cost ?? changes.cells.get(key)?.cost });
  }
}

/** The arguments of updates that bring the map, as first built, to where it is. */
export function updatesOf(map: Recipe): Argument[][] {
  const alike = new Map<string, { args: Argument[]; cells: number[] }>();
  for (const { row, col, kind, cost } of changed.get(map)?.cells.values() ?? []) {
    const key = `${kind} ${cost?.value as string}`;
    const update = alike.get(key) ?? { args: [{ name: "kind", value: KINDS[kind] }, ...(cost ? [cost] : [])], cells: [] };
    alike.set(key, update);
    update.cells.push(row, col);
  }
  return [...alike.values()].map(({ args, cells }) => [
    ...args,
    { name: "region", value: { cells: Uint32Array.from(cells) } },
  ]);
}

/** A function that gives the map as it is now, whatever updates come before it is called. */
export function asItIs(map: Recipe): () => Recipe {
  const changes = changed.get(map);
  if (changes) changes.isShared = true;
  let earlier: Recipe | undefined;
  return () => {
    if (changed.get(map) === changes) return map;
    earlier ??= [...map];
    if (changes) changed.set(earlier, changes);
    return earlier;
  };
}
