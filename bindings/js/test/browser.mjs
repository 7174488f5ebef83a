// Starts the system's Chromium, or with BROWSER=firefox its Firefox.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const IS_FIREFOX = process.env.BROWSER === "firefox";

function find(variable, ...names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? places.find((place) => existsSync(place));
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its path.`);
  return found;
}

/** The options of every page. Firefox has a preference for the clipboard, in place of permissions. */
export const PAGE_OPTIONS = IS_FIREFOX ? { permissions: undefined } : {};

export function launch(downloadsPath) {
  if (IS_FIREFOX) {
    // This channel drives a stock Firefox, by WebDriver BiDi. Playwright 1.66 needs commands that the ESR lacks.
    const executablePath = find("FIREFOX", "firefox", "firefox-esr");
    return firefox.launch({
      channel: "moz-firefox",
      executablePath,
      downloadsPath,
      firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
    });
  }
  const executablePath = find("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, downloadsPath, args: ["--disable-gpu", "--disable-quic"] });
}
