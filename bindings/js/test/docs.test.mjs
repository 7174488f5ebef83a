// The examples in the docs run, and give what their comments say.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import gridcleave from "gridcleave";
import { path } from "./support.mjs";

const read = (file) => readFileSync(path(file), "utf8");
/** The checkout, or the folder with an earlier release's manual. */
const top = process.env.GRIDCLEAVE_MANUAL ?? path("../..");
const blocks = (page) => [...readFileSync(`${top}/${page}`, "utf8").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
const modules = (name) => ({ gridcleave })[name];
/** recipes.test.mjs runs these. */
const isBot = (code) => /^\/\/ \w+\.js\n/.test(code);

/** Runs code in which a line `expression; // value` is a claim. */
function check(code, names = {}) {
  const claims = code.replace(/^\s*(.+); \/\/ (?:(\w+Array) )?([[\d].*|true|undefined)$/gm, (_, got, type, want) => {
    return `assert.deepEqual(${got}, ${type ? `${type}.from(${want})` : want});`;
  });
  assert.notEqual(claims, code);
  new Function("assert", "require", ...Object.keys(names), claims)(assert, modules, ...Object.values(names));
}

test("the manual and the README", () => {
  const examples = ["docs/javascript.md", "docs/screeps.md", "bindings/js/README.md"]
    .flatMap(blocks)
    .filter((code) => !isBot(code));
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
