// The package where bots run it: a context with nothing but the language.

import assert from "node:assert/strict";
import test from "node:test";
import v8 from "node:v8";
import vm from "node:vm";
import { randomRoom, script, seeded, wasm } from "./support.mjs";

function sandbox() {
  const context = vm.createContext({ bytes: wasm() });
  vm.runInContext(script(), context);
  return { context, run: (code, options) => vm.runInContext(code, context, options) };
}

test("all three jobs run in an empty context", () => {
  const { run } = sandbox();
  assert.equal(
    run("[typeof require, typeof fetch, typeof TextDecoder, typeof module].join()"),
    Array(4).fill("undefined").join(),
  );
  assert.throws(() => run("gridcleave.Grid.read('S.T')"), /initSync/);
  run("const { Grid, melt, initSync } = gridcleave; initSync(bytes)");
  assert.equal(run("Grid.read('S#T').route([0, 0], [0, 2], { breaches: 1 }).cost"), 2);
  assert.equal(run("new Grid({ rows: 3, cols: 3 }).cut([1, 1], 'outside').cost"), 4);
  assert.equal(run("melt([[9, 2, 9]], { rule: 'level' }).first_split"), 2);
  assert.match(run("try { Grid.read('Sé').route() } catch (error) { error instanceof Error && error.message }"), /é/);
  assert.equal(run("Grid.read('S.T').cut().cost"), 1);
});

test("bytes, modules and arrays may come from another realm", () => {
  const { context, run } = sandbox();
  context.costs = Float32Array.of(1, 2.5, 1);
  for (const bytes of [new Uint8Array(wasm()).buffer, new WebAssembly.Module(wasm())]) {
    context.bytes = bytes;
    assert.equal(
      run("gridcleave.initSync(bytes); new gridcleave.Grid({ rows: 1, cols: 3, costs }).cut('left', 'right').cost"),
      2.5,
    );
  }
});

test("the module works after a time limit stops it in a call", () => {
  const { run } = sandbox();
  run(
    "gridcleave.initSync(bytes); var small = gridcleave.Grid.read('S.T'), large = new gridcleave.Grid({ rows: 900, cols: 900 })",
  );
  for (const timeout of [3, 7, 15, 30]) {
    assert.throws(() => run("for (;;) large.field([0, 0])", { timeout }), /timed out/);
    assert.equal(run("small.route().cost"), 2);
  }
});

test("memory stays flat over 100,000 calls", () => {
  const { context, run } = sandbox();
  context.walls = randomRoom(seeded(2));
  run(`
    var memories = [];
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (module) {
      const instance = new Instance(module);
      memories.push(instance.exports.memory);
      return instance;
    };
    gridcleave.initSync(bytes);
    const { Grid, melt } = gridcleave;
    const jobs = [
      () => Grid.read("S.#\\n..T").route(),
      () => new Grid({ rows: 3, cols: 3 }).cut([1, 1], "outside", { proof: true }),
      () => melt([[9, 2, 9]], { rule: "level" }).piecesAt(2),
      () => { try { Grid.read("S.T").route([9, 9]); } catch {} },
    ];
    function work(calls) {
      for (let call = 0; call < calls; call++) {
        if (call % 101 === 0) new Grid({ rows: 50, cols: 50, walls, connectivity: 8 }).cut("20,20:30,30", "exits");
        else jobs[call % jobs.length]();
      }
      return memories.map((memory) => memory.buffer.byteLength).join();
    }`);
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  const held = () => {
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const [warm, before] = [run("work(2000)"), held()];
  assert.equal(run("work(100000)"), warm);
  assert.ok(held() - before < 2 ** 21);
});
