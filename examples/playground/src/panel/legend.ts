// The words on the map: what its colours mean, and what became of the path.
import { Outcome, type Path } from "../api/level.ts";
import type { Scene } from "../map/atlas.ts";
import { css, HEAT_RAMP, INK, MATERIALS, materialOf, VOID } from "../map/palette.ts";
import { byId, element } from "./dom.ts";

/** The built-in walkable kinds, and the game's own. */
const isListed = (kind: number): boolean => (kind >= 2 && kind <= 5) || kind >= 16;
const MAX_LISTED = 12;

function entry(name: string, background: string, className = ""): HTMLElement {
  const swatch = element("i", { className });
  swatch.style.background = background;
  return element("li", {}, swatch, name);
}

export function showLegend({ level, heat }: Scene): void {
  const kinds = level
    .tileKinds()
    .filter(({ kind }) => isListed(kind))
    .slice(0, MAX_LISTED);
  const ground = heat
    ? [
        entry(
          `0 to ${Math.round(heat.farthest)} away`,
          `linear-gradient(90deg, ${HEAT_RAMP.map(css)})`,
          "ramp",
        ),
      ]
    : kinds.map((kind) => entry(kind.name, css((MATERIALS[materialOf(kind)] ?? VOID).colour)));
  const objects = [entry("item", INK.item, "diamond"), entry("monster", INK.monster, "dot")];
  byId("legend").replaceChildren(...ground, ...objects);
}

export function describePath({ outcome, points }: Path): string {
  const steps = points.length - 1;
  if (outcome === Outcome.ok)
    return `Path: ${steps.toLocaleString("en")} step${steps === 1 ? "" : "s"}`;
  if (outcome === Outcome.startBlocked) return "No path: the first tile is not walkable";
  if (outcome === Outcome.goalBlocked) return "No path: the second tile is not walkable";
  return outcome === Outcome.noPath ? "No path joins these tiles" : "The search gave up";
}
