// What the tests share.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";

/** A path, from the package's folder. */
export const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
export const wasm = () => readFileSync(path("dist/gridcleave.wasm"));
export const script = () => readFileSync(path("dist/gridcleave.js"), "utf8");

/** For each table in tests/cases, the names and contents of its small cases. */
export const tables = Object.fromEntries(
  readdirSync(path("../../tests/cases"))
    .filter((file) => file.endsWith(".toml"))
    .map((file) => [file.slice(0, -5), Object.entries(parse(readFileSync(path(`../../tests/cases/${file}`), "utf8")))]),
);
export const cases = tables.known;

/** Numbers from 0 up to 1, the same on every run. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A Screeps room's walls: a rim with two gaps, and boulders. */
export function randomRoom(random) {
  return Uint8Array.from({ length: 2500 }, (_, cell) => {
    const [row, col] = [Math.floor(cell / 50), cell % 50];
    if (row % 49 === 0 || col % 49 === 0) return row > 10 && row < 30 ? 0 : 1;
    return random() < 0.35 ? 1 : 0;
  });
}
