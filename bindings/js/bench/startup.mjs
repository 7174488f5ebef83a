// Times what a bot pays after a reset: decoding the module, loading it with its script, and the first cut. Each
// timing is a fresh process. The slim script holds its module, and decodes it during the first cut.
// Usage: node bench/startup.mjs [DIST OF ANOTHER BUILD]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
// The game keeps a binary module as base64, and decodes it with this `Buffer`, which is plain JavaScript.
import { Buffer as GameBuffer } from "buffer/index.js";
import { median, randomRoom, seeded } from "./support.mjs";

const ROUNDS = 15;

/** A room of the game's default world where that is at hand, or else a random one. */
function roomWalls() {
  const file = new URL("../../../../shared/data/screeps/W9N9.txt", import.meta.url);
  if (!existsSync(file)) return randomRoom(seeded(3));
  return Uint8Array.from(readFileSync(file, "utf8").trim(), (digit) => digit & 1);
}

function timeOnce(scriptFile, wasmFile) {
  const [script, encoded] = [readFileSync(scriptFile, "utf8"), wasmFile && readFileSync(wasmFile, "base64")];
  const [walls, module] = [roomWalls(), { exports: {} }];
  const began = performance.now();
  const bytes = encoded && GameBuffer.from(encoded, "base64");
  const decoded = performance.now();
  vm.compileFunction(script, ["module", "exports"])(module, module.exports);
  const { Grid, initSync } = module.exports;
  if (bytes) initSync(bytes);
  const loaded = performance.now();
  const grid = Grid.screeps ? Grid.screeps(walls) : new Grid({ rows: 50, cols: 50, walls, connectivity: 8 });
  const { cost } = grid.cut("xy:25,25+5", "exits", Grid.screeps ? {} : { noBuild: "exits+1" });
  const ended = performance.now();
  return {
    cost,
    size: bytes?.length ?? Buffer.byteLength(script),
    times: [decoded - began, loaded - decoded, ended - loaded, ended - began],
  };
}

function race(other) {
  const dist = fileURLToPath(new URL("../dist", import.meta.url));
  const files = (folder, script, wasm) => [join(folder, script), join(folder, wasm)];
  const builds = {
    ...(other && { other: files(other, "gridcleave.js", "gridcleave.wasm") }),
    full: files(dist, "gridcleave.js", "gridcleave.wasm"),
    slim: [join(dist, "gridcleave_slim.js")],
  };
  const fresh = (build) => JSON.parse(execFileSync(process.execPath, [process.argv[1], "--once", ...build]));
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(builds).map(fresh));
  assert.equal(new Set(rounds.flat().map(({ cost }) => cost)).size, 1);
  console.log(`Median ms of ${ROUNDS} fresh processes\n           bytes  decode    load     cut     all`);
  const medians = (place) => [0, 1, 2, 3].map((step) => median(rounds.map((round) => round[place].times[step])));
  Object.keys(builds).forEach((name, place) => {
    const figures = [String(rounds[0][place].size), ...medians(place).map((time) => time.toFixed(1))];
    const share = (medians(place)[3] / medians(0)[3]).toFixed(2);
    console.log(`${name.padEnd(8)}${figures.map((figure) => figure.padStart(8)).join("")}  ${share}×`);
  });
}

if (process.argv[2] === "--once") console.log(JSON.stringify(timeOnce(...process.argv.slice(3))));
else race(process.argv[2]);
