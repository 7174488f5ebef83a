// What the tests share.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";

export { randomRoom, seeded } from "../bench/support.mjs";

/** A path, from the package's folder. */
export const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
export const wasm = () => readFileSync(path("dist/gridcleave.wasm"));
export const slimScript = () => readFileSync(path("dist/gridcleave_slim.js"), "utf8");
export const script = () => readFileSync(path("dist/gridcleave.js"), "utf8");

/** For each table in tests/cases, the names and contents of its small cases. */
export const tables = Object.fromEntries(
  readdirSync(path("../../tests/cases"))
    .filter((file) => file.endsWith(".toml"))
    .map((file) => [file.slice(0, -5), Object.entries(parse(readFileSync(path(`../../tests/cases/${file}`), "utf8")))]),
);
export const cases = tables.known;
