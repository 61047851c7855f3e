// What keeps its size on the screen at every zoom: the start, the stairs and the path.
import { type Landmark, type Level, type MapObject, ObjectKind } from "../api/level.ts";
import { clamp, middleOf, type Point, tileAt } from "../geometry.ts";
import type { Camera } from "./camera.ts";
import { INK } from "./palette.ts";

/** The tiles that were clicked, and the path between them. */
export interface Route {
  ends: Point[];
  points: Point[];
}

export class Markers {
  private readonly radius: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {
    this.radius = clamp(camera.pose.scale * 0.6 + 4, 5, 16);
  }

  drawRoute({ ends, points }: Route): void {
    const { context, radius } = this;
    context.beginPath();
    for (const { x, y } of points.map((tile) => this.centreOf(tile))) context.lineTo(x, y);
    context.lineCap = context.lineJoin = "round";
    this.stroke(INK.outline, 0.35 * radius + 3);
    this.stroke(INK.path, 0.35 * radius);
    for (const end of ends) this.disc(this.centreOf(end), 0.65 * radius, INK.path);
  }

  drawStairs({ bounds, start }: Level, stairs: MapObject[]): void {
    const isLabelled = bounds !== undefined || this.camera.pose.scale >= 3;
    for (const tile of stairs) {
      if (tile.kind === ObjectKind.exit) this.badge(tile, INK.exit, 1, isLabelled ? "Exit" : "");
      else if (tile.x !== start?.x || tile.y !== start.y) this.badge(tile, INK.start, -1, "");
    }
    if (start) this.badge(start, INK.start, -1, "Start");
  }

  drawLandmarks(landmarks: Landmark[]): void {
    for (const landmark of landmarks) {
      const above = this.camera.toScreen({ x: middleOf(landmark).x, y: landmark.y });
      this.caption(above, INK.item, landmark.name);
    }
  }

  drawPlayer(tile: Point): void {
    this.disc(this.centreOf(tile), 0.6 * this.radius, INK.chunks);
  }

  /** Marks the tile that Enter picks. */
  drawCrosshair(): void {
    const { context, camera } = this;
    const { x, y } = this.centreOf(tileAt(camera.pose));
    const half = Math.max(camera.pose.scale / 2, 2);
    context.beginPath();
    context.rect(x - half, y - half, 2 * half, 2 * half);
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      context.moveTo(x + dx * half, y + dy * half);
      context.lineTo(x + dx * (half + 12), y + dy * (half + 12));
    }
    this.stroke(INK.outline, 4);
    this.stroke(INK.path, 1.5);
  }

  /** A disc with an arrow that points down (1) or up (-1). */
  private badge(tile: Point, colour: string, arrow: 1 | -1, label: string): void {
    const { context, radius } = this;
    const { x, y } = this.centreOf(tile);
    this.disc({ x, y }, radius, colour);
    context.beginPath();
    context.moveTo(x - 0.45 * radius, y - 0.2 * radius * arrow);
    context.lineTo(x, y + 0.28 * radius * arrow);
    context.lineTo(x + 0.45 * radius, y - 0.2 * radius * arrow);
    this.stroke(INK.outline, 0.27 * radius);
    if (label) this.caption({ x, y: y - radius }, colour, label);
  }

  /** A label above a place on the screen. */
  private caption({ x, y }: Point, colour: string, label: string): void {
    const { context } = this;
    context.font = "600 11px Inter, sans-serif";
    context.textAlign = "center";
    const width = context.measureText(label).width + 14;
    context.beginPath();
    context.roundRect(x - width / 2, y - 23, width, 18, 9);
    context.fillStyle = INK.outline;
    context.fill();
    context.fillStyle = colour;
    context.fillText(label, x, y - 10);
  }

  private disc({ x, y }: Point, radius: number, colour: string): void {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    this.stroke(INK.outline, 4);
    context.fillStyle = colour;
    context.fill();
  }

  private stroke(colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  private centreOf({ x, y }: Point): Point {
    return this.camera.toScreen({ x: x + 0.5, y: y + 0.5 });
  }
}
