// A worker that measures an area, so that a slow report never holds up the map. A level depends on
// its recipe alone, so the worker makes its own.
import { Level, type Recipe, type Report } from "./api/level.ts";
import { Library } from "./api/library.ts";
import type { Rect } from "./geometry.ts";

export interface Job {
  module: WebAssembly.Module;
  recipe: Recipe;
  area: Rect;
}

export interface Survey extends Report {
  checksum: number;
  generationMs: number;
}

/** Browsers blur their clocks, so a quick job is timed over several runs. */
const BATCH_MS = 4;
/** The first runs are slow while the browser compiles, so batches go on for this long. */
const TIMING_MS = 40;

let library: Promise<Library> | undefined;

/** From the config to the tiles of the area, in a new world: the best batch's mean. */
function timeGeneration(library: Library, { recipe, area }: Job): number {
  let best = Infinity;
  for (const end = performance.now() + TIMING_MS; best === Infinity || performance.now() < end; ) {
    const start = performance.now();
    let runs = 0;
    do {
      using level = new Level(library, recipe);
      level.tiles(area);
      runs++;
    } while (performance.now() - start < BATCH_MS);
    best = Math.min(best, (performance.now() - start) / runs);
  }
  return best;
}

function survey(library: Library, job: Job): Survey {
  using level = new Level(library, job.recipe);
  const found = { ...level.report(job.area), checksum: level.checksum(job.area) };
  return { ...found, generationMs: timeGeneration(library, job) };
}

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  library ??= Library.load(job.module);
  library.then((loaded) => postMessage(survey(loaded, job))).catch(reportError);
});
