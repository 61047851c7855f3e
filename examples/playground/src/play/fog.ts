import { cellsOver, type Point } from "../geometry.ts";
import type { Camera } from "../map/camera.ts";
import { INK } from "../map/palette.ts";

/** The side of a block of the mask, in tiles. */
const BLOCK = 64;
/** How dark a tile is that was seen before, and is not now. */
const MEMORY_SHADE = 0.6;

type Mask = OffscreenCanvasRenderingContext2D;

function keyOf({ x, y }: Point): string {
  return `${x},${y}`;
}

/** What the player has seen of a level, as a mask with a pixel for each tile. */
export class Fog {
  private readonly blocks = new Map<string, Mask>();
  private readonly seen = new Set<string>();
  private inSight: Point[] = [];

  hasSeen(tile: Point): boolean {
    return this.seen.has(keyOf(tile));
  }

  /** `visible` is the field of view round the eye. */
  see(eye: Point, radius: number, visible: Uint8Array): void {
    const side = 2 * radius + 1;
    for (const tile of this.inSight) this.shade(tile, MEMORY_SHADE);
    this.inSight = [...visible.keys()]
      .filter((at) => visible[at])
      .map((at) => ({
        x: eye.x - radius + (at % side),
        y: eye.y - radius + Math.floor(at / side),
      }));
    for (const tile of this.inSight) {
      this.shade(tile, 0);
      this.seen.add(keyOf(tile));
    }
  }

  draw(context: CanvasRenderingContext2D, camera: Camera): void {
    context.save();
    const ratio = context.getTransform().a;
    context.resetTransform();
    context.imageSmoothingEnabled = false;
    context.fillStyle = INK.backdrop;
    const cornerOf = (x: number, y: number): [number, number] => {
      const place = camera.toScreen({ x: x * BLOCK, y: y * BLOCK });
      return [Math.round(place.x * ratio), Math.round(place.y * ratio)];
    };
    for (const block of cellsOver(camera.view(), BLOCK)) {
      const [[x, y], [right, bottom]] = [
        cornerOf(block.x, block.y),
        cornerOf(block.x + 1, block.y + 1),
      ];
      const mask = this.blocks.get(keyOf(block));
      if (mask) context.drawImage(mask.canvas, x, y, right - x, bottom - y);
      else context.fillRect(x, y, right - x, bottom - y);
    }
    context.restore();
  }

  private shade({ x, y }: Point, darkness: number): void {
    const key = keyOf({ x: Math.floor(x / BLOCK), y: Math.floor(y / BLOCK) });
    let mask = this.blocks.get(key);
    if (!mask) {
      mask = new OffscreenCanvas(BLOCK, BLOCK).getContext("2d") as Mask;
      mask.fillStyle = INK.backdrop;
      mask.fillRect(0, 0, BLOCK, BLOCK);
      this.blocks.set(key, mask);
    }
    const pixel = [x & (BLOCK - 1), y & (BLOCK - 1), 1, 1] as const;
    mask.clearRect(...pixel);
    mask.globalAlpha = darkness;
    mask.fillRect(...pixel);
  }
}
