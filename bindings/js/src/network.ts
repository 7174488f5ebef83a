// The cheapest routes among sites.

import { toAnswer } from "./answers";
import * as read from "./arguments";
import { question, type Subject } from "./ask";
import { Call, runOn } from "./engine";
import { optionsOf } from "./options";
import type { Network, NetworkOptions } from "./types";

const NETWORK = optionsOf("network", { sites: null });

export function network(grid: Subject, sites: unknown, options?: NetworkOptions): Network {
  const args = [{ name: "paths", value: "false" }, ...question(grid, {}, options, NETWORK)];
  read.sites(args, "sites", sites, grid);
  const answer = toAnswer<Network>(runOn(grid.map, Call.Network, args));
  for (const link of answer.links) {
    if (options?.paths) Object.defineProperty(link, "path", { enumerable: true });
    else delete link.path;
  }
  return answer;
}
