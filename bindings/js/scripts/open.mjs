// Opens the built playground in the user's browser.

import { spawn } from "node:child_process";

const page = new URL("../dist/playground.html", import.meta.url).href;
console.log(`The playground is at ${page}`);
const opener = { darwin: "open", win32: "explorer" }[process.platform] ?? "xdg-open";
spawn(opener, [page], { detached: true, stdio: "ignore" })
  .on("error", () => console.log("Open that address in a browser."))
  .unref();
