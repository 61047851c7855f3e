// A button for each preset, with a picture that the library generates there and then.
import { readParameters } from "../api/config.ts";
import { Level } from "../api/level.ts";
import type { Library } from "../api/library.ts";
import { paintTerrain } from "../map/terrain.ts";
import { Errand } from "../workers/errand.ts";
import { byId, element, titleOf } from "./dom.ts";

const [SIDE, DETAIL] = [48, 2];

function paintThumbnail(level: Level, canvas: HTMLCanvasElement): void {
  const { x, y, width, height } = level.bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  const corner = { x: x + ((width - SIDE) >> 1), y: y + ((height - SIDE) >> 1) };
  const picture = new ImageData(canvas.width, canvas.height);
  paintTerrain(picture, level, corner, DETAIL);
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

export function listPresets(library: Library, choose: (preset: string) => void): void {
  const presets = readParameters(library).find(({ key }) => key === "preset")?.choices ?? [];
  const due: [preset: string, canvas: HTMLCanvasElement][] = [];
  for (const value of presets) {
    const canvas = element("canvas", { width: SIDE * DETAIL, height: SIDE * DETAIL });
    const button = element("button", { value }, canvas, titleOf(value));
    button.addEventListener("click", () => choose(value));
    byId("presets").append(button);
    due.push([value, canvas]);
  }
  const builder = new Errand(library.module, "build");
  const paintNext = (): void => {
    const [preset, canvas] = due.shift() ?? [];
    if (!canvas) return;
    const recipe = { toml: `preset = "${preset}"`, seed: 1n, index: 0 };
    builder.run({ recipe }, ({ result }) => {
      if (result)
        paintThumbnail(new Level(library.restore(result.image), recipe, result.world), canvas);
      paintNext();
    });
  };
  paintNext();
}

export function markPreset(preset: string): void {
  for (const button of byId("presets").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === preset);
  }
}
