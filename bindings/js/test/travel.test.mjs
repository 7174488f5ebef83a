// How a route moves, batches, cost distances and networks.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid } from "gridcleave";
import { seeded } from "./support.mjs";

const [ROWS, COLS] = [9, 13];
const CELLS = Array.from({ length: ROWS * COLS }, (_, place) => [Math.floor(place / COLS), place % COLS]);
const at = ([row, col]) => row * COLS + col;
const row = (cols, options) => new Grid({ rows: 1, cols, ...options });
const near = (got, want) => assert.ok(Math.abs(got - want) <= 1e-9 * want, `${got} is not ${want}`);

/** A map whose corners are open, with whole costs, and diagonals that cost as much as side steps. */
function randomMap(seed) {
  const random = seeded(seed);
  const costs = CELLS.map(() => 1 + Math.floor(random() * 9));
  const walls = CELLS.map(([row, col]) => random() < 0.4 && (row % (ROWS - 1) > 0 || col % (COLS - 1) > 0));
  return {
    costs,
    walls,
    grid: new Grid({ rows: ROWS, cols: COLS, costs, walls, connectivity: seed % 2 ? 8 : 4, diagonal: 1 }),
  };
}

function assertWay({ costs, walls }, path, from, to, cost, breaches) {
  assert.deepEqual([path[0], path.at(-1)], [from, to]);
  path
    .slice(1)
    .forEach(([row, col], place) =>
      assert.equal(Math.max(Math.abs(row - path[place][0]), Math.abs(col - path[place][1])), 1),
    );
  assert.equal(
    path.slice(1).reduce((sum, cell) => sum + costs[at(cell)], 0),
    cost,
  );
  assert.ok(path.filter((cell) => walls[at(cell)]).length <= breaches);
}

test("a walk follows the heights, with costs as friction", () => {
  const elevation = Float32Array.of(0, 0.25);
  const uphill = (options) => row(2, { elevation, ...options }).route([0, 0], [0, 1]).cost;
  near(uphill({ walk: "tobler" }), 0.6 * Math.exp(3.5 * 0.3));
  near(uphill({ walk: "naismith" }), 0.72 + 1.5);
  near(uphill({ walk: "naismith", costs: [2, 2] }), 2 + 0.72 + 1.5);
  near(Grid.read("0,0.25", { walk: "naismith" }).route([0, 0], [0, 1]).cost, 0.72 + 1.5);
  assert.deepEqual([uphill({ maxSlope: 15 }), uphill({ maxSlope: 14 })], [1, null]);
  assert.equal(uphill({ walk: "tobler", nodata: 0.25 }), null);
});

test("span, hardness and size", () => {
  const river = { walls: [0, 1, 1, 1, 0] };
  assert.equal(row(5, river).route("left", "right", { breaches: "fewest", span: 2 }).breaches, 2);
  assert.equal(row(5, river).field("left", { breaches: 1, span: 3 })[4], 4);
  assert.equal(
    row(5, { ...river, hardness: Uint32Array.of(0, 5, 6, 7, 0) }).route("left", "right").breaches_needed,
    18,
  );
  assert.equal(Grid.read("S#T", { hardness: "#=300" }).route(null, null, { breaches: 300 }).breaches, 300);
  const gate = (size) => Grid.read("..#..\n.....\n..#..", { size }).connects([0, 0], [0, 3]);
  assert.deepEqual([gate(1), gate(2)], [true, false]);
});

test("closest gives a partial route, and breaches_needed can be skipped", () => {
  const grid = Grid.read("S.#T");
  const { status, cost } = grid.route(null, null, { closest: true });
  assert.deepEqual([status, cost], ["partial", 1]);
  assert.deepEqual(Object.keys(grid.route(null, null, { breachesNeeded: false })), ["status", "cost", "rules"]);
});

test("routes and connects agree with route", () => {
  for (let seed = 0; seed < 6; seed++) {
    const map = randomMap(seed);
    const answers = map.grid.routes(
      CELLS.map((cell) => [cell, { x: 0, y: 0 }]),
      { breaches: 1 },
    );
    answers.forEach(({ status, from, to, cost, path }, place) => {
      assert.deepEqual([from, to, status === "error"], [CELLS[place], [0, 0], map.walls[place]]);
      if (status === "error") return;
      assert.equal(cost, map.grid.route(from, to, { breaches: 1 }).cost);
      if (status === "found") assertWay(map, path, from, to, cost, 1);
      assert.equal(map.grid.connects(from, to), map.grid.route(from, to).status === "found");
    });
  }
  assert.deepEqual(row(2).routes([]), []);
  assert.ok(
    !(
      "path" in
      row(2).routes(
        [
          [
            [0, 0],
            [0, 1],
          ],
        ],
        { paths: false },
      )[0]
    ),
  );
});

test("a cost distance has the costs of routes, and a path for each, in either direction and under any budget", () => {
  for (let seed = 0; seed < 6; seed++) {
    const map = randomMap(seed);
    const asked = [0, 2, Infinity].flatMap((breaches) => [false, true].map((toSource) => ({ breaches, toSource })));
    const answers = asked.map((options) => map.grid.costDistance([0, 0], options));
    for (const cell of CELLS.filter((cell) => !map.walls[at(cell)])) {
      asked.forEach(({ breaches, toSource }, place) => {
        const { costs, directions, path } = answers[place];
        const ends = toSource ? [cell, [0, 0]] : [[0, 0], cell];
        const { cost } = map.grid.route(...ends, { breaches });
        assert.deepEqual([costs[at(cell)], directions === null], [cost ?? Infinity, breaches === 2]);
        if (cost === null) assert.equal(path(cell), null);
        else assertWay(map, path(cell), ...ends, cost, breaches);
      });
    }
  }
});

test("sites serve their nearest cells, whenever that is asked", () => {
  const mill = Uint8Array.of(0, 0, 0, 0, 0, 1);
  const sites = new Map([
    ["9", [0, 0]],
    ["1", mill],
  ]);
  const [now, later] = [true, false].map((allocation) => row(6).costDistance(null, { sites, allocation, maxCost: 1 }));
  mill.fill(1);
  for (const answer of [now, later]) assert.equal(answer.allocation.join(""), "110022");
  assert.deepEqual(JSON.parse(JSON.stringify(now)), {
    status: "field",
    reached: 4,
    sites: ["9", "1"],
    rules: now.rules,
  });
  assert.equal(row(4).costDistance(["left", "right"], { directions: false }).directions, null);
});

test("a network has the costs of routes, their paths, and a corridor along them", () => {
  const map = randomMap(3);
  const sites = { 'a "b"': [0, 0], x: [0, COLS - 1], "é\n": [ROWS - 1, 0] };
  const {
    costs,
    links,
    corridor,
    sites: names,
  } = map.grid.network(sites, { breaches: "any", paths: true, corridor: true });
  const between = (from) => Object.values(sites).map((to) => map.grid.route(from, to, { breaches: "any" }).cost);
  assert.deepEqual([names, costs, links.length], [Object.keys(sites), Object.values(sites).map(between), 3]);
  for (const { from, to, cost, path } of links) {
    assertWay(map, path, sites[from], sites[to], cost, Infinity);
    for (const cell of path) assert.equal(corridor[at(cell)], 0);
  }
  const tree = map.grid.network(sites, { breaches: "any", links: "tree" });
  assert.deepEqual([tree.links.length, tree.links[0].path, tree.corridor], [2, undefined, undefined]);
});

test("bad input is named", () => {
  const grid = row(3, { walls: [0, 1, 0] });
  const faults = [
    [() => row(2, { walk: "tobler" }), /elevation/],
    [() => row(2, { walk: "skip", elevation: [0, 0] }), /walk.*tobler, naismith/],
    [() => row(2, { walk: "tobler", elevation: [0] }), /elevation.*2 values, not 1/],
    [() => row(2, { maxSlope: 91, elevation: [0, 0] }), /maxSlope/],
    [() => row(2, { walls: [1, 0], hardness: [2.5, 1] }), /hardness.*2\.5/],
    [() => row(2, { size: 0 }), /size/],
    [() => grid.route("left", "right", { span: 0 }), /span/],
    [() => grid.routes([[0, 0]]), /queries\[0\]\[0\] must be a cell/],
    [
      () =>
        grid.routes([
          [
            [0, 0],
            [0, 3],
          ],
        ]),
      /queries\[0\]\[1\]: cell 0,3 is outside/,
    ],
    [() => grid.routes("all"), /queries must be/],
    [() => grid.connects("left"), /target is needed/],
    [() => grid.costDistance("left", { maxCost: -1 }), /maxCost/],
    [() => grid.costDistance("left", { breaches: 1, directions: true }), /directions.*breaches/],
    [() => grid.costDistance("left", { sites: { a: "right" } }), /^source.*sites/],
    [() => grid.costDistance("left").path([1, 0]), /cell 1,0 is outside/],
    [() => grid.costDistance("left").path({ x: 0, y: 0, range: 1 }), /range must be 0/],
    [() => grid.network([[0, 0]]), /sites must be an object or a Map/],
    [() => grid.network({}), /sites has no site/],
    [() => grid.network(new Map([[1, "left"]])), /name in sites must be a string/],
    [() => grid.network({ a: "left", b: 7 }), /sites\["b"\] must be/],
    [() => grid.network({ a: "left", b: new Uint8Array(2) }), /sites\["b"\].*3 values/],
    [() => grid.network({ a: "left", dam: [0, 1] }, { snap: 0 }), /blocked.*dam/],
  ];
  for (const [fault, message] of faults)
    assert.throws(fault, (error) => message.test(error.message) && !/--\w/.test(error.message), `${fault}`);
});
