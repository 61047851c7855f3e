// The canvas on which a template is drawn, by pointer or by keyboard.
import type { Level } from "../api/level.ts";
import { clamp, type Point } from "../geometry.ts";
import { drawGlyph } from "../map/overlays.ts";
import { css, type Glyph, glyphOf, INK, paletteOf } from "../map/palette.ts";
import { STEPS } from "../play/game.ts";
import type { Row } from "../work/toml.ts";
import { type Grid, gridOf, legendOf, meaningOf } from "./picture.ts";

/** The empty tiles round a picture, into which it can grow. */
const MARGIN = 2;
const MAX_PIXELS = 1024;
const [ROOM, DOOR, ROOM_WALL] = [4, 5, 6];
const BUILT_IN_TILES: Record<string, number> = { "#": ROOM_WALL, "+": DOOR, " ": 0 };
const STAIRS: Record<string, Glyph> = {
  S: { colour: INK.start, shape: "dot" },
  X: { colour: INK.exit, shape: "dot" },
};

export interface Look {
  ground: string;
  glyph: Glyph | undefined;
}

export function lookOf(character: string, entry: Row, level: Level | undefined): Look {
  const tiles = level?.tileKinds() ?? [];
  const tile = tiles.find(({ name }) => name === (entry.tile ?? entry.name));
  const object = level?.objectKinds().find(({ name }) => name === (entry.object ?? entry.name));
  const kind = tile?.kind ?? (entry.socket ? DOOR : (BUILT_IN_TILES[character] ?? ROOM));
  const glyph = object ? glyphOf(object.kind) : STAIRS[character];
  return { ground: css(paletteOf(tiles).colourOf(kind)), glyph };
}

export class Easel {
  private grid: Grid = [];
  private looks = new Map<string, Look>();
  private cursor: Point = { x: MARGIN, y: MARGIN };
  private isStroking = false;

  /** `dab` lays the brush on a tile of the grid. `isFirst` is true where a stroke begins. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly dab: (grid: Grid, tile: Point, isFirst: boolean) => void,
    lift: () => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.isStroking = true;
      this.cursor = this.tileUnder(event);
      dab(this.grid, this.cursor, true);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.isStroking) this.strokeTo(this.tileUnder(event));
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.isStroking = false;
      lift();
    });
    canvas.addEventListener("keydown", (event) => this.press(event));
    for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => this.draw());
  }

  show(template: Row, level: Level | undefined): void {
    // The grid must not shift or grow under a stroke.
    if (!this.isStroking) {
      const rows = gridOf(template);
      const blank = (length: number): string[] => Array<string>(length).fill(" ");
      const rim = (): Grid => blank(MARGIN).map(() => blank((rows[0]?.length ?? 0) + 2 * MARGIN));
      this.grid = [
        ...rim(),
        ...rows.map((row) => [...blank(MARGIN), ...row, ...blank(MARGIN)]),
        ...rim(),
      ];
    }
    const legend = legendOf(template);
    const characters = [...new Set(this.grid.flat())];
    this.looks = new Map(characters.map((it) => [it, lookOf(it, meaningOf(legend[it]), level)]));
    this.draw();
  }

  private get size(): Point {
    return { x: this.grid[0]?.length ?? 1, y: this.grid.length };
  }

  private within({ x, y }: Point): Point {
    return { x: clamp(x, 0, this.size.x - 1), y: clamp(y, 0, this.size.y - 1) };
  }

  private tileUnder({ offsetX, offsetY }: PointerEvent): Point {
    const scale = this.size.x / this.canvas.clientWidth;
    return this.within({ x: Math.floor(offsetX * scale), y: Math.floor(offsetY * scale) });
  }

  /** A quick pointer skips tiles. */
  private strokeTo(to: Point): void {
    const from = this.cursor;
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let step = 1; step <= steps; step++) {
      const along = (a: number, b: number): number => Math.round(a + ((b - a) * step) / steps);
      this.dab(this.grid, { x: along(from.x, to.x), y: along(from.y, to.y) }, false);
    }
    this.cursor = to;
  }

  private press(event: KeyboardEvent): void {
    const step = event.ctrlKey || event.metaKey ? undefined : STEPS[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    this.cursor = this.within({
      x: this.cursor.x + (step?.x ?? 0),
      y: this.cursor.y + (step?.y ?? 0),
    });
    if (step) this.draw();
    else this.dab(this.grid, this.cursor, true);
  }

  private draw(): void {
    const { canvas, size, cursor } = this;
    const side = clamp(Math.floor(MAX_PIXELS / Math.max(size.x, size.y)), 4, 48);
    canvas.width = size.x * side;
    canvas.height = size.y * side;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    for (const [y, row] of this.grid.entries()) {
      for (const [x, character] of row.entries()) {
        const { ground = "", glyph } = this.looks.get(character) ?? {};
        context.fillStyle = ground;
        context.fillRect(x * side + 1, y * side + 1, side - 1, side - 1);
        if (glyph)
          drawGlyph(context, glyph, { x: (x + 0.5) * side, y: (y + 0.5) * side }, side / 3.4);
      }
    }
    if (!canvas.matches(":focus-visible")) return;
    context.strokeStyle = INK.chunks;
    context.lineWidth = 4;
    context.strokeRect(cursor.x * side, cursor.y * side, side, side);
  }
}
