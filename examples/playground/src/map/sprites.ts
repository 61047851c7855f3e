// The map's art, computed rather than drawn. A sprite is one cell of the dual grid: the square
// between the centres of four tiles. Its look depends on those four alone, so any two sprites join.
import { clamp } from "../geometry.ts";
import { heatColour, type Material, mix, type Rgb, VOID } from "./palette.ts";

export const HEAT_BANDS = 63;
export const VARIANTS = 8;

const SHADOW: Rgb = [8, 9, 18];
const LIGHT: Rgb = [150, 190, 208];

/** North-west, north-east, south-west, south-east. */
type Corners = [Material, Material, Material, Material];
type Corner = 0 | 1 | 2 | 3;

/** The material of each corner, and a heat band from 1 (or 0 for none) or else a variant. */
export function spriteKey(west: number, east: number, band: number, variant: number): number {
  // Maps are fastest with keys of 31 bits, sign included.
  return ((west | (east << 6) | ((band ? band + VARIANTS : variant) << 24)) << 1) >> 1;
}

/** Two materials, one above the other, as `spriteKey` takes them for its west and east. */
export function column(north: number, south: number): number {
  return north | (south << 12);
}

/** The pixels of a sprite with `detail` of them a side, as ImageData holds them. */
export function drawSprite(key: number, detail: number, materials: Material[]): Uint32Array {
  const corners = [0, 6, 12, 18].map((shift) => materials[(key >> shift) & 63] ?? VOID) as Corners;
  const mark = (key >> 24) & 127;
  const band = Math.max(mark - VARIANTS, 0);
  const heat = band ? heatColour((band - 1) / (HEAT_BANDS - 1)) : undefined;
  const bytes = new Uint8ClampedArray(4 * detail * detail).fill(255);
  // A lone pixel shows its south-east tile, where its centre would lie between all four.
  const place = (pixel: number): number => (detail === 1 ? 1 : (pixel + 0.5) / detail);
  for (let at = 0; at < detail * detail; at++) {
    const [u, v] = [place(at % detail), place(Math.floor(at / detail))];
    bytes.set(shade(corners, u, v, detail, heat, band ? 0 : mark), 4 * at);
  }
  return new Uint32Array(bytes.buffer);
}

function shade(
  corners: Corners,
  u: number,
  v: number,
  detail: number,
  heat: Rgb | undefined,
  variant: number,
): Rgb {
  const own = ((u > 0.5 ? 1 : 0) + (v > 0.5 ? 2 : 0)) as Corner;
  const nearest = (solid: boolean): Material =>
    [0, 1, 2, 3].map((flip) => corners[own ^ flip]).find((it) => it?.solid === solid) ?? VOID;
  const depth = depthInWall(corners, own, u, v);
  const nearEdge = clamp(1 - 2 * Math.abs(depth), 0, 1);
  // Fine lines fade out as they grow thinner than a pixel.
  const line = (distance: number, width: number): number =>
    clamp((width - distance) * detail + 0.5, 0, Math.min(1, 2 * width * detail));
  const joint = line(Math.min(Math.abs(u - 0.5), Math.abs(v - 0.5)), 0.025);
  const pebble =
    variant > 4 ? line(Math.hypot(u - variant / 10, v - (variant % 3) / 5 - 0.3), 0.07) : 0;

  const [floor, wall] = [nearest(false), nearest(true)];
  const marks = floor.rough ? 0.2 * pebble : 0.16 * joint;
  // A shadow of only a pixel or two would blur the edge.
  const shadow = Math.min(0.42, detail / 40) * nearEdge ** 2;
  const ground = mix(heat ?? floor.colour, SHADOW, marks + shadow);
  const rim = line(Math.abs(depth), 0.12);
  const isCaveWall = wall.rough && corners.some(({ rough, solid }) => rough && !solid);
  const stone = isCaveWall
    ? mix(wall.colour, LIGHT, 0.14 * nearEdge ** 2 + 0.66 * rim)
    : mix(wall.colour, SHADOW, Math.max(wall.rough ? 0 : 0.4 * joint, 0.7 * rim));
  return mix(ground, stone, clamp(depth * detail + 0.5, 0, 1));
}

/** How far a point lies inside the wall, from -0.5 tiles (on open floor) to 0.5. */
function depthInWall(corners: Corners, own: Corner, u: number, v: number): number {
  if (corners.every((corner) => corner.rough)) {
    const [a, b, c, d] = corners;
    const across = (west: Material, east: Material): number =>
      +west.solid * (1 - u) + +east.solid * u;
    // Floors that touch only at a corner do not connect, so keep the wall between them whole.
    const isCrossed = a.solid === d.solid && b.solid === c.solid && a.solid !== b.solid;
    const bridge = isCrossed ? 2 * u * (1 - u) * v * (1 - v) : 0;
    return across(a, b) * (1 - v) + across(c, d) * v - 0.5 + bridge;
  }
  const { solid } = corners[own];
  const [dx, dy] = [Math.abs(u - 0.5), Math.abs(v - 0.5)];
  const gaps = [dx, dy, Math.hypot(dx, dy)].filter(
    (_, at) => corners[own ^ (at + 1)]?.solid !== solid,
  );
  return Math.min(0.5, ...gaps) * (solid ? 1 : -1);
}
