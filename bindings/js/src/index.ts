// Exact, fast routes, cuts and melts on grids.

export { init, initSync } from "./engine";
export { Grid } from "./grid";
export { judge, type Problem, type Verdict } from "./judge";
export { melt } from "./melt";
export type * from "./types";
