// A button for each preset, with a picture that the library generates there and then.
import { readParameters } from "../api/config.ts";
import { Level } from "../api/level.ts";
import type { Library } from "../api/library.ts";
import { paintTerrain } from "../map/terrain.ts";
import { byId, element, titleOf } from "./dom.ts";

const [SIDE, DETAIL] = [48, 2];

function paintThumbnail(library: Library, preset: string, canvas: HTMLCanvasElement): void {
  using level = new Level(library, { toml: `preset = "${preset}"`, seed: 1n, index: 0 });
  const { x, y, width, height } = level.bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  const corner = { x: x + ((width - SIDE) >> 1), y: y + ((height - SIDE) >> 1) };
  const picture = new ImageData(canvas.width, canvas.height);
  paintTerrain(picture, level, corner, DETAIL);
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

export function listPresets(library: Library, choose: (preset: string) => void): void {
  const presets = readParameters(library).find(({ key }) => key === "preset")?.choices ?? [];
  for (const value of presets) {
    const canvas = element("canvas", { width: SIDE * DETAIL, height: SIDE * DETAIL });
    const button = element("button", { value }, canvas, titleOf(value));
    button.addEventListener("click", () => choose(value));
    byId("presets").append(button);
    setTimeout(() => paintThumbnail(library, value, canvas));
  }
}

export function markPreset(preset: string): void {
  for (const button of byId("presets").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === preset);
  }
}
