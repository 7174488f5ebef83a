// The options of a Screeps room, and the jobs of the slim module.

import type { Limits, Region, Values } from "./common";
import type { CutOptions, FoundCut, NoCut } from "./cut";
import type { FoundRoute, NoRoute, RouteOptions } from "./route";

/** A `Room.Terrain`, what its `getRawBuffer()` gives, or its 2,500 digits. */
export type RoomTerrain = { get(x: number, y: number): number } | Values | string;

/** What stands in a room. */
export interface RoomOptions {
  /** Ramparts and walls: they block a cut's attackers for free, and a route may breach them. */
  walls?: Region;
  /** Tiles that are never entered, besides rock. */
  solid?: Region;
  /** What each of the `walls` takes from a route's budget, such as its hit points, at `y * 50 + x`. */
  hardness?: Values;
}

/** The options of {@link Grid.screeps}. */
export interface ScreepsOptions extends RoomOptions, Limits {
  /** A `PathFinder.CostMatrix`, or its entries at `x * 50 + y`. It prices routes: 0 is the terrain's cost, 255 blocked. */
  costMatrix?: { get(x: number, y: number): number } | Values;
  /** What a route pays for a plain tile; by default 1. */
  plainCost?: number;
  /** What a route pays for a swamp tile; by default 5. */
  swampCost?: number;
  /** What a cut pays for each tile, at `y * 50 + x`; by default 1. */
  buildCosts?: Values;
}

/** The options of a cut in the slim module. */
export interface RoomCutOptions extends Pick<CutOptions, "protect" | "noBuild" | "nearest" | "tradeoff"> {
  /** What each kept tile is worth, in ramparts. */
  reward?: number;
}

type Shared = "status" | "cost" | "cells" | "warnings";

/** The answer of a cut in the slim module. */
export type RoomCut =
  Pick<FoundCut, Shared | "inside" | "insideMask" | "kept" | "earned" | "tradeoff"> | Pick<NoCut, Shared | "leak">;

/** The options of a route in the slim module. */
export type RoomRouteOptions = Pick<RouteOptions, "breaches">;

/** The answer of a route in the slim module. */
export type RoomRoute =
  | Required<Pick<FoundRoute, "status" | "cost" | "steps" | "path" | "breached" | "breaches" | "warnings">>
  | Pick<NoRoute, "status" | "cost" | "warnings">;
