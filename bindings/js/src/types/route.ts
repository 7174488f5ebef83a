// The options and answers of routes.

import type { Answer, Cell, Limits } from "./common";

/** The options of {@link Grid.field}. */
export interface FieldOptions extends Limits {
  /** How many walls a route may enter; by default 0. */
  breaches?: number | "any";
  /** One breach covers up to this many walls in a row, as a bridge does; by default 1. */
  span?: number;
  /** How many cells a site or a lone cell may move off a blocked one. By default only sites move, by 1. */
  snap?: number;
}

/** The options of {@link Grid.route}. */
export interface RouteOptions extends Limits {
  /** How many walls the route may enter; by default 0. `"fewest"` is the cheapest of those that enter the fewest. */
  breaches?: number | "any" | "fewest";
  /** Also lists what each further breach saves. */
  tradeoff?: boolean;
  /** One breach covers up to this many walls in a row, as a bridge does; by default 1. */
  span?: number;
  /** How many cells a site or a lone cell may move off a blocked one. By default only sites move, by 1. */
  snap?: number;
  /** `false` skips the search for `breaches_needed`, so that a boxed-in start costs only its box. */
  breachesNeeded?: boolean;
}

/** The options of {@link Grid.route}, with one that allows a partial route. */
export interface ClosestOptions extends RouteOptions {
  /** Where no route arrives, goes to the open cell within reach that lies nearest to the target. */
  closest?: boolean;
}

/** The options of {@link Grid.routes}. */
export interface RoutesOptions extends Omit<ClosestOptions, "snap"> {
  /** `false` leaves out each `path`, which is faster. */
  paths?: boolean;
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
  /** With `anyAngle`: the positions at which it turns, both ends included. They are whole at the centre of a cell. */
  line?: [row: number, col: number][];
  /** The walls entered, in order. */
  breached: Cell[];
  /** With `span` or `hardness`: what the route took from the budget. */
  breaches?: number;
  /** If asked for: by rising breaches, each count that lowers the cost. */
  tradeoff?: Tradeoff[];
}

/** A route toward a target that is out of reach. */
export interface PartialRoute extends Omit<FoundRoute, "status"> {
  status: "partial";
}

/** There is no route within the budget. */
export interface NoRoute extends Answer {
  status: "unreachable";
  cost: null;
  /** The smallest budget that would do, or null where none would. It is left out under `breachesNeeded: false`. */
  breaches_needed: number | null;
  /** `breaches_needed` again. Not enumerable. */
  breachesNeeded: number | null;
  tradeoff?: Tradeoff[];
}

/** The answer of {@link Grid.route}. */
export type Route = FoundRoute | NoRoute;

/** A query whose start is blocked. */
export interface FailedQuery extends Answer {
  status: "error";
  cost: null;
  error: string;
}

/** One of the answers of {@link Grid.routes}. Under `paths: false` it has no `path`. */
export type QueryAnswer = (Route | PartialRoute | FailedQuery) & { from: Cell; to: Cell };
