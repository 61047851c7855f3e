// Builds the library for WebAssembly, and puts what the playground calls of it in the site.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";
import { buildModule } from "./cargo.ts";
import { MODULE, PLAYGROUND, SITE, WHOLE_MODULE } from "./paths.ts";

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

const built = buildModule();
copyFileSync(built, WHOLE_MODULE);
const named = new Set(functionsNamedIn("src"));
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
