import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./paths.ts";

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

export function run(program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: PROJECT, encoding: "utf8", stdio: [0, "pipe", 2] });
}

/** Builds the shared library, and gives the path of `output` in Cargo's target folder. */
export function buildLibrary(options: string[], output: string): string {
  run("cargo", "rustc", "--lib", "--no-default-features", "--crate-type=cdylib", ...options);
  const metadata = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1"));
  return join(metadata.target_directory, output);
}

/** Builds the module with every function of the header, and gives its path. */
export function buildModule(): string {
  if (!existsSync(run("rustc", "--print=target-libdir", `--target=${TARGET}`).trim())) {
    console.error(`This Rust cannot build WebAssembly yet. Run: rustup target add ${TARGET}`);
    process.exit(1);
  }
  const options = ["--profile=web", `--target=${TARGET}`, "--", ...SIZE_FLAGS];
  return buildLibrary(options, `${TARGET}/web/everdelve.wasm`);
}
