// Drives the playground in a browser, as a user would.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { launch, PAGE_OPTIONS } from "./browser.mjs";
import { path } from "./support.mjs";

const PAGE = pathToFileURL(path("dist/playground.html")).href;
const DOWNLOADS = mkdtempSync(join(tmpdir(), "gridcleave-"));
export const browser = await launch(DOWNLOADS);
test.after(async () => {
  await browser.close();
  rmSync(DOWNLOADS, { recursive: true, force: true });
});

/** The text of the file that an act downloads. Firefox's driver has no event for it, so this watches the folder. */
async function downloaded(act) {
  const before = readdirSync(DOWNLOADS);
  await act();
  for (let tries = 0; tries < 600; tries++, await pause(50)) {
    const name = readdirSync(DOWNLOADS).find(
      (name) => !before.includes(name) && !/\.(part|crdownload)$|^\./.test(name),
    );
    const text = name ? readFileSync(join(DOWNLOADS, name), "utf8") : "";
    if (text.endsWith("\n")) return text;
  }
  throw new Error("nothing was downloaded");
}

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export const example = (name) => readFileSync(path(`../../examples/${name}.txt`), "utf8");

/** The lines of a map, with `symbol(row, col)` in each cell and `gap` between them. */
export function picture(rows, cols, symbol, gap = "") {
  const line = (_, row) => Array.from({ length: cols }, (_, col) => symbol(row, col)).join(gap);
  return Array.from({ length: rows }, line).join("\n");
}

/** What a user can do on the page, and read from it. A cell comes with the shape of its map, which is shown whole. */
function hands(page) {
  const settle = () =>
    page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (document.getElementById("answer").ariaBusy === "true");
    });
  const text = async (selector) => {
    await settle();
    return page.textContent(selector);
  };
  const at = async ([row, col], [rows, cols]) => {
    await settle();
    await page.locator("#map").scrollIntoViewIfNeeded();
    const box = await page.locator("#map").boundingBox();
    return [box.x + ((col + 0.5) * box.width) / cols, box.y + ((row + 0.5) * box.height) / rows];
  };
  return {
    page,
    text,
    at,
    /** Picks a job or a brush. */
    pick: (name) => page.getByRole("radio", { name, exact: true }).check(),
    async load(pasted) {
      await page.fill("#pasted", pasted);
      await page.click("#load");
    },
    /** Pastes from the clipboard, which needs the options `CLIPBOARD`. */
    async paste(pasted, selector = "#map") {
      await page.evaluate((content) => navigator.clipboard.writeText(content), pasted);
      await page.locator(selector).press("ControlOrMeta+v");
    },
    /** One stroke of the mouse through these cells. */
    async stroke(shape, first, ...others) {
      await page.mouse.move(...(await at(first, shape)));
      await page.mouse.down();
      for (const cell of others) await page.mouse.move(...(await at(cell, shape)));
      await page.mouse.up();
    },
    async readout(shape, cell) {
      await page.mouse.move(...(await at(cell, shape)));
      return text("#cell");
    },
    async list() {
      await settle();
      await page.click("#copy");
      return (await page.inputValue("#list")).split("\n");
    },
    async json() {
      await settle();
      return JSON.parse(await downloaded(() => page.click("#download")));
    },
    /** The canvas's red, green and blue, as `#rrggbb`, at each of these cells. They may have fractions. */
    async colours([rows, cols], cells) {
      await settle();
      const read = (canvas, shares) => {
        const { width, height } = canvas;
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
        return shares.map(([down, across]) => {
          const first = 4 * (Math.floor(down * height) * width + Math.floor(across * width));
          return `#${[...data.slice(first, first + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
        });
      };
      const shares = cells.map(([row, col]) => [(row + 0.5) / rows, (col + 0.5) / cols]);
      return page.locator("#map").evaluate(read, shares);
    },
  };
}

/** Opens the page for one test, which fails on any error in it or request from it. */
export async function visit(context, fragment = "", options = {}) {
  const page = await browser.newPage({ ...options, ...PAGE_OPTIONS });
  const faults = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(PAGE) || request.url().startsWith("blob:") || faults.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(PAGE + fragment);
  return hands(page);
}
