import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT } from "./paths.ts";

export function run(program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: PROJECT, encoding: "utf8", stdio: [0, "pipe", 2] });
}

/** Builds the shared library, and gives the path of `output` in Cargo's target folder. */
export function buildLibrary(options: string[], output: string): string {
  run("cargo", "rustc", "--lib", "--no-default-features", "--crate-type=cdylib", ...options);
  const metadata = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1"));
  return join(metadata.target_directory, output);
}
