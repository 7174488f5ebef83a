// What was written against the first release still runs, and still compiles.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { path } from "./support.mjs";

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("the released program runs", () => assert.equal(node(path("test/released/program.cjs")), "done\n"));

test("the released types compile", () => {
  const flags = ["--strict", "--noEmit", "--module", "node16"];
  assert.equal(node(path("node_modules/typescript/bin/tsc"), ...flags, path("test/released/types.mts")), "");
});
