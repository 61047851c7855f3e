// The work that is done off the page's thread.
import { Level, type Recipe, type Report, type TileKind } from "../api/level.ts";
import type { Image, Library } from "../api/library.ts";
import { grow, type Point, type Rect, square } from "../geometry.ts";

/** A world with a level generated, in a copy of the module's memory. */
export interface Built {
  image: Image;
  world: bigint;
}

export interface Survey extends Report {
  checksum: number;
  generationMs: number;
}

export interface Sample {
  report: Report;
  kinds: TileKind[];
  /** Every so many tiles of the area, `width` to a row. */
  tiles: Uint8Array;
  width: number;
}

/** Browsers blur their clocks, so a quick job is timed over several runs. */
const BATCH_MS = 4;
/** The first runs are slow while the browser compiles, so batches go on for this long. */
const TIMING_MS = 40;
/** How far round the place in view an endless level is generated ahead. */
const AHEAD = 96;
/** The chunks across and down that `evd stats` measures on an endless level. */
const SAMPLED_CHUNKS = 4;
const SAMPLE_SIDE = 256;

/** From the config to the tiles of the area, in a new world: the best batch's mean. */
function timeGeneration(library: Library, recipe: Recipe, area: Rect): number {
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

export const JOBS = {
  /** With `from`, the level is one of that world, which keeps its edits. */
  build(own: Library, job: { recipe: Recipe; near?: Point; from?: Built }): Built {
    const library = job.from ? own.restore(job.from.image) : own;
    using level = new Level(library, job.recipe, job.from?.world);
    const near = job.near ?? level.start;
    if (!level.bounds && near) level.tiles(grow(square(near, 1), AHEAD));
    return { image: library.image(), world: level.world };
  },

  survey(library: Library, { recipe, area }: { recipe: Recipe; area: Rect }): Survey {
    using level = new Level(library, recipe);
    const found = { ...level.report(area), checksum: level.checksum(area) };
    return { ...found, generationMs: timeGeneration(library, recipe, area) };
  },

  sample(library: Library, recipe: Recipe): Sample {
    using level = new Level(library, recipe);
    const area = level.bounds ?? square({ x: 0, y: 0 }, SAMPLED_CHUNKS * level.chunkSize);
    const step = Math.ceil(Math.max(area.width, area.height) / SAMPLE_SIDE);
    const [width, height] = [Math.ceil(area.width / step), Math.ceil(area.height / step)];
    const all = level.tiles(area);
    const tiles = new Uint8Array(width * height).map(
      (_, at) => all[step * (Math.floor(at / width) * area.width + (at % width))] ?? 0,
    );
    return { report: level.report(area), kinds: level.tileKinds(), tiles, width };
  },
};
