// The words on the map: what its colours mean, and what became of the path.
import { ObjectKind, Outcome, type Path, Tile } from "../api/level.ts";
import { cropped, type Rect } from "../geometry.ts";
import { isStairs, type Scene } from "../map/atlas.ts";
import { css, glyphOf, HEAT_RAMP, hueOf, INK, paletteOf } from "../map/palette.ts";
import { byId, element } from "./dom.ts";

/** The widest part of a level whose kinds are looked for. */
const MAX_SIDE = 768;

export function swatch(background: string, className = ""): HTMLElement {
  const made = element("i", { className: `swatch ${className}` });
  made.style.background = background;
  return made;
}

function entry(name: string, background: string, className = ""): HTMLElement {
  return element("li", {}, swatch(background, className), name);
}

function presence(bytes: Uint8Array): Uint8Array {
  const isPresent = new Uint8Array(256);
  for (let at = 0; at < bytes.length; at++) isPresent[bytes[at] ?? 0] = 1;
  return isPresent;
}

/** Lists what is in view. */
export function showLegend({ level, heat, layers, hidesSecrets }: Scene, view: Rect): void {
  const area = cropped(view, MAX_SIDE);
  const [tiles, palette] = [presence(level.tiles(area)), paletteOf(level.tileKinds())];
  if (hidesSecrets) tiles[Tile.secretDoor] = 0;
  const objects = new Set(level.objects(area).map(({ kind }) => kind));
  const biomes = layers.has("biomes") && !level.bounds ? presence(level.biomes(area)) : [];
  const ramp = `linear-gradient(90deg, ${HEAT_RAMP.map(css)})`;
  byId("legend").replaceChildren(
    ...(heat ? [entry(`0 to ${Math.round(heat.farthest)} away`, ramp, "ramp")] : []),
    ...level
      .biomeKinds()
      .filter(({ kind }) => biomes[kind])
      .map(({ kind, name }) => entry(name, hueOf(kind), "patch")),
    ...level
      .tileKinds()
      .filter(({ kind }) => kind && tiles[kind])
      .map(({ kind, name }) => entry(name, css(palette.colourOf(kind)))),
    ...level
      .objectKinds()
      .filter(({ kind }) => objects.has(kind))
      .map((it) => {
        if (isStairs(it))
          return entry(it.name, it.kind === ObjectKind.exit ? INK.exit : INK.start, "dot");
        const { colour, shape } = glyphOf(it.kind);
        return entry(it.name, colour, shape);
      }),
  );
}

export function describePath({ outcome, points }: Path): string {
  const steps = points.length - 1;
  if (outcome === Outcome.ok)
    return `Path: ${steps.toLocaleString("en")} step${steps === 1 ? "" : "s"}`;
  if (outcome === Outcome.startBlocked) return "No path: the first tile is not walkable";
  if (outcome === Outcome.goalBlocked) return "No path: the second tile is not walkable";
  return outcome === Outcome.noPath ? "No path joins these tiles" : "The search gave up";
}
