// The recipes of docs/screeps.md, as they stand there, on every room.

import assert from "node:assert/strict";
import test from "node:test";
import { at, rangeBetween, rooms, server, TILES } from "./game.mjs";
import { seeded } from "./support.mjs";

const game = server();
const isVital = (room) => (tile) =>
  rangeBetween(tile, room.spawn.pos) <= 3 || rangeBetween(tile, room.controller.pos) <= 1;
const isSafe = (room, ramparts) => !room.flood(ramparts).some(isVital(room));
const canBeSafe = (room) => isSafe(room, TILES.filter(room.canBuild));
const rampart = (pos, hits = 1) => ({ structureType: "rampart", pos, hits });

/** Runs one tick of the bot in a room with no plan, and gives its construction sites. */
function tick(room) {
  Object.assign(room, { memory: {}, sites: [] });
  game.Game.rooms = { [room.name]: room };
  game.require("main").loop();
  return room.sites;
}

function assertSeals(room, planned, standing = []) {
  assert.ok(planned.every(room.canBuild), room.name);
  assert.ok(isSafe(room, [...standing, ...planned]), room.name);
}

test("a tick with no plan to make does not load the planner", () => {
  const fresh = server();
  const [room] = rooms();
  fresh.Game.rooms = { [room.name]: Object.assign(room, { memory: { ramparts: [] } }) };
  fresh.require("main").loop();
  assert.ok(!("gridcleave_slim" in fresh.loaded));
});

test("the planner seals every room that can be sealed, with no rampart to spare, and explains the others", (context) => {
  let [sealed, ramparts] = [0, 0];
  for (const room of rooms()) {
    const planned = tick(room);
    assert.equal(room.memory.ramparts !== null, canBeSafe(room), room.name);
    if (room.memory.ramparts === null) {
      assert.match(game.logged.pop(), new RegExp(`^${room.name}: no rampart`));
      continue;
    }
    assertSeals(room, planned);
    const beside = (reached) => (tile) => reached.some((other) => rangeBetween(tile, other) === 1);
    assert.ok(planned.every(beside(room.flood(planned))), room.name);
    if (planned.length > 0) assert.ok(!isSafe(room, planned.slice(1)), room.name);
    [sealed, ramparts] = [sealed + 1, ramparts + planned.length];
  }
  assert.ok(sealed >= 5);
  context.diagnostic(`${ramparts} ramparts in ${sealed} rooms`);
});

test("the planner builds only what the standing ramparts lack", () => {
  for (const room of rooms().filter(canBeSafe)) {
    const whole = tick(room);
    const standing = whole.filter((_, place) => place % 2 === 0);
    room.structures.push(...standing.map((pos) => rampart(pos)));
    const missing = tick(room);
    assert.equal(missing.length, whole.length - standing.length, room.name);
    assertSeals(room, missing, standing);
  }
});

test("spare ramparts enlarge the base, and each of them guards it", () => {
  let gains = 0;
  for (const room of rooms()) {
    const protect = TILES.filter(isVital(room));
    const [fewest, roomier] = [0, 10].map((spare) => game.require("roomiest")(room, protect, spare));
    assert.equal(fewest !== null, canBeSafe(room), room.name);
    if (fewest === null) continue;
    assertSeals(room, fewest);
    assertSeals(room, roomier);
    assert.equal(fewest.length, tick(room).length, room.name);
    assert.ok(roomier.length <= fewest.length + 10, room.name);
    const [before, after] = [fewest, roomier].map((ring) => room.flood(ring, protect));
    assert.ok(
      roomier.length > fewest.length ? after.length > before.length : after.length === before.length,
      room.name,
    );
    const guards = (tile) => isVital(room)(tile) || after.some((other) => rangeBetween(tile, other) === 1);
    assert.ok(roomier.every(guards), room.name);
    gains += after.length > before.length;
  }
  assert.ok(gains > 0);
});

test("a siege breaks the fewest hit points, and never rock", () => {
  const random = seeded(6);
  let sieges = 0;
  for (const room of rooms()) {
    const ring = [
      ...tick(room),
      ...TILES.filter((tile) => rangeBetween(tile, room.spawn.pos) === 2 && room.canBuild(tile)),
    ];
    room.structures.push(...ring.map((pos) => rampart(pos, Math.ceil(random() * 3e8))));
    const hits = TILES.map(() => 0);
    for (const structure of room.structures) hits[at(structure.pos)] += structure.hits ?? Infinity;
    const best = room.siege((tile) => hits[at(tile)]);
    const ends = TILES.filter((tile) => rangeBetween(tile, room.spawn.pos) <= 1).map((tile) => best[at(tile)]);
    const [least] = ends
      .filter(([hits]) => hits < Infinity)
      .sort((one, other) => one[0] - other[0] || one[1] - other[1]);

    // A room with no exit has no start for a route.
    if (!TILES.some(room.isExit)) continue;
    const siege = game.require("siege")(room, room.spawn);
    assert.equal(siege !== null, least !== undefined, room.name);
    if (siege === null) continue;
    const steps = [...siege.path].slice(1);
    const sum = (price) => steps.reduce((total, tile) => total + price(tile), 0);
    assert.ok(room.isExit(siege.path[0]) && rangeBetween(siege.path.at(-1), room.spawn.pos) <= 1, room.name);
    assert.ok(steps.every((tile, place) => !room.isRock(tile) && rangeBetween(tile, siege.path[place]) === 1));
    assert.deepEqual([sum((tile) => hits[at(tile)]), sum(room.stepCost)], least, room.name);
    assert.deepEqual([siege.hits, ...siege.toBreak], [least[0], ...steps.filter((tile) => hits[at(tile)] > 0)]);
    sieges += siege.hits > 0;
  }
  assert.ok(sieges >= 5);
});
