import { type Level, REACH } from "../api/level.ts";
import { clamp, grow, type Point, type Rect, square } from "../geometry.ts";

/** The place at the middle of the screen, and CSS pixels to a tile. */
export interface Pose extends Point {
  scale: number;
}

const MAX_SCALE = 48;
const ENDLESS = grow(square({ x: 0, y: 0 }, 0), REACH);
/** The hint and the legend cover this much of the top and the bottom. */
const CAPTION_HEIGHT = 100;
const ZOOM_EASE_MS = 60;
const GLIDE_MS = 220;

/** What part of a level is on screen. Screen positions are in CSS pixels from the top left. */
export class Camera {
  pose: Pose = { x: 0, y: 0, scale: 1 };
  /** True until the viewer moves it. Meanwhile it follows the level and the screen's size. */
  isHome = true;
  private screen: Point = { x: 1, y: 1 };
  private bounds: Rect | undefined;
  private start: Point = { x: 0, y: 0 };
  /** The zoom still to come, as a logarithm, and the screen position that it keeps still. */
  private zoom = { left: 0, anchor: { x: 0, y: 0 } };
  /** In pixels a millisecond. */
  private velocity: Point = { x: 0, y: 0 };

  resize(screen: Point): void {
    this.screen = screen;
    this.settle();
  }

  /** A level of the same extent as the last is shown from the same place. */
  enter({ bounds, start }: Level): void {
    if (JSON.stringify(bounds) !== JSON.stringify(this.bounds)) this.isHome = true;
    this.bounds = bounds;
    this.start = start ?? { x: 0, y: 0 };
    this.settle();
  }

  /** Without a pose, goes home: the whole of a bounded level, or the start of an endless one. */
  jump(pose?: Pose): void {
    this.stop();
    this.isHome = !pose;
    this.pose = pose ?? this.pose;
    this.settle();
  }

  view(): Rect {
    const { x, y } = this.toMap({ x: 0, y: 0 });
    return {
      x,
      y,
      width: this.screen.x / this.pose.scale,
      height: this.screen.y / this.pose.scale,
    };
  }

  middle(): Point {
    return { x: this.screen.x / 2, y: this.screen.y / 2 };
  }

  toMap(point: Point): Point {
    const [{ x, y, scale }, middle] = [this.pose, this.middle()];
    return { x: x + (point.x - middle.x) / scale, y: y + (point.y - middle.y) / scale };
  }

  toScreen(place: Point): Point {
    const [{ x, y, scale }, middle] = [this.pose, this.middle()];
    return { x: middle.x + (place.x - x) * scale, y: middle.y + (place.y - y) * scale };
  }

  /** Moves what is at `from` on the screen to `to`, and magnifies by `factor`. */
  drag(from: Point, to: Point, factor = 1): void {
    const held = this.toMap(from);
    this.isHome = false;
    this.pose.scale *= factor;
    this.settle();
    const now = this.toMap(to);
    this.pose.x += held.x - now.x;
    this.pose.y += held.y - now.y;
    this.settle();
  }

  easeZoom(factor: number, anchor: Point = this.middle()): void {
    this.zoom = { left: this.zoom.left + Math.log(factor), anchor };
  }

  glide(velocity: Point): void {
    this.velocity = velocity;
  }

  stop(): void {
    this.zoom.left = 0;
    this.velocity = { x: 0, y: 0 };
  }

  /** Carries on any zoom and glide for `ms`, and says whether there was one. */
  advance(ms: number): boolean {
    const { zoom, velocity } = this;
    if (Math.abs(zoom.left) < 0.002 && Math.hypot(velocity.x, velocity.y) < 0.02) return false;
    const step = zoom.left * (1 - Math.exp(-ms / ZOOM_EASE_MS));
    const kept = Math.exp(-ms / GLIDE_MS);
    const time = GLIDE_MS * (1 - kept);
    const to = { x: zoom.anchor.x + velocity.x * time, y: zoom.anchor.y + velocity.y * time };
    this.drag(zoom.anchor, to, Math.exp(step));
    zoom.left -= step;
    this.velocity = { x: velocity.x * kept, y: velocity.y * kept };
    return true;
  }

  private settle(): void {
    const { bounds, screen } = this;
    const range = bounds ?? ENDLESS;
    const fit = Math.min(
      (0.88 * screen.x) / range.width,
      Math.max(screen.y - 2 * CAPTION_HEIGHT, 0.72 * screen.y) / range.height,
    );
    const home = bounds
      ? { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2, scale: fit }
      : { ...this.start, scale: screen.x < 600 ? 3.5 : 5 };
    const { x, y, scale } = this.isHome ? home : this.pose;
    this.pose = {
      x: clamp(x, range.x, range.x + range.width),
      y: clamp(y, range.y, range.y + range.height),
      scale: clamp(scale, bounds ? Math.min(fit, 1) : 1, MAX_SCALE),
    };
  }
}
