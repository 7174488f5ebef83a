// The entry for browsers and bundlers, where `init()` fetches the module's file from beside this one.

import { findWasmBy } from "./abi";

findWasmBy({ url: () => new URL("gridcleave.wasm", import.meta.url) });

export * from "./index";
