// The options and answers of routes.

import type { Answer, Cell, Limits } from "./common";

/** The options of {@link Grid.field}. */
export interface FieldOptions extends Limits {
  /** How many walls a route may enter; by default 0. */
  breaches?: number | "any";
}

/** The options of {@link Grid.route}. */
export interface RouteOptions extends Limits {
  /** How many walls the route may enter; by default 0. `"fewest"` is the cheapest of those that enter the fewest. */
  breaches?: number | "any" | "fewest";
  /** Also lists what each further breach saves. */
  tradeoff?: boolean;
}

/** The least cost of a route with so many breaches. */
export interface Tradeoff {
  breaches: number;
  cost: number;
}

/** A cheapest route. */
export interface FoundRoute extends Answer {
  status: "found";
  cost: number;
  steps: number;
  /** The sum of the steps' lengths. */
  length: number;
  /** From start to end, both included. */
  path: Cell[];
  /** The walls entered, in order. */
  breached: Cell[];
  /** If asked for: by rising breaches, each count that lowers the cost. */
  tradeoff?: Tradeoff[];
}

/** There is no route within the budget. */
export interface NoRoute extends Answer {
  status: "unreachable";
  cost: null;
  /** The smallest budget that would do, or null where none would. */
  breaches_needed: number | null;
  /** `breaches_needed` again. Not enumerable. */
  breachesNeeded: number | null;
  tradeoff?: Tradeoff[];
}

/** The answer of {@link Grid.route}. */
export type Route = FoundRoute | NoRoute;
