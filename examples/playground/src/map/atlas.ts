import { type Landmark, type Level, type MapObject, ObjectKind, type Room } from "../api/level.ts";
import {
  cellsOver,
  grow,
  middleOf,
  overlaps,
  type Point,
  type Rect,
  square,
  tileAt,
} from "../geometry.ts";
import type { Heat } from "./heat.ts";
import { drawLayers, drawObjects, type Layer, outline } from "./overlays.ts";
import { INK } from "./palette.ts";
import { paintTerrain } from "./terrain.ts";

/** The side of a page, in pixels. */
const PAGE = 256;
/** The pages that are kept beyond those in view. */
const SPARE_PAGES = 128;

const scratch = new ImageData(PAGE, PAGE);

export interface Scene {
  level: Level;
  layers: ReadonlySet<Layer>;
  heat: Heat | undefined;
  /** The name of a template whose rooms stand out. */
  template?: string;
  /** Whether secret doors pass for wall, as they do for a player. */
  hidesSecrets: boolean;
}

export interface Page {
  canvas: OffscreenCanvas;
  /** What the canvas shows, in tiles. */
  extent: Rect;
  stairs: MapObject[];
  landmarks: Landmark[];
}

export function isStairs({ kind }: { kind: number }): boolean {
  return kind === ObjectKind.entrance || kind === ObjectKind.exit;
}

/** A scene at one detail, in square pages that are painted once and then only moved. */
export class Atlas {
  /** From the least recently seen. */
  private readonly pages = new Map<string, Page>();
  private readonly side: number;

  constructor(
    readonly scene: Scene,
    readonly detail: number,
  ) {
    this.side = PAGE / detail;
  }

  /** The pages in `view`. One that is still to paint once `deadline` has passed is undefined. */
  pagesIn(view: Rect, deadline: number): (Page | undefined)[] {
    const { side, pages, scene } = this;
    const { bounds } = scene.level;
    const areas = [...cellsOver({ ...view, x: view.x + 0.5, y: view.y + 0.5 }, side)]
      .map(({ x, y }) => square({ x: x * side, y: y * side }, side))
      .filter((area) => !bounds || overlaps(area, grow(bounds, 1)));
    const seen = areas.map((area) => {
      const key = `${area.x},${area.y}`;
      const page = pages.get(key) ?? (performance.now() < deadline ? this.paint(area) : undefined);
      pages.delete(key);
      if (page) pages.set(key, page);
      return page;
    });
    for (const key of pages.keys()) {
      if (pages.size <= areas.length + SPARE_PAGES) break;
      pages.delete(key);
    }
    return seen;
  }

  /** Spends the time until `deadline` on the pages round `view`, so that a pan finds them ready. */
  prepare(view: Rect, deadline: number): void {
    if (performance.now() < deadline) this.pagesIn(grow(view, this.side), deadline);
  }

  private paint(area: Rect): Page {
    const { scene, detail } = this;
    const canvas = new OffscreenCanvas(PAGE, PAGE);
    const context = canvas.getContext("2d", { alpha: false }) as OffscreenCanvasRenderingContext2D;
    paintTerrain(scratch, scene.level, area, detail, scene);
    context.putImageData(scratch, 0, 0);

    const origin: Point = { x: area.x - 0.5, y: area.y - 0.5 };
    const sheet = { context, area: grow(area, 2), origin, detail };
    const objects = scene.level.objects(grow(area, 1));
    drawObjects(
      sheet,
      objects.filter((object) => !isStairs(object)),
    );
    drawLayers(sheet, scene);
    if (scene.template) {
      const isChosen = ({ id }: Room): boolean =>
        scene.level.roomInfo(id).template === scene.template;
      outline(
        sheet,
        scene.level
          .rooms(sheet.area)
          .filter(isChosen)
          .map((it) => grow(it, 1)),
        INK.item,
        3,
      );
    }
    const stairs = objects.filter(
      (object) => isStairs(object) && overlaps(square(object, 1), area),
    );
    const landmarks = scene.level
      .landmarks(area)
      .filter((it) => overlaps(square(tileAt(middleOf(it)), 1), area));
    return { canvas, extent: square(origin, this.side), stairs, landmarks };
  }
}
