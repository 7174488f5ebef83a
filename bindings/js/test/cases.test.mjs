// The command's table of small cases, through JavaScript. The judge's are pasted into the playground.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";
import { Grid, melt } from "gridcleave";
import { cases, path } from "./support.mjs";

const SWITCHES = ["tradeoff", "proof", "chokepoints"];
const REGIONS = ["source", "target", "walls", "solid", "noBuild", "sea"];
const MAP_OPTIONS = ["walls", "solid", "costs", "nodata", "connectivity", "diagonal", "charge", "format"];

function optionName(flag) {
  return (
    { "--from": "source", "--to": "target" }[flag] ?? flag.slice(2).replace(/-(.)/g, (_, next) => next.toUpperCase())
  );
}

function answer(args, bytes) {
  const [job, ...words] = args.split(" ").filter((word) => word !== "MAP");
  const [map, options] = [{}, {}];
  while (words.length > 0) {
    const name = optionName(words.shift());
    const into = job !== "melt" && MAP_OPTIONS.includes(name) ? map : options;
    const value = SWITCHES.includes(name) || words.shift();
    if (REGIONS.includes(name)) (into[name] ??= []).push(value);
    else into[name] = /^-?[\d.]+$/.test(value) ? Number(value) : value;
  }
  const grid = Grid.read(bytes, map);
  const { source, target, ...rest } = options;
  return job === "melt" ? melt(grid, options) : grid[job](source, target, rest);
}

function assertMatches(got, want, place) {
  if (Array.isArray(want)) assert.equal(got.length, want.length, place);
  if (typeof want === "object") {
    for (const key of Object.keys(want)) assertMatches(got[key], want[key], `${place}.${key}`);
  } else if (typeof want === "number" && !Number.isInteger(want)) {
    assert.ok(Math.abs(got - want) <= 1e-6 * want, `${place}: ${got} is not ${want}`);
  } else {
    assert.equal(got, want === "null" ? null : want, place);
  }
}

const forJavaScript = cases.filter(
  ([, { args, data, file }]) => !/^(info|judge)/.test(args) && !/\.(tif|asc|png|pgm|npy)$/.test(data ?? file ?? ""),
);

test("the table has its cases", () => assert.ok(forJavaScript.length >= 33));

for (const [name, { map, data, encoding, args, error, json }] of forJavaScript) {
  const file = data && path(`../../../shared/data/${data}`);
  test(name, { skip: file && !existsSync(file) && `there is no ${file}` }, () => {
    const bytes = file ? readFileSync(file) : encoding ? Buffer.from(`\uFEFF${map}`, "utf16le") : Buffer.from(map);
    if (error) {
      const words = error.map((word) => (word.startsWith("--") ? optionName(word) : word).toLowerCase());
      assert.throws(
        () => answer(args, bytes),
        ({ message }) => words.every((word) => message.toLowerCase().includes(word)),
      );
    } else {
      assertMatches(answer(args, bytes), json, "answer");
    }
  });
}
