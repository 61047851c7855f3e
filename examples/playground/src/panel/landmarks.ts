// The jump to the nearest landmark.
import type { Level } from "../api/level.ts";
import { refusalOf } from "../api/library.ts";
import { middleOf, tileAt } from "../geometry.ts";
import type { MapView } from "../map/view.ts";
import type { Row } from "../work/toml.ts";
import { byId, setOptions } from "./dom.ts";

const ANY = "any landmark";
const MAX_SCALE = 16;

export function listLandmarks(level: Level, rows: Row[]): void {
  const menu = byId<HTMLSelectElement>("landmark");
  const names = [ANY, ...new Set(rows.map(({ name }) => String(name)))];
  setOptions(menu, names, Math.max(names.indexOf(menu.value), 0));
  byId("landmarks").hidden = rows.length === 0 || level.bounds !== undefined;
}

export function jumpToLandmark(view: MapView): void {
  const { camera, scene, canvas } = view;
  const { value, selectedIndex } = byId<HTMLSelectElement>("landmark");
  const refusal = refusalOf(() => {
    const found = scene?.level.nearestLandmark(tileAt(camera.pose), selectedIndex ? value : null);
    byId("hint").textContent = found ? `Nearest: ${found.name}` : "There is none near here";
    if (!found) return;
    const fit =
      0.7 * Math.min(canvas.clientWidth / found.width, canvas.clientHeight / found.height);
    camera.jump({ ...middleOf(found), scale: Math.min(fit, MAX_SCALE) });
    view.redraw();
  });
  if (refusal) byId("hint").textContent = refusal;
}
