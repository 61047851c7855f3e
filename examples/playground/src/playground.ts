// Joins the controls, the map and the address.
import { readLink, writeLink } from "./address.ts";
import type { Library } from "./api/library.ts";
import type { Point } from "./geometry.ts";
import { listenForGestures, ZOOM_STEP } from "./map/gestures.ts";
import { Heat } from "./map/heat.ts";
import { LAYERS, type Layer } from "./map/overlays.ts";
import { INK } from "./map/palette.ts";
import { MapView } from "./map/view.ts";
import { Controls } from "./panel/controls.ts";
import { byId, download } from "./panel/dom.ts";
import { Figures } from "./panel/figures.ts";
import { describePath, showLegend } from "./panel/legend.ts";
import { listPresets, markPreset } from "./panel/presets.ts";
import { DEFAULT_SEED, refusalOf, Workshop } from "./workshop.ts";

function toggleOf(layer: Layer): HTMLInputElement {
  return byId(`show-${layer}`);
}

function shownLayers(): Set<Layer> {
  return new Set(LAYERS.filter((layer) => toggleOf(layer).checked));
}

function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

export class Playground {
  private readonly workshop: Workshop;
  private readonly view: MapView;
  private readonly controls: Controls;
  private readonly figures: Figures;
  /**
   * The level that was asked for. If it cannot be made, the last good one stays on screen. It may
   * be past the last level, as it is halfway through typing a larger number of levels.
   */
  private index = 0;
  private ends: Point[] = [];

  constructor(module: WebAssembly.Module, library: Library) {
    this.workshop = new Workshop(library);
    this.figures = new Figures(module);
    this.controls = new Controls(library, (key, text) => this.edit(key, text));
    this.view = new MapView(byId("map"), () => this.rest());
    listPresets(library, (preset) => this.choose(preset));
    listenForGestures(this.view, (tile) => this.pick(tile));
    this.listenToButtons();
    addEventListener("hashchange", ({ newURL }) => this.follow(new URL(newURL).hash));
  }

  /** Shows the map of a link. */
  follow(hash: string): void {
    const { settings, level, layers, pose, ends } = readLink(hash);
    this.workshop.typed = settings;
    this.index = level;
    this.ends = ends;
    for (const layer of LAYERS) toggleOf(layer).checked = layers.has(layer);
    this.rebuild();
    this.view.camera.jump(pose);
    document.querySelector("aside .problem:not(:empty)")?.scrollIntoView({ block: "center" });
  }

  private listenToButtons(): void {
    const { view } = this;
    const move = (action: () => void) => (): void => {
      action();
      view.redraw();
    };
    onClick(
      "zoom-in",
      move(() => view.camera.easeZoom(ZOOM_STEP)),
    );
    onClick(
      "zoom-out",
      move(() => view.camera.easeZoom(1 / ZOOM_STEP)),
    );
    onClick(
      "home",
      move(() => view.camera.jump()),
    );
    onClick("level-up", () => this.step(-1));
    onClick("level-down", () => this.step(1));
    onClick("clear-path", () => this.pick());
    for (const layer of LAYERS) toggleOf(layer).style.color = INK[layer];
    byId("layers").addEventListener("input", () => this.showScene());
    onClick("export-toml", () => {
      const { toml, seed } = this.workshop.level.recipe;
      const text = `# For evd_config_create. Give evd_world_create the seed ${seed}.\n${toml}`;
      download("everdelve.toml", new Blob([text], { type: "application/toml" }));
    });
    onClick("export-png", async () => {
      const picture = await view.toPng();
      if (picture) download(`everdelve-${this.workshop.level.recipe.seed}.png`, picture);
    });
    onClick("copy-link", async () => {
      this.rest();
      await navigator.clipboard.writeText(location.href);
      byId("copy-link").textContent = "Copied";
      setTimeout(() => byId("copy-link").replaceChildren("Copy link"), 1500);
    });
  }

  private edit(key: string, text?: string): void {
    const { typed, problems } = this.workshop;
    // A link's unknown key has no control to mend it with, so it goes at the first edit.
    for (const bad of problems.keys()) if (!this.controls.has(bad)) typed.delete(bad);
    if (text === undefined) typed.delete(key);
    else typed.set(key, text);
    this.rebuild(key);
  }

  /** Starts afresh from a preset, with the same seed. */
  private choose(preset: string): void {
    const seed = this.workshop.typed.get("seed") ?? DEFAULT_SEED;
    this.workshop.typed = new Map(Object.entries({ seed, preset }));
    this.index = 0;
    this.ends = [];
    this.rebuild();
    this.view.camera.jump();
  }

  /** The level nearest to `index` that exists. */
  private get nearestIndex(): number {
    return Math.min(this.index, this.workshop.level.levelCount - 1);
  }

  private step(levels: number): void {
    this.index = this.nearestIndex + levels;
    this.ends = [];
    this.rebuild();
  }

  /** A third tile begins another path, and no tile clears it. */
  private pick(tile?: Point): void {
    this.ends = tile ? [...(this.ends.length === 1 ? this.ends : []), tile] : [];
    if (this.view.scene?.heat) this.showScene();
    else this.showRoute();
  }

  private rebuild(edited?: string): void {
    const { workshop } = this;
    workshop.build(this.index, edited);
    const last = workshop.level.levelCount - 1;
    const index = this.nearestIndex;
    byId("level").textContent = `Level ${index}`;
    byId<HTMLButtonElement>("level-up").disabled = index === 0;
    byId<HTMLButtonElement>("level-down").disabled = index === last;
    markPreset(workshop.config.get("preset"));
    this.controls.show(workshop);
    this.view.camera.enter(workshop.level);
    this.showScene();
  }

  private showScene(): void {
    const [{ level }, layers] = [this.workshop, shownLayers()];
    const [source = level.start] = this.ends;
    const heat = layers.has("heat") && source ? new Heat(level, source) : undefined;
    this.view.scene = { level, layers, heat };
    showLegend(this.view.scene);
    this.showRoute();
  }

  private showRoute(): void {
    const { ends, view } = this;
    const [start, goal] = ends;
    view.route = { ends, points: [] };
    let hint = start ? "Now pick where the path ends" : "Click two tiles for a path";
    const refusal = refusalOf(() => {
      if (!start || !goal) return;
      const path = this.workshop.level.path(start, goal);
      view.route.points = path.points;
      hint = describePath(path);
    });
    byId("hint").textContent = refusal ?? hint;
    byId("clear-path").hidden = !start;
    view.redraw();
  }

  /** Brings the address and the figures up to date. */
  private rest(): void {
    const [{ level, accepted }, { camera }] = [this.workshop, this.view];
    const pose = camera.isHome ? undefined : camera.pose;
    const link = {
      settings: accepted,
      level: level.index,
      layers: shownLayers(),
      pose,
      ends: this.ends,
    };
    history.replaceState(null, "", writeLink(link));
    this.figures.measure(level, camera.view());
  }
}
