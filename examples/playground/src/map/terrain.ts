import { type Level, Tile } from "../api/level.ts";
import type { Point } from "../geometry.ts";
import type { Scene } from "./atlas.ts";
import { type Palette, paletteOf } from "./palette.ts";
import { column, drawSprite, spriteKey, VARIANTS } from "./sprites.ts";

/** Variants differ only in marks that are too small to see below this detail. */
const FINE_DETAIL = 8;
const MAX_SPRITE_PIXELS = 1 << 22;
const MAX_SPRITE_SETS = 16;

const spriteSets = new Map<string, Map<number, Uint32Array>>();

function spritesOf(palette: Palette, detail: number): Map<number, Uint32Array> {
  const name = detail + palette.signature;
  const sprites = spriteSets.get(name) ?? new Map<number, Uint32Array>();
  if (spriteSets.size > MAX_SPRITE_SETS) spriteSets.clear();
  spriteSets.set(name, sprites);
  if (sprites.size * Math.max(detail * detail, 64) > MAX_SPRITE_PIXELS) sprites.clear();
  return sprites;
}

/**
 * Fills `image` from the tile at `corner`, with `detail` pixels to a tile. As sprites lie on the
 * dual grid, the picture begins half a tile above and to the left of that tile.
 */
export function paintTerrain(
  image: ImageData,
  level: Level,
  corner: Point,
  detail: number,
  { heat, hidesSecrets }: Partial<Scene> = {},
): void {
  const area = { ...corner, width: image.width / detail, height: image.height / detail };
  const { x, y, width, height } = area;
  const palette = paletteOf(level.tileKinds());
  const { materials } = palette;
  const indices = palette.indices.slice();
  if (hidesSecrets) indices[Tile.secretDoor] = Tile.roomWall;
  const tiles = level.tiles({ x: x - 1, y: y - 1, width: width + 1, height: height + 1 });
  const materialAt = (at: number): number => indices[tiles[at] ?? 0] ?? 0;
  const variants = detail >= FINE_DETAIL ? level.variants(area, VARIANTS) : undefined;

  const pixels = new Uint32Array(image.data.buffer);
  const stride = image.width;
  const sprites = spritesOf(palette, detail);
  let lastKey = -1;
  let sprite: Uint32Array = pixels;
  for (let row = 0; row < height; row++) {
    const north = row * (width + 1);
    const south = north + width + 1;
    let west = column(materialAt(north), materialAt(south));
    for (let at = 0; at < width; at++) {
      const east = column(materialAt(north + at + 1), materialAt(south + at + 1));
      const band = heat?.bandAt(x + at, y + row) ?? 0;
      const key = spriteKey(west, east, band, variants?.[row * width + at] ?? 0);
      west = east;
      if (key !== lastKey) {
        const known = sprites.get(key);
        sprite = known ?? drawSprite(key, detail, materials);
        if (!known) sprites.set(key, sprite);
        lastKey = key;
      }
      let to = (row * stride + at) * detail;
      for (let from = 0; from < sprite.length; to += stride - detail) {
        for (const end = from + detail; from < end; ) pixels[to++] = sprite[from++] ?? 0;
      }
    }
  }
}
