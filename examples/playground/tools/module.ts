// Builds the library for WebAssembly, and puts what the playground calls of it in the site.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";
import { buildLibrary, run } from "./cargo.ts";
import { MODULE, PLAYGROUND, SITE } from "./paths.ts";

const TARGET = "wasm32-unknown-unknown";

/**
 * `opt-level = "s"` would halve the speed of caves, as it neither vectorises loops nor unrolls
 * short ones. These keep both, and give up most other inlining and unrolling.
 */
const SIZE_FLAGS = [
  "inline-threshold=15",
  "inlinehint-threshold=70",
  "unroll-runtime=false",
  "unroll-allow-partial=false",
].map((flag) => `-Cllvm-args=-${flag}`);

function functionsNamedIn(folder: string): string[] {
  return readdirSync(join(PLAYGROUND, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .flatMap(
      (file) => readFileSync(join(PLAYGROUND, folder, file), "utf8").match(/evd_\w+/g) ?? [],
    );
}

function functionsOf(file: string): string[] {
  const exports = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(file)));
  return exports.filter(({ kind }) => kind === "function").map(({ name }) => name);
}

if (!existsSync(run("rustc", "--print=target-libdir", `--target=${TARGET}`).trim())) {
  console.error(`This Rust cannot build WebAssembly yet. Run: rustup target add ${TARGET}`);
  process.exit(1);
}
const options = ["--profile=web", `--target=${TARGET}`, "--", ...SIZE_FLAGS];
const built = buildLibrary(options, `${TARGET}/web/everdelve.wasm`);
const named = new Set(["src", "test", "bench"].flatMap(functionsNamedIn));
const functions = functionsOf(built);

// Optimising takes a while, so keep a module that is up to date.
const isCurrent =
  existsSync(MODULE) &&
  statSync(MODULE).mtimeMs > statSync(built).mtimeMs &&
  `${functionsOf(MODULE)}` === `${functions.filter((name) => named.has(name))}`;
if (!isCurrent) {
  const module = binaryen.readBinary(readFileSync(built));
  for (const name of functions) if (!named.has(name)) module.removeExport(name);
  module.optimize();
  mkdirSync(SITE, { recursive: true });
  writeFileSync(MODULE, module.emitBinary());
}
