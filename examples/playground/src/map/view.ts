import { clamp } from "../geometry.ts";
import { Atlas, type Page, type Scene } from "./atlas.ts";
import { Camera } from "./camera.ts";
import { Markers, type Route } from "./markers.ts";
import { INK } from "./palette.ts";

/** How long a frame may spend on new pages. The rest wait for the next. */
const PAINT_MS = 2.5;
/** A frame that is done sooner than this begins pages just out of view. */
const PREPARE_MS = 1;
/** After a zoom every page is new, and the old ones look blurred meanwhile. */
const CATCH_UP_MS = 8;
/** A new scene gets longer, so that it usually appears all at once. */
const FIRST_PAINT_MS = 60;
const REST_MS = 120;

/** The map on the screen. It draws only when something has changed. */
export class MapView {
  readonly camera = new Camera();
  route: Route = { ends: [], points: [] };
  scene: Scene | undefined;
  hasCrosshair = false;
  /** Draws over everything else. */
  cover: ((context: CanvasRenderingContext2D, markers: Markers) => void) | undefined;
  private readonly context: CanvasRenderingContext2D;
  private atlas: Atlas | undefined;
  /** The last picture without holes. It shows through those of a newer one. */
  private backdrop: Page[] = [];
  private budget = PAINT_MS;
  private isDue = false;
  private restTimer: number | undefined;

  /** `onRest` is called once the map has been still for a moment. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly onRest: () => void,
  ) {
    this.context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    // Resizing clears the canvas, so draw before the browser shows it.
    new ResizeObserver(() => {
      this.resize();
      canvas.ariaBusy = "true";
      this.draw();
    }).observe(canvas);
    this.resize();
  }

  redraw(since: number = performance.now()): void {
    if (this.isDue) return;
    this.isDue = true;
    this.canvas.ariaBusy = "true";
    clearTimeout(this.restTimer);
    requestAnimationFrame((now) => {
      this.isDue = false;
      const isMoving = this.camera.advance(Math.max(now - since, 1));
      if (isMoving) this.redraw(now);
      this.draw();
    });
  }

  /** Draws the view, with no page left to paint. */
  toPng(): Promise<Blob | null> {
    this.draw(Infinity);
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  private rest(): void {
    this.onRest();
    this.atlas?.prepare(this.camera.view(), performance.now() + CATCH_UP_MS);
    this.canvas.ariaBusy = "false";
  }

  private resize(): void {
    const { canvas } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.camera.resize({ x: canvas.clientWidth, y: canvas.clientHeight });
  }

  private draw(patience?: number): void {
    const { canvas, context, camera, scene } = this;
    clearTimeout(this.restTimer);
    if (!scene) {
      context.fillStyle = INK.backdrop;
      context.fillRect(0, 0, canvas.width, canvas.height);
      this.rest();
      return;
    }
    const ratio = canvas.width / canvas.clientWidth;
    // Pages are shrunk by up to 1.7, or stretched by up to 1.2.
    const detail = 2 ** clamp(Math.ceil(Math.log2(camera.pose.scale * ratio) - 0.25), 0, 6);
    const isNew = this.atlas?.scene !== scene;
    if (isNew || this.atlas?.detail !== detail) {
      this.atlas = new Atlas(scene, detail);
      this.budget = CATCH_UP_MS;
    }
    const start = performance.now();
    const wanted = this.atlas.pagesIn(
      camera.view(),
      start + (patience ?? (isNew ? FIRST_PAINT_MS : this.budget)),
    );
    this.atlas.prepare(camera.view(), start + PREPARE_MS);
    const painted = wanted.filter((page) => page !== undefined);
    const isWhole = painted.length === wanted.length;
    if (isWhole || isNew) this.backdrop = painted;
    if (isWhole) this.budget = PAINT_MS;
    else this.redraw();
    const pages = [...new Set([...this.backdrop, ...painted])];

    context.resetTransform();
    context.fillStyle = INK.backdrop;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const { canvas: picture, extent } of pages) {
      // Neighbours round a shared edge to the same pixel, which leaves no seam.
      const from = camera.toScreen(extent);
      const to = camera.toScreen({ x: extent.x + extent.width, y: extent.y + extent.height });
      const [x, y] = [Math.round(from.x * ratio), Math.round(from.y * ratio)];
      context.drawImage(picture, x, y, Math.round(to.x * ratio) - x, Math.round(to.y * ratio) - y);
    }
    context.scale(ratio, ratio);
    const markers = new Markers(context, camera);
    markers.drawRoute(this.route);
    markers.drawStairs(
      scene.level,
      pages.flatMap((page) => page.stairs),
    );
    markers.drawLandmarks(pages.flatMap((page) => page.landmarks));
    this.cover?.(context, markers);
    if (this.hasCrosshair && !this.cover) markers.drawCrosshair();
    if (!this.isDue) this.restTimer = window.setTimeout(() => this.rest(), REST_MS);
  }
}
