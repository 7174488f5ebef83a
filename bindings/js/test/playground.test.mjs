// The playground and the browser's module, in Chromium.

import assert from "node:assert/strict";
import test from "node:test";
import { dinicCut } from "../bench/dinic.mjs";
import { browser, visit } from "./playground-page.mjs";
import { cases, path, randomRoom, seeded } from "./support.mjs";

test("each job opens on an example worth showing", async (context) => {
  const { page, text } = await visit(context);
  for (const [job, headline] of [
    ["Route", /^Cost \d+$/],
    ["Cut", /^Cost \d+$/],
    ["Melt", /^1 piece,/],
  ]) {
    await page.getByRole("radio", { name: job }).check();
    assert.match(await text("#headline"), headline);
    assert.ok((await page.locator("#rows li").count()) >= 3, job);
  }
});

test("painting, sliding and undoing change the route, and the address keeps it", async (context) => {
  const { page, text, load, at } = await visit(context);
  await load("S....T\n......\n......");
  assert.equal(await text("#headline"), "Cost 5");
  await page.mouse.move(...(await at([0, 2], [3, 6])));
  await page.mouse.down();
  await page.mouse.move(...(await at([1, 2], [3, 6])));
  assert.equal(await text("#headline"), "Cost 9");
  await page.mouse.up();
  await page.locator("#breaches").fill("1");
  assert.equal(await text("#headline"), "Cost 5");
  assert.deepEqual(await page.locator("#rows li").allTextContents(), ["0 breaches cost 9", "1 breach cost 5"]);
  await page.getByRole("radio", { name: "Cost" }).check();
  await page.fill("#amount", "2.5");
  await page.mouse.click(...(await at([0, 4], [3, 6])));
  assert.equal(await text("#headline"), "Cost 6.5");

  await page.waitForURL(/_2\.5_/);
  const again = await visit(context, new URL(page.url()).hash);
  assert.equal(await again.text("#headline"), "Cost 6.5");
  await page.click("#undo");
  assert.equal(await text("#headline"), "Cost 5");
});

test("the three judge inputs are recognised and answered", async (context) => {
  const { page, text, load } = await visit(context);
  await load("3 6\n1 1\n1 6\n0 1 0 0 1 0\n0 1 0 1 1 1\n0 0 0 1 1 1\n");
  assert.deepEqual([await text("#headline"), await text("#notice")], ["Cost 9", "Problem 14923: the answer is 9."]);
  await load("2 2\n1 1\n2 2\n1 0\n0 1\n");
  assert.equal(await text("#headline"), "Cost 2");
  await load("2 2\n1 1\n1 1\n0 0\n0 0\n");
  assert.equal(await text("#headline"), "Cost 0");
  await load("\uFEFF3 5 \r\n.....\r\nK...H \r\n..#..\r\n\r\n");
  assert.deepEqual([await text("#headline"), await text("#notice")], ["Cost 2", "Problem 1420: the answer is 2."]);
  assert.equal(await page.locator("#rows li").count(), 2);
  await page.uncheck("#proof");
  assert.equal(await text("#rows"), "");
  await load("3 5\n0 0 0 0 0\n0 4 2 4 0\n0 0 0 0 0\n");
  assert.deepEqual([await text("#headline"), await text("#notice")], ["Answer 1", "Problem 2573: the answer is 1."]);
  await page.locator("#time").fill("1");
  assert.deepEqual([await text("#headline"), await text("#rows")], ["Answer 1", "Time 1 1 + 1"]);
  assert.match(await text("#detail"), /^2 pieces, 2 cells/);
});

test("the judge's small cases give the command's answers", async (context) => {
  const { page, text, load } = await visit(context);
  const judged = cases.filter(([, { args }]) => args.startsWith("judge"));
  assert.ok(judged.length >= 13);
  for (const [name, { map, args, stdout, error }] of judged) {
    const problem = args.split(" ")[1];
    await page.selectOption("#format", problem);
    await load(map);
    const notice = await text("#notice");
    for (const words of error ?? [`Problem ${problem}: the answer is ${stdout}.`]) {
      assert.ok(notice.includes(words), `${name}: ${notice}`);
    }
  }
});

test("plain maps go to the job on show", async (context) => {
  const { page, text, load } = await visit(context);
  await load("S~T");
  assert.match(await text("#notice"), /~/);
  await page.getByRole("radio", { name: "Cut" }).check();
  await load("So3T");
  assert.equal(await text("#headline"), "Cost 3");
  await page.getByRole("radio", { name: "Melt" }).check();
  await load("9 2.5 9 -1 4");
  assert.equal(await text("#headline"), "2 pieces, 4 cells");
});

test("a Screeps room pasted from the clipboard is cut by the game's rules", async (context) => {
  const { page, text } = await visit(context, "", { permissions: ["clipboard-read", "clipboard-write"] });
  const walls = randomRoom(seeded(4));
  await page.evaluate((room) => navigator.clipboard.writeText(room), walls.join(""));
  await page.locator("#map").press("ControlOrMeta+v");
  assert.equal(await text("#headline"), `Cost ${dinicCut(walls, 20, 30).length}`);
});

test("bad text is shown as text, and the drawing is kept", async (context) => {
  const { page, text, load } = await visit(context);
  const before = await text("#headline");
  await load("2 2\nKH\n<b>bold</b>\n");
  assert.match(await text("#notice"), /line 3.*<b>bold<\/b>/s);
  assert.equal(await page.locator("#notice *").count(), 0);
  assert.equal(await text("#headline"), before);
});

test("a damaged address says so, and shows the example", async (context) => {
  const { text } = await visit(context, "#job=route&route.rows=2&route.cols=2&route.marks=0*3");
  assert.match(await text("#notice"), /damaged/);
  assert.match(await text("#headline"), /^Cost/);
});

test("the keyboard alone paints and slides", async (context) => {
  const { page, text } = await visit(context);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.locator("#clear").press("Enter");
  await page.locator("#map").focus();
  await press("3", "Space", "4", "ArrowRight", "ArrowRight", "Space");
  assert.equal(await text("#headline"), "Cost 2");
  await press("1", "ArrowLeft", "Shift+ArrowDown");
  assert.deepEqual([await text("#headline"), await text("#cell")], ["Cost 2", "Row 1, column 1: wall"]);
  await page.locator("#breaches").press("Home");
  assert.equal(await text("#headline"), "Cost 6");
});

test("the keyboard takes long steps, undoes a line whole, and passes a list with one Tab", async (context) => {
  const { page, text, pick } = await visit(context);
  await page.click("#clear");
  await page.locator("#map").focus();
  for (const key of ["Control+ArrowDown", "End"]) await page.keyboard.press(key);
  assert.equal(await text("#cell"), "Row 10, column 28: cost 1");
  await page.keyboard.down("Shift");
  for (const key of ["ArrowLeft", "ArrowLeft", "Control+ArrowLeft"]) await page.keyboard.press(key);
  await page.keyboard.up("Shift");
  await page.keyboard.press("ArrowRight");
  assert.equal(await text("#cell"), "Row 10, column 17: wall");
  for (const key of ["Control+z", "End"]) await page.keyboard.press(key);
  assert.equal(await text("#cell"), "Row 10, column 28: cost 1");

  await pick("Cut");
  await text("#rows");
  await page.locator("#tradeoff").focus();
  for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.match(await text("#rows [aria-current=true]"), /^Path 2/);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "copy");
});

test("a phone shows the map and the answer at once, and paints by touch", async (context) => {
  const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
  const { page, text, load, at } = await visit(context, "", phone);
  await text("#headline");
  const headline = await page.locator("#headline").boundingBox();
  assert.ok(headline.y + headline.height <= 667);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await load("S.T\n...");
  assert.equal(await text("#headline"), "Cost 2");
  await page.touchscreen.tap(...(await at([0, 1], [2, 3])));
  assert.equal(await text("#headline"), "Cost 4");
});

test("a page imports the module, and init fetches the rest", async (context) => {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.route("**/*", (route) => {
    const file = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(file.startsWith("dist/") ? { path: path(file) } : { contentType: "text/html", body: "" });
  });
  await page.goto("http://gridcleave.test/");
  const cost = await page.evaluate(async () => {
    const { Grid, init } = await import("/dist/gridcleave.mjs");
    await init();
    return Grid.read("S.T").cut().cost;
  });
  assert.equal(cost, 1);
});
