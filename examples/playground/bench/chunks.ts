// The browser's twin of native.c.
import { Level } from "../src/api/level.ts";
import { Library } from "../src/api/library.ts";

const [SIDE, ROUNDS] = [32, 9];

/** The microseconds for a new chunk, in each round. */
export async function time(toml: string): Promise<number[]> {
  const library = await Library.load(await WebAssembly.compileStreaming(fetch("everdelve.wasm")));
  return Array.from({ length: ROUNDS }, (_, seed) => {
    using level = new Level(library, { toml, seed: BigInt(seed), index: 0 });
    const start = performance.now();
    for (let at = 0; at < SIDE * SIDE; at++) {
      library.call("evd_world_generate_chunk", level.world, 0, at % SIDE, Math.floor(at / SIDE));
    }
    return ((performance.now() - start) * 1e3) / (SIDE * SIDE);
  });
}
