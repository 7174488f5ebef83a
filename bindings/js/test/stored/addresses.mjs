// Addresses that the playground of each release made, with what that page answered. Each must open whole, with the
// same answer. Never edit the lists.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const ADDRESSES = ["first", "second"].flatMap((release) =>
  JSON.parse(readFileSync(new URL(`addresses-${release}.json`, import.meta.url), "utf8")),
);

const figures = (words) => words.match(/\d+(\.\d+)?/g) ?? [];

/**
 * `page` has the address open. `page.job()` names the job on show, `page.answer(job)` gives that job's headline, detail
 * and rows, and `page.rewritten()` gives what the page holds, as an address.
 */
export async function checkAddress({ address, answers }, page) {
  const { job, ...fields } = Object.fromEntries(new URLSearchParams(address.slice(1)));
  assert.equal(await page.job(), job);
  for (const [name, { headline, detail, rows }] of Object.entries(answers)) {
    const now = await page.answer(name);
    // A judge's answer takes the headline, which then opens the detail.
    assert.equal(now.headline.startsWith("Answer") ? now.detail.slice(0, headline.length) : now.headline, headline);
    // The words may change, and more may be told, but no figure may go.
    // Only a cut without its proof was free to be any of the cheapest.
    const promised = name === "Cut" && fields["cut.proof"] === "false" ? [] : figures(detail);
    for (const figure of promised) assert.ok(figures(now.detail).includes(figure), `${detail} | ${now.detail}`);
    if (rows) assert.deepEqual(now.rows.slice(0, rows.length), rows);
  }
  const kept = new URLSearchParams((await page.rewritten()).slice(1));
  if (!kept.has("cut.nearest")) kept.set("cut.nearest", "source");
  for (const [name, value] of Object.entries(fields)) assert.equal(kept.get(name), value, name);
}
