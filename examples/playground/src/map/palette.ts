// The colour of everything on the map.
import { Look, ObjectKind, type TileKind } from "../api/level.ts";

export type Rgb = readonly [red: number, green: number, blue: number];

export interface Material {
  colour: Rgb;
  solid: boolean;
  /** Rough materials meet in curves. The others have square edges, and joints between tiles. */
  rough: boolean;
}

export const INK = {
  backdrop: "#0d0f16",
  outline: "#0b0c12",
  start: "#5ee6a0",
  exit: "#ff8a4c",
  item: "#ffd75e",
  monster: "#f2495f",
  path: "#ffffff",
  rooms: "#2fd08a",
  bsp: "#c792ff",
  chunks: "#62b0ff",
  portals: "#3df2e4",
  roles: "#ffd75e",
  locks: "#ff5fae",
  biomes: "#8fd65c",
  heat: "#f9793a",
};

function rgb(hex: number): Rgb {
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}

export function css([red, green, blue]: Rgb): string {
  return `rgb(${red} ${green} ${blue})`;
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const blend = (at: 0 | 1 | 2): number => from[at] + (to[at] - from[at]) * share;
  return [blend(0), blend(1), blend(2)];
}

export const VOID: Material = { colour: rgb(0x0d0f16), solid: true, rough: true };

/** In the order of EVD_TILE_*. */
const BUILT_IN: Material[] = [
  VOID,
  { colour: rgb(0x171b28), solid: true, rough: true },
  { colour: rgb(0x4b747c), solid: false, rough: true },
  { colour: rgb(0xb08f66), solid: false, rough: false },
  { colour: rgb(0xe8cfa2), solid: false, rough: false },
  { colour: rgb(0xd9662f), solid: false, rough: false },
  { colour: rgb(0x565873), solid: true, rough: false },
  { colour: rgb(0xf0308c), solid: false, rough: false },
  { colour: rgb(0x7d5fb8), solid: true, rough: false },
];

/** The colours that the names of a game's own kinds suggest. */
const NAMED = new Map(
  Object.entries({
    water: 0x3f8fd6,
    mere: 0x235a96,
    lava: 0xf04a1e,
    pit: 0x3a2440,
    moss: 0x7fae5c,
    grass: 0x558f48,
    tree: 0x1f4a2c,
    snow: 0xe3edf2,
    ice: 0x6fa3bf,
    sand: 0xd9bd72,
    sandstone: 0x7d5c34,
    mud: 0x6b6a42,
    ash: 0x7d6a68,
    basalt: 0x40282a,
    dust: 0x9c958c,
    slate: 0x38424f,
    granite: 0x4a4058,
    coal: 0x36332e,
    iron: 0x9a6150,
    gold: 0xf2c14a,
    gold_ore: 0xd9a521,
    crystal: 0xa57ad9,
    carpet: 0xb04a4f,
    bridge: 0x96683a,
    rubble: 0xb8ab94,
    pillar: 0x8488a3,
    statue: 0xa9bcc4,
    shelf: 0x6b4226,
    clutter: 0xcfae7f,
  }),
);

const SHADES = [70, 110, 150, 190, 230];
/** For other names. None is as dark as rock. */
const SPARE: Rgb[] = SHADES.flatMap((red) =>
  SHADES.flatMap((green) => SHADES.map((blue): Rgb => [red, green, blue])),
);

function mostUnlike(taken: Material[]): Rgb {
  const gaps = SPARE.map(([r, g, b]) =>
    Math.min(...taken.map(({ colour }) => Math.hypot(r - colour[0], g - colour[1], b - colour[2]))),
  );
  return SPARE[gaps.indexOf(Math.max(...gaps))] ?? VOID.colour;
}

/** Four materials must fit a sprite's key. Further kinds share those of earlier ones. */
const MAX_MATERIALS = 64;

/** A material for each tile kind of a world. */
export class Palette {
  readonly materials: Material[] = [...BUILT_IN];
  /** The index in `materials` of each kind. */
  readonly indices: Uint8Array = new Uint8Array(256).map((_, kind) =>
    kind < BUILT_IN.length ? kind : 0,
  );
  /** The same for palettes that draw the same. */
  readonly signature: string;

  constructor(kinds: TileKind[]) {
    const own = kinds.filter(({ kind }) => kind >= BUILT_IN.length);
    // Named colours go first, so that the others keep away from them.
    own.sort((a, b) => +NAMED.has(b.name) - +NAMED.has(a.name));
    for (const [at, { kind, look, name }] of own.entries()) {
      this.indices[kind] = BUILT_IN.length + (at % (MAX_MATERIALS - BUILT_IN.length));
      if (this.materials.length === MAX_MATERIALS) continue;
      const named = NAMED.get(name);
      const colour = named === undefined ? mostUnlike(this.materials) : rgb(named);
      this.materials.push({ colour, solid: look === Look.wall, rough: look !== Look.door });
    }
    this.signature = JSON.stringify(this.materials);
  }

  colourOf(kind: number): Rgb {
    return (this.materials[this.indices[kind] ?? 0] ?? VOID).colour;
  }
}

const palettes = new WeakMap<TileKind[], Palette>();

export function paletteOf(kinds: TileKind[]): Palette {
  const palette = palettes.get(kinds) ?? new Palette(kinds);
  palettes.set(kinds, palette);
  return palette;
}

/** A bright colour for each number, far from those of the numbers near it. */
export function hueOf(number: number): string {
  return `hsl(${Math.round(number * 137.508) % 360} 85% ${number % 2 ? 72 : 58}%)`;
}

/** The colour of a role or a lock. */
export function hueOfName(name: string): string {
  return hueOf([...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0));
}

export const SHAPES = ["dot", "square", "triangle", "diamond"] as const;

export interface Glyph {
  colour: string;
  shape: (typeof SHAPES)[number];
}

export function glyphOf(kind: number): Glyph {
  if (kind === ObjectKind.item) return { colour: INK.item, shape: "diamond" };
  if (kind === ObjectKind.monster) return { colour: INK.monster, shape: "dot" };
  if (kind === ObjectKind.key) return { colour: INK.locks, shape: "triangle" };
  // Hues come close again after seven numbers, so the shape changes then.
  return { colour: hueOf(kind), shape: SHAPES[Math.floor(kind / 7) % SHAPES.length] ?? "dot" };
}

export const HEAT_RAMP: readonly Rgb[] = [
  0xfff3b0, 0xffc14d, 0xf9793a, 0xd8456c, 0x97308f, 0x54318f,
].map(rgb);

/** From 0, which is nearest, to 1. */
export function heatColour(share: number): Rgb {
  const place = share * (HEAT_RAMP.length - 1);
  const [from = VOID.colour, to = from] = HEAT_RAMP.slice(Math.floor(place));
  return mix(from, to, place % 1);
}
