// What the benchmarks share, with each other and with the tests.

export const median = (numbers) => [...numbers].sort((one, other) => one - other)[numbers.length >> 1];

const ROUNDS = 11;
const ROUND_MS = 100;

/** Prints each runner's median time for a call, and its ratio to the first's. */
export function race(title, runners) {
  const times = Object.values(runners).map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    Object.values(runners).forEach((run, place) => {
      const began = performance.now();
      let calls = 0;
      while (performance.now() - began < ROUND_MS) run(calls++);
      times[place].push((1000 * (performance.now() - began)) / calls);
    });
  }
  console.log(title);
  Object.keys(runners).forEach((name, place) => {
    const ratio = (median(times[place]) / median(times[0])).toFixed(2);
    console.log(`  ${name.padEnd(26)}${median(times[place]).toFixed(0).padStart(6)} µs  ${ratio}×`);
  });
}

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
