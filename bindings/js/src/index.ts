// Exact, fast routes, cuts and melts on grids.

export { init, initSync } from "./abi";
export { Grid } from "./grid";
export { melt } from "./melt";
export type * from "./types";
