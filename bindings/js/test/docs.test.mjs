// The examples in the docs run, and give what their comments say.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import gridcleave from "gridcleave";
import { path, randomRoom, seeded, wasm } from "./support.mjs";

const read = (file) => readFileSync(path(file), "utf8");
const blocks = (file) => [...read(file).matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
const modules = (name) => ({ gridcleave, gridcleave_wasm: wasm() })[name];
const isBot = (code) => code.startsWith("// main.js");

/** Runs code in which a line `expression; // value` is a claim. */
function check(code, names = {}) {
  const claims = code.replace(/^\s*(.+); \/\/ (?:(\w+Array) )?([[\d].*|true)$/gm, (_, got, type, want) => {
    return `assert.deepEqual(${got}, ${type ? `${type}.from(${want})` : want});`;
  });
  assert.notEqual(claims, code);
  new Function("assert", "require", ...Object.keys(names), claims)(assert, modules, ...Object.values(names));
}

test("the manual and the README", () => {
  const examples = [...blocks("../../docs/javascript.md"), ...blocks("README.md")].filter((code) => !isBot(code));
  assert.ok(examples.length >= 6);
  for (const code of examples) check(code);
});

test("the doc comments", () => {
  const source = readdirSync(path("src"), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => read(`src/${file}`))
    .join("");
  const examples = [...source.matchAll(/@example (?!await init|initSync)(.*)/g)];
  assert.ok(examples.length >= 7);
  for (const [, code] of examples) check(code, { ...gridcleave });
});

test("the rampart planner seals a base, and explains one that it cannot seal", () => {
  const walls = randomRoom(seeded(3));
  const built = [];
  const logged = [];
  const room = (name, pos) => ({
    name,
    memory: {},
    controller: { my: true, level: 3, pos: { x: 35, y: 12 } },
    getTerrain: () => ({ get: (col, row) => walls[row * 50 + col] }),
    find: () => [{ pos }],
    createConstructionSite: (col, row) => built.push([row, col]),
  });
  const Game = { time: 100, rooms: [room("safe", { x: 20, y: 30 }), room("exposed", { x: 3, y: 20 })] };
  const game = { Game, TERRAIN_MASK_WALL: 1, FIND_MY_SPAWNS: 112, STRUCTURE_RAMPART: "rampart" };
  const names = { ...game, require: modules, module: { exports: {} }, console: { log: (line) => logged.push(line) } };
  new Function(...Object.keys(names), blocks("../../docs/javascript.md").find(isBot))(...Object.values(names));
  names.module.exports.loop();

  const after = new gridcleave.Grid({ rows: 50, cols: 50, walls: [walls, built], connectivity: 8 });
  assert.ok(built.length > 0);
  assert.equal(after.route(["30,20+3", "12,35+1"], "exits").status, "unreachable");
  assert.match(logged.join(), /^exposed: no rampart/);
});
