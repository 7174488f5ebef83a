// The types of the options and the answers.

export type * from "./common";
export type * from "./cut";
export type * from "./distance";
export type * from "./game";
export type * from "./grid";
export type * from "./melt";
export type * from "./route";
export type * from "./screeps";
