// Times what a bot pays after a reset, for each recipe of docs/screeps.md: loading the slim script, and the job. Each
// timing is a fresh process.

import { execFileSync } from "node:child_process";
import { rangeBetween, rooms, server, TILES } from "../test/game.mjs";
import { median } from "./support.mjs";

const ROOMS = 8;

const isVital = (room) => (tile) =>
  rangeBetween(tile, room.spawn.pos) <= 3 || rangeBetween(tile, room.controller.pos) <= 1;

/** Each sets the scene, and gives the job. */
const JOBS = {
  "plain plan"(game, room) {
    Object.assign(game.Game, { time: 1, rooms: { room } });
    return () => game.require("main").loop();
  },
  "roomier base"(game, room) {
    const protect = [
      { pos: room.spawn.pos, range: 3 },
      { pos: room.controller.pos, range: 1 },
    ];
    return () => game.require("roomiest")(room, protect, 10);
  },
  siege(game, room) {
    const ring = TILES.filter((tile) => rangeBetween(tile, room.spawn.pos) === 4 && room.canBuild(tile));
    room.structures.push(...ring.map((pos) => ({ structureType: "rampart", pos, hits: 1e6 + 1e3 * pos.x })));
    return () => game.require("siege")(room, room.spawn);
  },
};

async function timeOnce(name, place) {
  const room = rooms()[place];
  // The game hands out its terrain at once.
  const terrain = room.getTerrain().getRawBuffer();
  room.getTerrain = () => ({ getRawBuffer: () => terrain });
  const job = JOBS[name](server(), room);
  // Lets the compiler finish with the stand-in's own code.
  await new Promise((resolve) => setTimeout(resolve, 20));
  const began = performance.now();
  job();
  return performance.now() - began;
}

function race() {
  const canBeSafe = (room) => !room.flood(TILES.filter(room.canBuild)).some(isVital(room));
  const fit = rooms().flatMap((room, place) => (canBeSafe(room) && TILES.some(room.isExit) ? [place] : []));
  const places = fit.filter((_, nth) => nth % Math.ceil(fit.length / ROOMS) === 0);
  const fresh = (name, place) => Number(execFileSync(process.execPath, [process.argv[1], name, place]));
  const rounds = places.map((place) => Object.keys(JOBS).map((name) => fresh(name, place)));
  console.log(`ms in a fresh process, over ${places.length} rooms\n               median   worst`);
  Object.keys(JOBS).forEach((name, job) => {
    const times = rounds.map((round) => round[job]);
    const figures = [median(times), Math.max(...times)].map((time) => time.toFixed(1).padStart(8));
    console.log(
      `${name.padEnd(13)}${figures.join("")}  ${(median(times) / median(rounds.map(([plain]) => plain))).toFixed(2)}×`,
    );
  });
}

if (process.argv[2]) console.log(await timeOnce(...process.argv.slice(2)));
else race();
