// The tarball, as a user installs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { path, slimScript, wasm } from "./support.mjs";

const JOBS = `
const grid = new Grid({ rows: 1, cols: 3, costs: [1, 5, 2] });
const cut = grid.cut("left", "right");
const inside = cut.status === "impossible" ? 0 : cut.insideMask[0];
console.log(grid.route([0, 0], [0, 2]).cost + " " + cut.cost + " " + inside + " " + melt([[9, 2, 9]], { rule: "level" }).first_split);
`;

const BOT = `import { Grid as Room } from "gridcleave/slim";
console.log(String(Room.screeps("0".repeat(2500)).cut({ x: 25, y: 25 }).cost));
`;

const isQuick = WebAssembly.Module.customSections(new WebAssembly.Module(wasm()), "name").length > 0;

test("the module is at most 2,400 KB", { skip: isQuick && "this is a quick build" }, () => {
  assert.ok(wasm().length <= 2_400_000, `${wasm().length} bytes`);
});

test("the slim script, with its modules, is at most 400 KB", { skip: isQuick && "this is a quick build" }, () => {
  assert.ok(Buffer.byteLength(slimScript()) <= 400_000, `${Buffer.byteLength(slimScript())} bytes`);
});

test("the module does not name the builder's folders", () => {
  for (const folder of [path("../../crates"), join(homedir(), ".cargo")]) assert.ok(!wasm().includes(folder), folder);
});

test("the tarball installs into an empty project, and runs all three jobs", (context) => {
  const project = mkdtempSync(join(tmpdir(), "gridcleave-"));
  context.after(() => rmSync(project, { recursive: true }));
  const run = (command, ...args) => execFileSync(command, args, { cwd: project, encoding: "utf8" }).trim();
  writeFileSync(join(project, "package.json"), "{}");
  const tarball = run("npm", "pack", path(""), "--ignore-scripts", "--silent");
  run("npm", "install", `./${tarball}`, "--offline", "--no-audit", "--no-fund");

  const imported = `import { Grid, melt } from "gridcleave";${JOBS}`;
  const files = { "main.cjs": `const { Grid, melt } = require("gridcleave");${JOBS}`, "main.mjs": imported };
  for (const [name, code] of Object.entries(files)) {
    writeFileSync(join(project, name), code);
    assert.equal(run(process.execPath, name), "7 5 1 2");
  }
  writeFileSync(join(project, "bot.mjs"), BOT);
  assert.equal(run(process.execPath, "bot.mjs"), "8");
  writeFileSync(
    join(project, "typed.mts"),
    `${BOT}${imported}// @ts-expect-error\ngrid.cut("left", "right", { nearest: "middle" });\n`,
  );
  run(
    process.execPath,
    path("node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "node16",
    "typed.mts",
  );
});
