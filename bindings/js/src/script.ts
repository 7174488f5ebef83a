// The entry for CommonJS and for a bare sandbox. In Node it finds the module's file by itself, on first use.

import { findWasmBy } from "./abi";

declare const module:
  { path?: string; require?: (name: "fs") => { readFileSync(path: string): Uint8Array } } | undefined;

findWasmBy({
  bytes: () =>
    typeof module === "object" && module?.path
      ? module.require?.("fs").readFileSync(`${module.path}/gridcleave.wasm`)
      : undefined,
});

export * from "./index";
