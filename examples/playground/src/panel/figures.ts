// The figures under the map, which a worker measures.
import type { Level, Recipe } from "../api/level.ts";
import { cropped, type Rect } from "../geometry.ts";
import { Errand } from "../workers/errand.ts";
import type { Survey } from "../workers/jobs.ts";
import { byId } from "./dom.ts";

/** The widest part of an endless level that is measured. */
const MAX_SIDE = 1024;

/** Rounded down, so that 100% means all. */
function percent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-5) / 10}%`;
}

function duration(ms: number): string {
  return ms < 1 ? `${Math.round(ms * 1000)} µs` : `${ms.toFixed(ms < 100 ? 1 : 0)} ms`;
}

export class Figures {
  private readonly surveyor: Errand<"survey">;
  private wanted: { recipe: Recipe; area: Rect } | undefined;

  constructor(module: WebAssembly.Module) {
    this.surveyor = new Errand(module, "survey");
  }

  clear(): void {
    this.surveyor.cancel();
    this.wanted = undefined;
    byId("area").textContent = "–";
    this.show();
  }

  /** Measures the whole of a bounded level, or what is in view of an endless one. */
  measure({ recipe, bounds }: Level, view: Rect): void {
    const area = bounds ?? cropped(view, MAX_SIDE);
    const { wanted } = this;
    if (wanted?.recipe === recipe && JSON.stringify(wanted.area) === JSON.stringify(area)) return;
    this.wanted = { recipe, area };
    byId("figures").ariaBusy = "true";
    byId("area-name").textContent = bounds ? "Level size" : "Tiles in view";
    byId("area").textContent = `${area.width} × ${area.height}`;
    this.surveyor.run(this.wanted, ({ result }) => this.show(result));
  }

  private show(survey?: Survey): void {
    const fallbacks = survey?.fallbacks.reduce((sum, count) => sum + count);
    const texts = {
      rooms: survey?.rooms.toLocaleString("en"),
      floor: survey && percent(survey.floorShare),
      longest: survey?.longestPath.toLocaleString("en"),
      connected: survey && percent(survey.reachableShare),
      fallbacks: fallbacks?.toLocaleString("en"),
      time: survey && duration(survey.generationMs),
      checksum: survey?.checksum.toString(16).padStart(8, "0"),
    };
    for (const [id, text = "–"] of Object.entries(texts)) byId(id).textContent = text;
    byId("fallbacks-figure").hidden = !fallbacks;
    byId("connected").className = survey?.connected && survey.reachableShare === 1 ? "good" : "";
    byId("figures").ariaBusy = "false";
  }
}
