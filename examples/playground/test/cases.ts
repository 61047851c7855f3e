import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../tools/paths.ts";

function read(...path: string[]): string {
  return readFileSync(join(PROJECT, ...path), "utf8");
}

/** The golden cases, whose values come from the native library. */
export const CASES: string[] = read("tests/golden/cases.txt")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));

export const RULES: Record<string, string> = Object.fromEntries(
  readdirSync(join(PROJECT, "assets/wfc")).map((name) => [name, read("assets/wfc", name)]),
);
