// Routes, fields and the check for a way.

import { plainRoute } from "./abi";
import { toAnswer } from "./answers";
import * as read from "./arguments";
import { question, type Subject } from "./ask";
import { Call, output, runOn, slotOf } from "./engine";
import { optionsOf } from "./options";
import type { PartialRoute, QueryAnswer, Route, RoutesOptions } from "./types";

const ENDS = { source: null, target: null };
const ROUTE = optionsOf("route", { ...ENDS, paths: null });
const ROUTES = optionsOf("route", ENDS);
const FIELD = optionsOf("route", { ...ENDS, paths: null, tradeoff: null, closest: null, breachesNeeded: null });

/** The rules of a route with no option, on each map whose routes have shown that they have only these fields. */
const plainRules = new WeakMap<object, object>();
const PLAIN_FIELDS = "status,cost,steps,length,path,breached,rules";

export function route(grid: Subject, source: unknown, target: unknown, options: unknown): Route | PartialRoute {
  const rules = options === undefined && plainRules.get(grid.map);
  const from = rules && read.plainCell(source, grid);
  const to = from && read.plainCell(target, grid);
  const answer = to && plainRoute(slotOf(grid.map), from, to, rules);
  if (answer) return toAnswer({ answer, warnings: [] });

  const reply = runOn(grid.map, Call.Route, question(grid, { source, target }, options, ROUTE));
  const isPlain = options === undefined && reply.warnings.length === 0 && String(Object.keys(reply.answer)) === PLAIN_FIELDS;
  if (isPlain) plainRules.set(grid.map, { ...(reply.answer.rules as object) });
  return toAnswer(reply);
}

export function routes(grid: Subject, queries: unknown, options?: RoutesOptions): QueryAnswer[] {
  if (!Array.isArray(queries)) read.refuse("queries", "a list of pairs [from, to]", queries);
  const cells = new Uint32Array(4 * queries.length);
  for (let place = 0; place < queries.length; place++) {
    const pair: unknown = queries[place];
    if (!Array.isArray(pair) || pair.length !== 2) read.refuse(`queries[${place}]`, "a pair [from, to]", pair);
    for (const end of [0, 1])
      cells.set(read.oneCell(`queries[${place}][${end}]`, pair[end], grid), 4 * place + 2 * end);
  }
  const args = [{ name: "paths", value: "true" }, ...question(grid, {}, options, ROUTES), { name: "queries", value: { cells } }];
  const answers = runOn(grid.map, Call.Routes, args).answer.routes as Record<string, unknown>[];
  return answers.map((answer) => toAnswer({ answer, warnings: [] }));
}

export function field(grid: Subject, source: unknown, options: unknown): Float64Array {
  runOn(grid.map, Call.Field, question(grid, { source }, options, FIELD));
  return output(0, Float64Array);
}

export function connects(grid: Subject, source: unknown, target: unknown): boolean {
  return runOn(grid.map, Call.Connects, question(grid, { source, target }, null, FIELD)).answer.connects as boolean;
}
