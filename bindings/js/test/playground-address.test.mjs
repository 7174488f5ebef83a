// What the playground's address keeps, and what a reload keeps.

import assert from "node:assert/strict";
import test from "node:test";
import { CLIPBOARD, example, picture, visit } from "./playground-page.mjs";
import { ADDRESSES, checkAddress } from "./stored/addresses.mjs";
import { randomRoom, seeded } from "./support.mjs";

const fragmentOf = (page) => new URL(page.url()).hash;
const written = (page, part) => page.waitForURL((url) => url.hash.includes(part));

for (const released of ADDRESSES) {
  test(`a released address opens: ${released.name}`, async (context) => {
    const { page, text, pick } = await visit(context, released.address);
    await checkAddress(released, {
      job: () => page.inputValue("#jobs :checked"),
      async answer(job) {
        await pick(job);
        const [headline, detail] = [await text("#headline"), await text("#detail")];
        return { headline, detail, rows: await page.locator("#rows li").allTextContents() };
      },
      async rewritten() {
        await page.evaluate(() => history.replaceState(null, "", "#unwritten"));
        await page.locator("#jobs input:not(:checked)").first().click();
        await written(page, "job=");
        return fragmentOf(page);
      },
    });
  });
}

test("a released cut without its proof stays the library's plain one", async (context) => {
  const { address } = ADDRESSES.find(({ name }) => name === "the example's cut, without its proof");
  const { json } = await visit(context, address);
  assert.equal((await json()).rules.nearest, undefined);
});

test("the address keeps the new rules, hard walls, marks on walls, and where a map came from", async (context) => {
  const { page, text, load, pick, stroke, json, list } = await visit(context);
  await load("S....T");
  await page.fill("#amount", "3");
  await stroke([1, 6], [0, 4]);
  await page.click("#more summary");
  await page.check("#closest");
  await load(example("2573"));
  await load(randomRoom(seeded(4)).join(""));
  await pick("Protect");
  await stroke([50, 50], [15, 20], [15, 30]);
  await page.selectOption("#nearest", "target");
  await page.check("#chokepoints");
  await written(page, "chokepoints");

  const again = await visit(context, fragmentOf(page));
  for (const job of ["Cut", "Route", "Melt"]) {
    await Promise.all([pick(job), again.pick(job)]);
    assert.equal(await again.text("#notice"), await text("#notice"));
    assert.deepEqual([await again.json(), await again.list()], [await json(), await list()]);
  }
});

test("a reload just after a stroke, or a setting, keeps it", async (context) => {
  const { page, text, load, stroke } = await visit(context);
  await load("S....T\n......\n......");
  await stroke([3, 6], [0, 2], [1, 2]);
  await page.reload();
  assert.equal(await text("#headline"), "Cost 9");
  // In one task, so that no timer can come between.
  const slideAndReload = (slider) => {
    slider.value = "1";
    slider.dispatchEvent(new Event("input"));
    location.reload();
  };
  await Promise.all([page.waitForEvent("load"), page.locator("#breaches").evaluate(slideAndReload)]);
  assert.equal(await text("#headline"), "Cost 5");
  assert.match(fragmentOf(page), /route\.breaches=1/);
});

test("a map too large for the address leaves the others in it, and outlasts a reload", async (context) => {
  const { page, text, load, pick, paste } = await visit(context, "", CLIPBOARD);
  await load("S..7..T");
  await pick("Melt");
  const random = seeded(1);
  await paste(picture(300, 300, () => 1 + random(), " "));
  await page.getByText("The melt map is too large for the address").waitFor();
  const headline = await text("#headline");
  assert.equal(headline, "1 piece, 90000 cells");

  const linked = await visit(context, fragmentOf(page));
  assert.match(await linked.text("#notice"), /melt map was too large for it, and was left out/);
  await linked.pick("Route");
  assert.equal(await linked.text("#headline"), "Cost 12");
  await page.reload();
  assert.equal(await text("#headline"), headline);
  assert.match(await text("#notice"), /too large/);
  await page.click("#example");
  await page.locator("#notice").waitFor({ state: "hidden" });
});

test("one damaged drawing leaves the others, and the address as it was", async (context) => {
  const { address, answers } = ADDRESSES[0];
  const damaged = address.replace(/cut\.marks=[^&]*/, "cut.marks=0*3");
  const { page, text, pick } = await visit(context, damaged);
  assert.match(await text("#notice"), /cut drawing.*damaged/);
  assert.equal(fragmentOf(page), damaged);
  await pick("Route");
  assert.equal(await text("#headline"), answers.Route.headline);
});

test("an address of a later version is refused", async (context) => {
  const { text } = await visit(context, ADDRESSES[1].address.replace("#", "#v=99&"));
  assert.match(await text("#notice"), /newer playground/);
});

test("an address that is opened over a drawing can be undone", async (context) => {
  const { page, text, load } = await visit(context);
  await load("S..7..T");
  await written(page, "route.rows");
  const { address, answers } = ADDRESSES[1];
  await page.evaluate((fragment) => (location.hash = fragment), address);
  await page.locator("#headline", { hasText: answers.Route.headline }).waitFor();
  await page.click("#undo");
  assert.equal(await text("#headline"), "Cost 12");
});
