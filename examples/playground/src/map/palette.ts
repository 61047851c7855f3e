// The colour of everything on the map.
import { Look, type TileKind } from "../api/level.ts";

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
  other: "#b9a5ff",
  path: "#ffffff",
  rooms: "#2fd08a",
  bsp: "#c792ff",
  chunks: "#62b0ff",
  portals: "#3df2e4",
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
];

/** For the game's own kinds. One with another name gets one of these by its number. */
const HUES = Object.entries({
  water: 0x3f8fd6,
  granite: 0x30334a,
  coal: 0x05060a,
  iron: 0x9a6150,
  gold: 0xf2c14a,
  lava: 0xe8512f,
  moss: 0x5f9e5c,
  crystal: 0xa57ad9,
  ice: 0xa8dbe8,
  sand: 0xc9b37e,
});

/** At most 32, so that four of them fit a sprite's key. */
export const MATERIALS: readonly Material[] = [
  ...BUILT_IN,
  ...HUES.flatMap(([, hue]) => [
    { colour: rgb(hue), solid: true, rough: true },
    { colour: rgb(hue), solid: false, rough: true },
  ]),
];

/** The index in MATERIALS of a tile kind. */
export function materialOf({ kind, look, name }: TileKind): number {
  if (kind < BUILT_IN.length) return kind;
  const named = HUES.findIndex(([known]) => known === name);
  const hue = named < 0 ? kind % HUES.length : named;
  return BUILT_IN.length + 2 * hue + (look === Look.wall ? 0 : 1);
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
