// Builds the slim script for Screeps bots. It holds its modules, since the game is slow to decode one that stands alone.

/** A section of three bytes with no name and no content, which any module may end with. */
const EMPTY_SECTION = Buffer.from([0, 1, 0]);

function asText(wasm) {
  return JSON.stringify((wasm.length % 2 === 0 ? wasm : Buffer.concat([wasm, EMPTY_SECTION])).toString("utf16le"));
}

export function buildSlim(esbuild, [cut, route]) {
  esbuild.buildSync({
    entryPoints: ["src/screeps/slim.ts"],
    outfile: "dist/gridcleave_slim.js",
    bundle: true,
    minify: true,
    format: "cjs",
    // This marks the exports, so that Node can import them by name.
    platform: "node",
    target: "es2017",
    charset: "utf8",
    banner: {
      js: "// gridcleave for Screeps bots. Copy this file as it is: it holds WebAssembly modules as UTF-8 text.",
    },
    define: { CUT_WASM: asText(cut), ROUTE_WASM: asText(route) },
  });
}
