// A sheet of many seeds, and the figures of `evd stats` over them.
import type { Recipe, Report } from "../api/level.ts";
import { paletteOf } from "../map/palette.ts";
import { button, byId, element, onClick, titleOf } from "../panel/dom.ts";
import { Errand } from "../workers/errand.ts";
import type { Sample } from "../workers/jobs.ts";
import type { Editor, Workbench } from "./workbench.ts";

const MEASURES: Record<string, (report: Report) => number | undefined> = {
  floor_share: (it) => it.floorShare,
  reachable_share: (it) => it.reachableShare,
  regions: (it) => it.regions,
  longest_path: (it) => it.longestPath,
  exit_distance: (it) => it.exitDistance,
  rooms: (it) => it.rooms,
  dead_ends: (it) => it.deadEnds,
  objects: (it) => it.objects,
  place_fallbacks: (it) => it.fallbacks[0],
  spacing_fallbacks: (it) => it.fallbacks[1],
  safe_radius_fallbacks: (it) => it.fallbacks[2],
  spread_layouts: (it) => it.fallbacks[3],
  stock_layouts: (it) => it.fallbacks[4],
};

function thumbnail({ tiles, width, kinds }: Sample): HTMLCanvasElement {
  const palette = paletteOf(kinds);
  const picture = new ImageData(width, tiles.length / width);
  picture.data.fill(255);
  for (let at = 0; at < tiles.length; at++)
    picture.data.set(palette.colourOf(tiles[at] ?? 0), 4 * at);
  const canvas = element("canvas", { width, height: picture.height });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
  return canvas;
}

function figure(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 1 ? 3 : 1 });
}

export class Seeds implements Editor {
  private readonly sampler: Errand<"sample">;
  private readonly count = byId<HTMLSelectElement>("seed-count");
  private first = 1;
  /** What the sheet is of. */
  private subject = "";
  private reports: [seed: number, report: Report][] = [];

  constructor(
    private readonly bench: Workbench,
    module: WebAssembly.Module,
  ) {
    this.sampler = new Errand(module, "sample");
    this.count.addEventListener("input", () => {
      this.first = 1;
      this.show();
    });
    onClick("more-seeds", () => {
      this.first += Number(this.count.value);
      this.show();
    });
  }

  show(): void {
    const { level, problems } = this.bench;
    const recipe = problems.size ? undefined : level?.recipe;
    const subject = JSON.stringify([recipe?.toml, level?.index, this.first, this.count.value]);
    if (subject !== this.subject) {
      this.subject = subject;
      this.reports = [];
      this.sampler.cancel();
      byId("sheet").replaceChildren();
      byId("stats").replaceChildren();
      byId("sheet").ariaBusy = String(recipe !== undefined);
      if (recipe) this.sample(recipe, this.first);
    }
    for (const it of byId("sheet").querySelectorAll("button"))
      it.ariaPressed = String(it.value === `${recipe?.seed}`);
  }

  private opener(seed: number, text: string, className = ""): HTMLButtonElement {
    const made = button(text, () => this.bench.edit("seed", String(seed)), className);
    return Object.assign(made, { value: String(seed), title: `Open seed ${seed}` });
  }

  private sample(recipe: Recipe, seed: number): void {
    this.sampler.run({ ...recipe, seed: BigInt(seed) }, ({ result, refusal }) => {
      const card = this.opener(seed, String(seed));
      card.prepend(
        result ? thumbnail(result) : element("p", { className: "problem" }, refusal ?? ""),
      );
      card.ariaPressed = String(BigInt(seed) === this.bench.level?.recipe.seed);
      byId("sheet").append(card);
      if (result) this.reports.push([seed, result.report]);
      if (seed + 1 < this.first + Number(this.count.value)) this.sample(recipe, seed + 1);
      else this.showFigures();
    });
  }

  /** The least and the greatest of each measure open their seeds. */
  private showFigures(): void {
    const rows = Object.entries(MEASURES).flatMap(([name, measure]) => {
      const found = this.reports
        .map(([seed, report]) => ({ seed, value: measure(report) ?? Number.NaN }))
        .filter(({ value }) => !Number.isNaN(value))
        .sort((a, b) => a.value - b.value);
      const [least, median, most] = [found[0], found[(found.length - 1) >> 1], found.at(-1)];
      if (!least || !median || !most || (most.value === 0 && /fallbacks|layouts/.test(name)))
        return [];
      const mean = found.reduce((sum, { value }) => sum + value, 0) / found.length;
      const ends = [least, most].map(({ seed, value }) =>
        this.opener(seed, figure(value), "reset"),
      );
      const cells = [figure(mean), figure(median.value), ...ends].map((it) =>
        element("td", {}, it),
      );
      return element("tr", {}, element("th", {}, titleOf(name)), ...cells);
    });
    const head = [`${this.reports.length} seeds`, "Mean", "Median", "Least", "Most"];
    byId("stats").replaceChildren(
      element("tr", {}, ...head.map((it) => element("th", {}, it))),
      ...rows,
    );
    byId("sheet").ariaBusy = "false";
  }
}
