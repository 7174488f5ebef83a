// Text that is pasted into the playground, with the slips that people make.

import assert from "node:assert/strict";
import test from "node:test";
import { CLIPBOARD, example, visit } from "./playground-page.mjs";
import { randomRoom, seeded } from "./support.mjs";

const ROOM = randomRoom(seeded(4)).join("");
const headless = (problem) => example(problem).replace(/.*\n/, "");

/** Each way in which one character at the start or the end of a line, or anywhere in the first, may be mistyped. */
function* slipsOf(lines) {
  for (const [place, line] of lines.entries()) {
    for (const at of place === 0 ? line.split("").keys() : [0, line.length - 1]) {
      for (const typed of ["", "x", "2", ",", `${line[at]}${line[at]}`]) {
        const slip = lines.with(place, line.slice(0, at) + typed + line.slice(at + 1));
        yield { text: slip.join("\n"), number: place + 1, isStray: typed === "x" };
      }
    }
  }
}

for (const problem of ["14923", "2206", "14442", "1420", "2573"]) {
  test(`a slip in problem ${problem} never loads as something else, and is blamed on its line`, async (context) => {
    const { page } = await visit(context);
    const slips = [...slipsOf(example(problem).trimEnd().split("\n"))];
    const loadEach = async (texts) => {
      const notices = [];
      for (const text of texts) {
        document.getElementById("pasted").value = text;
        document.getElementById("load").click();
        do await new Promise(requestAnimationFrame);
        while (document.getElementById("answer").ariaBusy === "true");
        notices.push(document.getElementById("notice").textContent);
      }
      return notices;
    };
    const notices = await page.evaluate(
      loadEach,
      slips.map(({ text }) => text),
    );
    const wrong = slips.flatMap(({ text, number, isStray }, place) => {
      // With no K, it is a whole input of the other problem. A changed size shows only in the lines after it.
      const named = problem === "14442" && number === 1 ? "(14442|2206)" : problem;
      const line = number === 1 && !isStray ? "\\d+" : number;
      const right = new RegExp(
        `^Read as problem ${named}: line ${line}\\b${isStray ? "" : `|^Problem ${named}: the answer`}`,
      );
      return right.test(notices[place]) ? [] : [`${text}\n=> ${notices[place]}`];
    });
    assert.deepEqual(wrong, []);
  });
}

test("text that fits two problems changes nothing until one is picked", async (context) => {
  const { page, text, load } = await visit(context);
  const spaced = example("2206").replace(/(?<=[01])(?=[01])/g, " ");
  for (const doubtful of [example("14923").replace("1 1\n5 7\n", ""), spaced]) {
    await load(doubtful);
    assert.match(await text("#notice"), /It fits problem 2206 and problem 2573. Which did you mean/);
    assert.ok(await page.isDisabled("#undo"));
  }
  await page.getByRole("button", { name: "Load as problem 2206" }).click();
  assert.match(await text("#notice"), /^Problem 2206: the answer is 14/);
  assert.equal(await text("#offers"), "");
});

test("a chosen kind serves one text, however often that is mended", async (context) => {
  const { page, text, load, paste } = await visit(context, "", CLIPBOARD);
  await page.selectOption("#format", "1420");
  await paste("1 2\nKx");
  await load("1 2\nKK");
  assert.match(await text("#notice"), /^Read as problem 1420: line 2/);
  await paste(example("2573"));
  assert.equal(await text("#notice"), "Problem 2573: the answer is 2.");
  await page.selectOption("#format", "map");
  await load("12345\n67890");
  assert.equal(await page.inputValue("#format"), "");
});

test("no message advises an option that the page lacks", async (context) => {
  const { page, text, load, pick } = await visit(context);
  const texts = ["S~T", "1.5 2.5 3 4\n-4 1 1 1", "0,1,2,3\n5,6,7,8\n9,9,9,9", "  S.#\n  ..T", "1,200 5 5 5\n5 5 5 5"];
  for (const job of ["Route", "Cut", "Melt"]) {
    await pick(job);
    for (const doubtful of texts) {
      await load(doubtful);
      assert.doesNotMatch((await text("#notice")) + (await text("#detail")), /`|--[a-z]/, `${job}: ${doubtful}`);
      if ((await text("#offers")) === "") continue;
      await page.getByRole("button", { name: "Load as a map" }).click();
      assert.doesNotMatch((await text("#notice")) + (await text("#detail")), /`|--[a-z]/, `${job}: ${doubtful}`);
    }
  }
});

test("a slip is refused with its cure, and the drawings stay", async (context) => {
  const { page, text, pick, paste } = await visit(context, "", CLIPBOARD);
  const slips = [
    [headless("14923"), /14923 without its first line. Put "5 7"/],
    [headless("1420"), /1420 without its first line. Put "5 8"/],
    [headless("2573"), /2573 without its first line. Put "5 8"/],
    [headless("2206"), /2206 or 14442 without its first line. Put "5 6"/],
    [ROOM.slice(1), /2500 digits, but this has 2499/],
    [`${ROOM}0`, /2500 digits, but this has 2501/],
    [ROOM.slice(1).replace(/.{50}/g, "$&\n"), /2500 digits, but this has 2499/],
    [ROOM.replace("0", "x"), /x.* is not a digit/],
    ["20240131", /neither/],
    ["101", /neither/],
    ["12345\n67890\n", /neither/],
    ["555 0123 456", /single row/],
    ["3.14", /single row/],
    ["see you at noon", /line 1/],
  ];
  for (const job of ["Route", "Cut", "Melt"]) {
    await pick(job);
    for (const [slip, cure] of slips) {
      await paste(slip);
      assert.match(await text("#notice"), cure, `${job}: ${slip.slice(0, 20)}`);
      assert.ok(await page.isDisabled("#undo"));
    }
  }
});

test("doubtful text loads once its kind is chosen", async (context) => {
  const { page, text, load } = await visit(context);
  await page.selectOption("#format", "map");
  await load(headless("1420"));
  assert.deepEqual([await text("#notice"), await text("#headline")], ["A map, 5×8.", "Cost 7"]);
  await load("12345\n67890");
  await page.getByRole("button", { name: "Load as a map" }).click();
  assert.equal(await text("#notice"), "A map, 2×5.");
});

test("a room wrapped in 50 lines is the same room", async (context) => {
  const { load, json } = await visit(context);
  await load(ROOM);
  const whole = await json();
  await load("S.T");
  await load(ROOM.replace(/.{50}/g, "$&\r\n"));
  assert.deepEqual(await json(), whole);
});

test("a paste takes the place of typed text, wherever the focus is, and Load loads it again", async (context) => {
  const { page, text, paste } = await visit(context, "", CLIPBOARD);
  for (const [field, problem] of [
    ["#amount", "14923"],
    ["#pasted", "1420"],
    ["#map", "2573"],
  ]) {
    await page.locator("#pasted").pressSequentially("5 8\n");
    await paste(example(problem), field);
    assert.equal(await page.inputValue("#pasted"), example(problem));
    assert.match(await text("#notice"), new RegExp(`^Problem ${problem}`));
    await page.click("#example");
    await page.click("#load");
    assert.match(await text("#notice"), new RegExp(`^Problem ${problem}`));
  }
});

test("a number field takes a number, and leaves a map to the page", async (context) => {
  const { page, text, paste } = await visit(context, "", CLIPBOARD);
  await page.fill("#amount", "");
  await paste("7", "#amount");
  await paste("S.3.T", "#amount");
  assert.deepEqual([await page.inputValue("#amount"), await text("#headline")], ["7", "Cost 6"]);
});

test("the list that was copied is no map", async (context) => {
  const { page, text, load, pick } = await visit(context, "", CLIPBOARD);
  await load(ROOM);
  for (const job of ["Cut", "Route", "Melt"]) {
    await pick(job);
    const headline = await text("#headline");
    await page.click("#copy");
    await page.getByText(/^Copied \d+ lines/).waitFor();
    await page.keyboard.press("ControlOrMeta+v");
    assert.match(await text("#notice"), /list of cells/);
    assert.equal(await text("#headline"), headline);
  }
});

test("one whole paste takes the place of the last, and a snippet is an edit", async (context) => {
  const { page, text, paste } = await visit(context, "", CLIPBOARD);
  await paste(example("1420"), "#pasted");
  await paste(example("2573"), "#pasted");
  await paste("7", "#pasted");
  assert.equal(await page.inputValue("#pasted"), `${example("2573")}7`);
  assert.equal(await text("#notice"), "Problem 2573: the answer is 2.");
});
