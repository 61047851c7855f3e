// The map with all that goes on it: layers, the path, the legend, the figures and play.
import type { Level } from "./api/level.ts";
import { refusalOf } from "./api/library.ts";
import type { Point } from "./geometry.ts";
import { listenForGestures, ZOOM_STEP } from "./map/gestures.ts";
import { Heat } from "./map/heat.ts";
import { LAYERS, type Layer } from "./map/overlays.ts";
import { INK } from "./map/palette.ts";
import { MapView } from "./map/view.ts";
import { byId, download, onClick } from "./panel/dom.ts";
import { Figures } from "./panel/figures.ts";
import { jumpToLandmark } from "./panel/landmarks.ts";
import { describePath, showLegend } from "./panel/legend.ts";
import { Play } from "./play/play.ts";

/** In pixels. */
const SMALL_MAP = 440;

function toggleOf(layer: Layer): HTMLInputElement {
  return byId(`show-${layer}`);
}

export class Stage {
  readonly view: MapView;
  readonly play: Play;
  level: Level | undefined;
  /** The tiles that were picked for a path. */
  ends: Point[] = [];
  private readonly figures: Figures;
  private template = "";

  /** `onRest` is called once the map has been still for a moment, and `onTravel` when play changes the level. */
  constructor(module: WebAssembly.Module, onRest: () => void, onTravel: (level: Level) => void) {
    this.figures = new Figures(module);
    this.view = new MapView(byId("map"), () => {
      this.describe();
      onRest();
    });
    // Play comes first, so that it gets the arrow keys.
    this.play = new Play(this.view, module, onTravel);
    listenForGestures(this.view, (tile) => this.pick(tile));
    const { view } = this;
    const moves = {
      "zoom-in": () => view.camera.easeZoom(ZOOM_STEP),
      "zoom-out": () => view.camera.easeZoom(1 / ZOOM_STEP),
      home: () => view.camera.jump(),
    };
    for (const [id, move] of Object.entries(moves)) {
      onClick(id, () => {
        move();
        view.redraw();
      });
    }
    // On a phone an open legend would hide much of the map.
    byId<HTMLDetailsElement>("key").open = view.canvas.clientHeight > SMALL_MAP;
    onClick("clear-path", () => this.pick());
    onClick("jump", () => jumpToLandmark(view));
    onClick("export-png", async () => {
      const picture = await view.toPng();
      if (picture) download(`everdelve-${this.level?.recipe.seed}.png`, picture);
    });
    for (const layer of LAYERS) toggleOf(layer).style.color = INK[layer];
    byId("layers").addEventListener("input", () => this.showScene());
  }

  get layers(): Set<Layer> {
    return new Set(LAYERS.filter((layer) => toggleOf(layer).checked));
  }

  set layers(layers: Set<Layer>) {
    for (const layer of LAYERS) toggleOf(layer).checked = layers.has(layer);
  }

  show(level: Level | undefined): void {
    this.level = level;
    if (level) this.view.camera.enter(level);
    byId("level").textContent = `Level ${level?.index ?? "–"}`;
    this.showScene();
  }

  /** Makes the rooms of a template stand out, or none if the name is empty. */
  highlight(template: string): void {
    if (template === this.template) return;
    this.template = template;
    this.showScene();
  }

  /** A third tile begins another path, and no tile clears it. */
  private pick(tile?: Point): void {
    if (this.play.isOn) {
      if (tile) this.play.walkTo(tile);
      return;
    }
    this.ends = tile ? [...(this.ends.length === 1 ? this.ends : []), tile] : [];
    if (this.view.scene?.heat) this.showScene();
    else this.showRoute();
  }

  private showScene(): void {
    const { level, layers, template } = this;
    const [source = level?.start] = this.ends;
    const heat = level && layers.has("heat") && source ? new Heat(level, source) : undefined;
    this.view.scene = level && { level, layers, heat, template, hidesSecrets: this.play.isOn };
    this.showRoute();
  }

  private showRoute(): void {
    const { ends, view, level } = this;
    const [start, goal] = ends;
    view.route = { ends, points: [] };
    let hint = start ? "Now pick where the path ends" : "Click two tiles for a path";
    const refusal = refusalOf(() => {
      if (!level || !start || !goal) return;
      const path = level.path(start, goal);
      view.route.points = path.points;
      hint = describePath(path);
    });
    if (!this.play.isOn) byId("hint").textContent = level ? (refusal ?? hint) : "No map";
    byId("clear-path").hidden = !start;
    view.redraw();
  }

  private describe(): void {
    const { scene, camera } = this.view;
    if (scene) {
      showLegend(scene, camera.view());
      this.figures.measure(scene.level, camera.view());
    } else {
      byId("legend").replaceChildren();
      this.figures.clear();
    }
  }
}
