// Races gridcleave against a plain Dinic on every room of a Screeps world that has a controller.
// Usage: node bench/screeps.mjs [WORLD.json]

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { Grid } from "gridcleave";
import { dinicCut } from "./dinic.mjs";

const TARGET = 20;
const ROUNDS = 15;

const world = process.argv[2] ?? new URL("../../../../shared/data/screeps/default-world.json", import.meta.url);
if (!existsSync(world)) {
  console.log(`Skipped: there is no world at ${world}.`);
  process.exit(0);
}
const rooms = JSON.parse(readFileSync(world, "utf8"))
  .rooms.filter((room) => room.objects.some((object) => object.type === "controller"))
  .map(({ terrain }) => ({ terrain, walls: Uint8Array.from(terrain, (digit) => digit & 1) }));

const runners = {
  Dinic: ({ walls }) => dinicCut(walls, 20, 30),
  "new Grid": ({ walls }) =>
    new Grid({ rows: 50, cols: 50, walls, connectivity: 8 }).cut("20,20:30,30", "exits", { noBuild: "exits+1" }).cells,
  "Grid.read": ({ terrain }) => Grid.read(terrain).cut("20,20:30,30").cells,
};

const expected = rooms.map((room) => runners.Dinic(room).length);
const times = Object.fromEntries(Object.keys(runners).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, run] of Object.entries(runners)) {
    const began = performance.now();
    const sizes = rooms.map((room) => run(room).length);
    times[name].push((1000 * (performance.now() - began)) / rooms.length);
    assert.deepEqual(sizes, expected, name);
  }
}

const median = (name) => [...times[name]].sort((one, other) => one - other)[ROUNDS >> 1];
console.log(
  `${rooms.length} rooms, ${expected.reduce((sum, size) => sum + size)} cells cut; median of ${ROUNDS} rounds`,
);
for (const name of Object.keys(runners)) {
  const ratio = name === "Dinic" ? "" : `${(median("Dinic") / median(name)).toFixed(1)}× (target ${TARGET}×)`;
  console.log(`${name.padEnd(10)} ${median(name).toFixed(0).padStart(6)} µs a room  ${ratio}`);
}
