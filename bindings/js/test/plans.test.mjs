// Barriers by length and by reward, and melts with levels and sites.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, melt } from "gridcleave";

const RIDGE = [[9, 2, 9, 5, 7]];

test("a protected cell may be blocked, and a source may not", () => {
  const grid = new Grid({ rows: 1, cols: 3, costs: [1, 5, 1] });
  assert.deepEqual([grid.cut(null, "right", { protect: "left" }).cost, grid.cut("left", "right").cost], [1, 5]);
});

test("each row of a trade-off is the cut of its reward", () => {
  const grid = new Grid({ rows: 1, cols: 9, costs: [1, 1, 9, 2, 9, 9, 9, 8, 1] });
  const { tradeoff } = grid.cut("left", "right", { tradeoff: true });
  assert.deepEqual(
    tradeoff.map(({ cost, kept }) => `${cost} keeps ${kept}`),
    ["1 keeps 1", "2 keeps 3", "8 keeps 7"],
  );
  for (const { cost, kept, reward } of tradeoff) {
    for (const form of [reward, new Float64Array(9).fill(reward)]) {
      const cut = grid.cut("left", "right", { reward: form });
      assert.deepEqual([cut.cost, cut.kept], [cost, kept]);
    }
  }
  assert.throws(() => grid.cut("left", "right", { reward: -1 }), /^Error: reward.*-1/);
  assert.throws(() => grid.cut("left", "right", { reward: [1] }), /^Error: reward.*9 values/);
  assert.throws(() => grid.cut("left", "right", { reward: 1, tradeoff: true }), /^Error: tradeoff.*reward/);
});

test("a barrier priced by length is a line", () => {
  const { length, lines } = new Grid({ rows: 3, cols: 3 }).cut("left", "right", { price: "length" });
  assert.deepEqual([length, lines.length], [3, 1]);
  assert.deepEqual(lines[0].map(([row]) => row).sort(), [-0.5, 0, 1, 2, 2.5]);
});

test("levels are a list, an array or a range, and the story ends at until", () => {
  for (const levels of [[1, 3, 5], Uint8Array.of(1, 3, 5), "1:5:2", "1,3,5"]) {
    const rows = melt(RIDGE, { rule: "level", levels }).levels;
    assert.deepEqual(
      rows.map(({ time, pieces, lost }) => `${time} ${pieces} ${lost}`),
      ["1 1 0", "3 2 1", "5 3 2"],
    );
  }
  assert.equal(melt(RIDGE, { rule: "level", until: 1 }).status, "holds");
  assert.throws(() => melt(RIDGE, { levels: "1:5:0" }), /^Error: levels.*step/);
  assert.throws(() => melt(RIDGE, { levels: [1, "2"] }), /levels\[1\] must be a number/);
});

test("sites part from each other, or from the target", () => {
  const sites = { west: [0, 0], mid: { x: 2, y: 0 }, east: "right" };
  const { pairs } = melt(RIDGE, { rule: "level", sites });
  assert.deepEqual(
    pairs.map(({ from, to, parted }) => `${from} ${to} ${parted}`),
    ["west mid 2", "west east 2", "mid east 5"],
  );
  const story = melt(Grid.read("9 2 9 5 7"), { rule: "level", sites, target: [0, 2] });
  assert.deepEqual(story.sites[2], { name: "east", lost: 7, parted: 5, neck: [0, 3], cause: "neck" });
});

test("isolation and depth are arrays beside the JSON", () => {
  const story = melt(RIDGE, { rule: "level", target: [0, 2], isolation: true, depth: true, at: 6 });
  assert.deepEqual([story.isolation, story.depth], [Float64Array.of(2, 2, 9, 5, 5), Float64Array.of(0, 4, 0, 1, 0)]);
  assert.doesNotMatch(JSON.stringify(story), /"depth"|"isolation"/);
  assert.throws(() => melt(RIDGE, { isolation: true }), /isolation needs target/);
  assert.throws(() => melt(RIDGE, { rule: "level", depth: true }), /depth needs at/);
});
