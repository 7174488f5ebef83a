// The cheapest routes among sites.

import { pathsOutput, toAnswer } from "./answers";
import * as read from "./arguments";
import { BUDGET, question, type Subject } from "./ask";
import { Call, output, runOn } from "./engine";
import type { Network, NetworkOptions } from "./types";

const NETWORK = { links: read.word, corridor: read.flag, paths: read.flag, ...BUDGET };

export function network(grid: Subject, sites: unknown, options?: NetworkOptions): Network {
  const args = question(grid, {}, options, NETWORK);
  read.sites(args, "sites", sites, grid);
  const reply = runOn(grid.map, Call.Network, args);
  const answer = toAnswer<Network>(reply, options?.corridor ? { corridor: output(1, Float64Array) } : {});
  if (options?.paths) pathsOutput(0).forEach((path, place) => (answer.links[place].path = path));
  return answer;
}
