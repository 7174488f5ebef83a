// Races gridcleave against a plain Dinic on every room of a Screeps world that has a controller.
// Usage: node bench/screeps.mjs [WORLD.json]

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { Grid } from "gridcleave";
import slim from "gridcleave/slim";
import { dinicCut } from "./dinic.mjs";

const TARGET = 20;
const ROUNDS = 11;
/** A runner goes over all rooms again and again for this long in each round, so that each is as warm as the others. */
const ROUND_MS = 300;

const world = process.argv[2] ?? new URL("../../../../shared/data/screeps/default-world.json", import.meta.url);
if (!existsSync(world)) {
  console.log(`Skipped: there is no world at ${world}.`);
  process.exit(0);
}
const rooms = JSON.parse(readFileSync(world, "utf8"))
  .rooms.filter((room) => room.objects.some((object) => object.type === "controller"))
  .map(({ terrain }) => ({
    terrain,
    tiles: Uint8Array.from(terrain),
    walls: Uint8Array.from(terrain, (digit) => digit & 1),
  }));

const runners = {
  Dinic: ({ walls }) => dinicCut(walls, 20, 30),
  "new Grid": ({ walls }) =>
    new Grid({ rows: 50, cols: 50, walls, connectivity: 8 }).cut("20,20:30,30", "exits", { noBuild: "exits+1" }).cells,
  "Grid.screeps": ({ tiles }) => Grid.screeps(tiles).cut({ x: 25, y: 25, range: 5 }).cells,
  slim: ({ tiles }) => slim.Grid.screeps(tiles).cut({ x: 25, y: 25, range: 5 }).cells,
  "Grid.read": ({ terrain }) => Grid.read(terrain).cut("20,20:30,30").cells,
};

const sizes = (run) => rooms.map((room) => run(room).length);
const expected = sizes(runners.Dinic);
const times = Object.fromEntries(Object.keys(runners).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, run] of Object.entries(runners)) {
    assert.deepEqual(sizes(run), expected, name);
    const began = performance.now();
    let passes = 0;
    for (; performance.now() - began < ROUND_MS; passes++) sizes(run);
    times[name].push((1000 * (performance.now() - began)) / (passes * rooms.length));
  }
}

const median = (name) => [...times[name]].sort((one, other) => one - other)[ROUNDS >> 1];
console.log(
  `${rooms.length} rooms, ${expected.reduce((sum, size) => sum + size)} cells cut; median of ${ROUNDS} rounds`,
);
for (const name of Object.keys(runners)) {
  const ratio = name === "Dinic" ? "" : `${(median("Dinic") / median(name)).toFixed(1)}× (target ${TARGET}×)`;
  console.log(`${name.padEnd(12)} ${median(name).toFixed(0).padStart(6)} µs a room  ${ratio}`);
}
