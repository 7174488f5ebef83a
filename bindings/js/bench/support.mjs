// What the benchmarks share, with each other and with the tests.

export const median = (numbers) => [...numbers].sort((one, other) => one - other)[numbers.length >> 1];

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
