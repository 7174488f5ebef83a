// Times whole jobs, from typed arrays to their answers, on a small map and a large one.
// Usage: node bench/jobs.mjs [MODULE], where MODULE is the path of another build's dist/node.mjs.

import { pathToFileURL } from "node:url";
import { seeded } from "./support.mjs";

const { Grid, melt } = await import(process.argv[2] ? pathToFileURL(process.argv[2]).href : "gridcleave");

/** Heights from 0 to 1: waves of every length, each as high as it is long. */
function relief(side, random) {
  const heights = new Float32Array(side * side);
  for (let length = side; length > 3; length /= 1.25) {
    const [angle, phase] = [random(), random()].map((turns) => 2 * Math.PI * turns);
    const [down, across] = [Math.sin(angle), Math.cos(angle)].map((part) => (2 * Math.PI * part) / length);
    for (let cell = 0; cell < heights.length; cell++)
      heights[cell] += length * Math.sin(down * Math.floor(cell / side) + across * (cell % side) + phase);
  }
  const [low, high] = [Math.min, Math.max].map((pick) => heights.reduce((one, other) => pick(one, other)));
  return heights.map((height) => (height - low) / (high - low));
}

function jobs(side) {
  const [shape, random] = [{ rows: side, cols: side }, seeded(side)];
  const heights = relief(side, random).map((height) => 1 + 3000 * height);
  const costs = Uint8Array.from(heights, (height) => 1 + height / 31);
  const isClear = (cell) => Math.abs((cell % side) + Math.floor(cell / side) - side + 1) > side - 8;
  const walls = Uint8Array.from(heights, (_, cell) => random() < 0.33 && !isClear(cell));
  const [start, middle, end] = [0, side >> 1, side - 1].map((place) => [place, place]);
  const overCosts = () => new Grid({ ...shape, costs, connectivity: 8 });
  return {
    "route over costs": () => overCosts().route(start, end).cost,
    "route through a maze": () => new Grid({ ...shape, walls }).route(start, end, { breaches: 1 }).cost,
    "cost distance": () => overCosts().costDistance(middle).costs[0],
    cut: () => new Grid({ ...shape, costs }).cut("left", "right").cost,
    flood: () => melt(heights, { ...shape, rule: "flood" }).loss[(side + 1) * (side >> 1)],
  };
}

for (const side of [128, 1024]) {
  for (const [name, job] of Object.entries(jobs(side))) {
    const answer = job();
    let best = Infinity;
    for (const first = performance.now(); performance.now() - first < 700; ) {
      const began = performance.now();
      job();
      best = Math.min(best, performance.now() - began);
    }
    console.log(`${side}² ${name.padEnd(22)}${best.toFixed(2).padStart(8)} ms  answer ${answer}`);
  }
}
