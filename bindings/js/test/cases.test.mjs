// The command's tables of small cases, through JavaScript. The judge's are pasted into the playground.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { ask, dataPath, needsFiles, worded } from "./command.mjs";
import { tables } from "./support.mjs";

function assertMatches(got, want, place) {
  if (Array.isArray(want)) assert.equal(got?.length, want.length, place);
  if (typeof want === "object") {
    for (const key of Object.keys(want)) assertMatches(got?.[key], want[key], `${place}.${key}`);
  } else if (typeof want === "number" && !Number.isInteger(want)) {
    assert.ok(Math.abs(got - want) <= 1e-6 * Math.abs(want), `${place}: ${got} is not ${want}`);
  } else if (typeof want === "string" && want.endsWith(".npy")) {
    assert.equal(got, "array", place);
  } else {
    assert.equal(got, want === "null" ? null : want, place);
  }
}

function assertSays(text, wanted) {
  for (const words of wanted.map(worded))
    assert.ok(text.toLowerCase().includes(words.toLowerCase()), `${words} in ${text}`);
}

function check(given) {
  let result;
  try {
    result = ask(given);
  } catch (error) {
    if (!given.error) throw error;
    return assertSays(error.message, given.error);
  }
  assert.ok(given.json, "there was no error");
  assertMatches(result.answer, given.json, "answer");
  if (given.warning?.length === 0) assert.deepEqual(result.warnings, []);
  assertSays(result.warnings.join("\n"), given.warning ?? []);
}

const askable = Object.entries(tables)
  .flatMap(([table, cases]) => cases.map(([name, given]) => [`${table}: ${name}`, given]))
  .filter(([, given]) => !needsFiles(given));

test("the tables have their cases", () => assert.ok(askable.length >= 75, `only ${askable.length}`));

for (const [name, given] of askable) {
  const isAbsent = given.data && !existsSync(dataPath(given.data));
  test(name, { skip: isAbsent && `there is no ${given.data}` }, () => check(given));
}
