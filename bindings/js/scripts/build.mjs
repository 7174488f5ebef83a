// Builds dist/: the WebAssembly module, the three scripts that load it, the slim script for bots, their types, and the playground.
// With --quick, for development, the module is barely optimised: it is large and slow, but builds in seconds.

import { execFileSync, execSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSlim } from "./slim.mjs";

const TARGET = "wasm32-unknown-unknown";
const VECTORS = ["-Ctarget-feature=+simd128"];
const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
// Tools print to standard error: `npm pack` keeps standard output for the tarball's name.
const stdio = ["ignore", 2, 2];

/** An environment whose Rust can build WebAssembly: the user's own, or else the one that .ci/javascript installs. */
function rustEnvironment() {
  const spare = { ...process.env, PATH: resolve("../../target/wasm-rust/bin") + delimiter + process.env.PATH };
  const found = [process.env, spare].find((env) => {
    const asked = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env, encoding: "utf8" });
    return asked.status === 0 && existsSync(asked.stdout.trim());
  });
  if (found) return found;
  console.error(`Rust cannot build WebAssembly here yet. Run: rustup target add ${TARGET}
Without rustup, run this at the top of the repository:
  micromamba create -y -p target/wasm-rust -c conda-forge rust rust-std-${TARGET}`);
  process.exit(1);
}

function buildWasm(crate, profile, flags, features = "") {
  const env = { ...rustEnvironment() };
  env.CARGO_ENCODED_RUSTFLAGS = [
    ...flags,
    // The module names its source files, and must not tell of the builder's folders.
    `--remap-path-prefix=${env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
    `--remap-path-prefix=${resolve("../..")}=.`,
    ...(env.RUSTFLAGS?.match(/\S+/g) ?? []),
  ].join("\x1f");
  const build = ["build", "--package", crate, "--profile", profile, "--target", TARGET];
  execFileSync("cargo", [...build, "--no-default-features", "--features", features], { env, stdio });
  const metadata = JSON.parse(execFileSync("cargo", ["metadata", "--format-version", "1", "--no-deps"], { env }));
  return readFileSync(join(metadata.target_directory, TARGET, profile, `${crate.replace("-", "_")}.wasm`));
}

async function buildModules() {
  const playground = buildWasm("gridcleave-wasm", quick ? "wasm-quick" : "wasm", VECTORS, "playground");
  const slim = (profile, flags) => ["cut", "route"].map((job) => buildWasm("gridcleave-screeps", profile, flags, job));
  if (quick) return { wasm: playground, slim: slim("wasm-quick", VECTORS), playground };
  const { shrink, strip } = await import("./shrink.mjs");
  return {
    wasm: shrink(buildWasm("gridcleave-wasm", "wasm", VECTORS)),
    // Older Screeps servers have no vector instructions.
    slim: slim("wasm-slim", ["--cfg=gridcleave_slim"]).map(shrink),
    playground: strip(playground),
  };
}

function buildScripts(esbuild) {
  const shared = { bundle: true, platform: "neutral", target: "es2020", logLevel: "warning" };
  // One file serves CommonJS and a bare sandbox, where it leaves the global `gridcleave`.
  esbuild.buildSync({
    ...shared,
    entryPoints: ["src/script.ts"],
    outfile: "dist/gridcleave.js",
    format: "iife",
    target: "es2017",
    globalName: "gridcleave",
    footer: { js: 'if (typeof module === "object" && module) module.exports = gridcleave;' },
  });
  const { metafile } = esbuild.buildSync({
    ...shared,
    entryPoints: ["src/module.ts"],
    outfile: "dist/gridcleave.mjs",
    format: "esm",
    metafile: true,
  });
  const names = metafile.outputs["dist/gridcleave.mjs"].exports.join(", ");
  const wrapper = `import gridcleave from "./gridcleave.js";\nexport const { ${names} } = gridcleave;\nexport default gridcleave;\n`;
  writeFileSync("dist/node.mjs", wrapper);
  const types = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck", ...types], { stdio });
}

function buildPlayground(esbuild, wasm) {
  const bundle = (entry, define) =>
    esbuild.buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, define }).outputFiles[0].text;
  const script = bundle("playground/main.ts", {
    WASM: JSON.stringify(wasm.toString("base64")),
    WORKER: JSON.stringify(bundle("playground/worker.ts")),
  });
  const style = bundle("playground/style.css");
  const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; img-src data:; worker-src blob:; style-src ${hash(style)}; script-src ${hash(script)} 'wasm-unsafe-eval'`;
  const parts = { script, style, policy };
  const page = readFileSync("playground/index.html", "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
  writeFileSync("dist/playground.html", page);
}

if (!existsSync("node_modules/binaryen")) execSync("npm ci --include=dev --no-dry-run --no-audit --no-fund", { stdio });
const { wasm, slim, playground } = await buildModules();
const esbuild = await import("esbuild");
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/gridcleave.wasm", wasm);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join("../..", licence), join("dist", licence));
buildScripts(esbuild);
buildSlim(esbuild, slim);
buildPlayground(esbuild, playground);
const slimSizes = slim.map(({ length }) => length).join(" and ");
console.error(`Built dist/. gridcleave.wasm has ${wasm.length} bytes, and the slim modules ${slimSizes}.`);
