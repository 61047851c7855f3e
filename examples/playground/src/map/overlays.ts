// What is drawn over the terrain of a page: the layers that can be toggled, and small objects.
import { type BspNode, type Level, LockKind, type MapObject, type Room } from "../api/level.ts";
import { cellsOver, grow, middleOf, overlaps, type Point, type Rect, square } from "../geometry.ts";
import type { Scene } from "./atlas.ts";
import { type Glyph, glyphOf, hueOf, hueOfName, INK } from "./palette.ts";

export const LAYERS = [
  "rooms",
  "roles",
  "locks",
  "biomes",
  "bsp",
  "chunks",
  "portals",
  "heat",
] as const;
export type Layer = (typeof LAYERS)[number];

export interface Sheet {
  context: OffscreenCanvasRenderingContext2D;
  /** The tiles to draw, with a margin for whatever reaches in from outside. */
  area: Rect;
  /** The place on the map of the canvas's corner. */
  origin: Point;
  /** Pixels to a tile. */
  detail: number;
}

/** With fewer pixels to a tile, a room has no space for its label. */
const LABEL_DETAIL = 8;
/** With fewer, an object is a speck of its colour. */
const SHAPE_DETAIL = 4;
/** In tiles. */
const LOCK_LABEL_WIDTH = 10;
/** The roles that the map shows without a label. */
const PLAIN_ROLES = ["room", "start", "exit"];

/** A bounded level has one tree, however large, so read it once. */
const trees = new WeakMap<Level, BspNode[]>();

function bspNodes(level: Level, area: Rect, chunks: Point[]): BspNode[] {
  if (!level.bounds) return chunks.flatMap((chunk) => level.bspNodes(chunk));
  const tree = trees.get(level) ?? level.bspNodes({ x: 0, y: 0 });
  trees.set(level, tree);
  return tree.filter((node) => overlaps(node, area));
}

export function outline(
  sheet: Sheet,
  rects: Rect[],
  colour: string,
  width: number,
  fill = 0,
): void {
  const { context, origin, detail } = sheet;
  context.beginPath();
  for (const { x, y, width, height } of rects) {
    context.rect((x - origin.x) * detail, (y - origin.y) * detail, width * detail, height * detail);
  }
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = fill;
  if (fill) context.fill();
  context.globalAlpha = 1;
  context.lineWidth = width * devicePixelRatio;
  context.stroke();
}

/** Writes lines about a place, no wider than `width` tiles. */
function label(
  { context, origin, detail }: Sheet,
  place: Point,
  lines: string[],
  width: number,
): void {
  const size = Math.min(13 * devicePixelRatio, 1.5 * detail);
  context.save();
  context.font = `600 ${size}px Inter, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = size / 4;
  context.strokeStyle = INK.outline;
  context.fillStyle = INK.path;
  const left = (place.x - origin.x) * detail;
  const top = (place.y - origin.y) * detail - (size * (lines.length - 1)) / 2;
  for (const [row, line] of lines.entries()) {
    context.strokeText(line, left, top + row * size, width * detail);
    context.fillText(line, left, top + row * size, width * detail);
  }
  context.restore();
}

/** Writes each room's role, and perhaps its template below that. */
function labelRooms(sheet: Sheet, level: Level, rooms: Room[], hasTemplates: boolean): void {
  for (const room of rooms) {
    const { role, template } = level.roomInfo(room.id);
    const lines = [PLAIN_ROLES.includes(role) ? "" : role, hasTemplates ? template : ""];
    // A label ends at the room's walls, since pages further off do not know of the room.
    label(sheet, middleOf(room), lines.filter(Boolean), room.width + 2);
  }
}

/** Marks each shut door, and each key in the colour of its lock. */
function drawLocks(sheet: Sheet, level: Level, hidesSecrets: boolean): void {
  const area = grow(sheet.area, LOCK_LABEL_WIDTH / 2);
  const doors = level
    .locks(area)
    .filter(({ isOpen, kind }) => !isOpen && !(hidesSecrets && kind === LockKind.secret));
  const marks = [
    ...doors.map((door) => ({
      ...door,
      name: door.name || (door.kind === LockKind.secret ? "secret" : "shortcut"),
    })),
    ...level
      .objects(area)
      .map((object) => ({ ...square(object, 1), name: level.keyName(object.id) })),
  ];
  for (const [at, mark] of marks.entries()) {
    if (!mark.name) continue;
    outline(sheet, [grow(mark, 0.4)], hueOfName(mark.name), 2, 0.25);
    const text = at < doors.length ? mark.name : `${mark.name} key`;
    const above = { x: middleOf(mark).x, y: mark.y - 1.4 };
    if (sheet.detail >= LABEL_DETAIL) label(sheet, above, [text], LOCK_LABEL_WIDTH);
  }
}

function tintBiomes({ context, area, origin, detail }: Sheet, level: Level): void {
  const biomes = level.biomes(area);
  const shapes = new Map<number, Path2D>();
  for (let from = 0, to = 1; from < biomes.length; from = to++) {
    const biome = biomes[from] ?? 0;
    while (to % area.width && biomes[to] === biome) to++;
    const [x, y] = [area.x + (from % area.width), area.y + Math.floor(from / area.width)];
    const shape = shapes.get(biome) ?? new Path2D();
    shape.rect((x - origin.x) * detail, (y - origin.y) * detail, (to - from) * detail, detail);
    if (biome) shapes.set(biome, shape);
  }
  context.globalAlpha = 0.45;
  for (const [biome, shape] of shapes) {
    context.fillStyle = hueOf(biome);
    context.fill(shape);
  }
  context.globalAlpha = 1;
}

export function drawLayers(sheet: Sheet, { level, layers, hidesSecrets }: Scene): void {
  const { area, detail } = sheet;
  const { bounds, chunkSize } = level;
  const areaOf = ({ x, y }: Point): Rect =>
    square({ x: x * chunkSize, y: y * chunkSize }, chunkSize);
  const chunks = [...cellsOver(area, chunkSize)].filter((at) =>
    overlaps(areaOf(at), bounds ?? area),
  );
  const weight = detail < 4 ? 1 : 2;
  if (layers.has("biomes") && !bounds) tintBiomes(sheet, level);
  const rooms = layers.has("rooms") || layers.has("roles") ? level.rooms(area) : [];
  if (layers.has("roles")) {
    for (const room of rooms)
      outline(sheet, [room], hueOfName(level.roomInfo(room.id).role), weight, 0.18);
  } else outline(sheet, rooms, INK.rooms, weight, 0.4);
  if (layers.has("bsp")) outline(sheet, bspNodes(level, area, chunks), INK.bsp, weight);
  if (layers.has("chunks")) outline(sheet, chunks.map(areaOf), INK.chunks, weight + 0.5);
  if (layers.has("portals")) {
    const portals = chunks.flatMap((chunk) => level.portals(chunk));
    outline(
      sheet,
      portals.map((portal) => grow(portal, 1 / detail)),
      INK.portals,
      weight,
      0.8,
    );
  }
  if (layers.has("locks")) drawLocks(sheet, level, hidesSecrets);
  if (detail >= LABEL_DETAIL) labelRooms(sheet, level, rooms, layers.has("rooms"));
}

/** The corners of each shape but the dot, round its middle. */
const CORNERS = {
  square: [
    [-0.8, -0.8],
    [0.8, -0.8],
    [0.8, 0.8],
    [-0.8, 0.8],
  ],
  triangle: [
    [0, -1.1],
    [1.1, 0.9],
    [-1.1, 0.9],
  ],
  diamond: [
    [0, -1.15],
    [1.15, 0],
    [0, 1.15],
    [-1.15, 0],
  ],
} as const;

export function drawGlyph(
  context: OffscreenCanvasRenderingContext2D | CanvasRenderingContext2D,
  { colour, shape }: Glyph,
  { x, y }: Point,
  radius: number,
): void {
  context.beginPath();
  if (shape === "dot") context.arc(x, y, radius, 0, 2 * Math.PI);
  else for (const [dx, dy] of CORNERS[shape]) context.lineTo(x + dx * radius, y + dy * radius);
  context.closePath();
  context.strokeStyle = INK.outline;
  context.lineWidth = radius / 2;
  context.fillStyle = colour;
  context.stroke();
  context.fill();
}

export function drawObjects({ context, origin, detail }: Sheet, objects: MapObject[]): void {
  for (const { x, y, kind } of objects) {
    const glyph = glyphOf(kind);
    const place = { x: (x + 0.5 - origin.x) * detail, y: (y + 0.5 - origin.y) * detail };
    if (detail >= SHAPE_DETAIL) drawGlyph(context, glyph, place, Math.max(0.34 * detail, 2));
    else {
      context.fillStyle = glyph.colour;
      context.fillRect(place.x - 1, place.y - 1, 2, 2);
    }
  }
}
