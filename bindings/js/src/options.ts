// The options of each job. The module declares them, and tells what each takes.

import * as read from "./arguments";
import { Call, run } from "./engine";

type Readers = Record<string, read.Reader>;
type Set = "read" | "grid" | "route" | "costDistance" | "network" | "cut" | "melt";

const { flag, number, count, word, wordOrNumber, budget, times, region, sites, surface, layers } = read;
const READERS: Readers = { flag, number, count, word, wordOrNumber, budget, times, region, sites, surface, layers };

let declared: Record<Set, Record<string, string>> | undefined;

/**
 * Gives the readers of a set of options, and of the limits. `changes` adds or replaces some, and with null leaves out
 * those that a job takes as arguments of its own. The module is asked on first use.
 */
export function optionsOf(set: Set, changes: Record<string, read.Reader | null> = {}): () => Readers {
  let readers: Readers | undefined;
  return () => {
    if (readers) return readers;
    declared ??= run(Call.Options, []).answer as NonNullable<typeof declared>;
    const own: Readers = {};
    for (const [name, takes] of Object.entries(declared[set])) own[name] = READERS[takes];
    readers = {};
    for (const [name, reader] of Object.entries({ ...own, ...changes, ...read.LIMITS }))
      if (reader) readers[name] = reader;
    return readers;
  };
}
