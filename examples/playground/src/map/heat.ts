import type { Level } from "../api/level.ts";
import { grow, type Point, type Rect, square } from "../geometry.ts";
import { HEAT_BANDS } from "./sprites.ts";

/** How far heat spreads on an endless level. */
const ENDLESS_REACH = 320;

/** The walking distance of every tile from one. */
export class Heat {
  readonly farthest: number = 0;
  private readonly area: Rect;
  private readonly distances: Float32Array;

  constructor(level: Level, source: Point) {
    this.area = level.bounds ?? grow(square(source, 1), ENDLESS_REACH);
    this.distances = level.distances(this.area, source, level.bounds ? 0 : ENDLESS_REACH);
    for (const distance of this.distances) {
      if (distance > this.farthest && distance < Infinity) this.farthest = distance;
    }
  }

  /** The band of the nearest of the four tiles round the top left of a tile, or 0 if none is reached. */
  bandAt(x: number, y: number): number {
    const least = Math.min(
      this.at(x - 1, y - 1),
      this.at(x, y - 1),
      this.at(x - 1, y),
      this.at(x, y),
    );
    return least < Infinity ? 1 + Math.round(((HEAT_BANDS - 1) * least) / (this.farthest || 1)) : 0;
  }

  private at(x: number, y: number): number {
    const { area, distances } = this;
    const isInside =
      x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
    return isInside ? (distances[(y - area.y) * area.width + x - area.x] ?? Infinity) : Infinity;
  }
}
