// The WebAssembly module under Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MODULE, WHOLE_MODULE } from "../tools/paths.ts";
import { CASES, FILES } from "./cases.ts";
import { compute } from "./goldens.ts";

test("every golden case holds under Node", async () => {
  assert.ok(CASES.length > 0);
  assert.deepEqual(
    await compute(new WebAssembly.Module(readFileSync(WHOLE_MODULE)), CASES, FILES),
    CASES,
  );
});

test("the module is under 2.1 MB", () => {
  const bytes = readFileSync(MODULE);
  assert.ok(bytes.length < 2.1e6, `it has ${bytes.length} bytes`);
});
