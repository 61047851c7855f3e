// The part of the address after `#`, which holds everything that reproduces a map.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { REACH } from "../api/level.ts";
import type { Point } from "../geometry.ts";
import type { Pose } from "../map/camera.ts";
import { LAYERS, type Layer } from "../map/overlays.ts";

export interface Link {
  /** The seed and the config's keys, as text that is yet to be checked. */
  settings: ReadonlyMap<string, string>;
  level: number;
  layers: Set<Layer>;
  pose: Pose | undefined;
  ends: Point[];
}

/** The field that holds compressed settings. It stays among them if it is damaged. */
export const PACKED = "z";
/** Longer settings are compressed. */
const MAX_PLAIN = 1500;
/** The most that they may unpack to, which is the library's limit for a config. */
export const MAX_TEXT_BYTES = 1 << 24;

function pack(text: string): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(text)), true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Undefined if it is damaged. */
function unpack(packed: string): string | undefined {
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const text = inflateSync(bytes, { out: new Uint8Array(MAX_TEXT_BYTES) });
    return text.length < MAX_TEXT_BYTES ? strFromU8(text) : undefined;
  } catch {
    return undefined;
  }
}

/** A malformed level, view or path is left out. Any other name is a key of the config. */
export function readLink(hash: string): Link {
  const settings = new Map(new URLSearchParams(hash.slice(1)));
  const unpacked = settings.has(PACKED) ? unpack(settings.get(PACKED) ?? "") : undefined;
  if (unpacked !== undefined) settings.delete(PACKED);
  for (const [key, text] of new URLSearchParams(unpacked)) settings.set(key, text);
  const take = (name: string): string[] => {
    const parts = settings.get(name)?.split(",") ?? [];
    settings.delete(name);
    return parts;
  };
  const takeNumbers = (name: string): number[] => {
    const numbers = take(name).map(Number);
    return numbers.every((number) => Math.abs(number) <= REACH) ? numbers : [];
  };
  const [level = 0] = takeNumbers("level");
  const [x = 0, y = 0, scale] = takeNumbers("view");
  const path = takeNumbers("path").map(Math.floor);
  const shown = take("show");
  return {
    settings,
    level: Math.max(Math.floor(level), 0),
    layers: new Set(LAYERS.filter((layer) => shown.includes(layer))),
    pose: scale === undefined ? undefined : { x, y, scale },
    ends: [0, 2].flatMap((at) => {
      const [x = 0, y] = path.slice(at);
      return y === undefined ? [] : [{ x, y }];
    }),
  };
}

export function writeLink({ settings, level, layers, pose, ends }: Link): string {
  const plain = String(new URLSearchParams([...settings]));
  const fields = new URLSearchParams(plain.length > MAX_PLAIN ? { [PACKED]: pack(plain) } : plain);
  const put = (name: string, parts: (string | number)[]): void => {
    if (parts.length) fields.set(name, parts.join());
  };
  put("level", level ? [level] : []);
  put("show", [...layers]);
  put("view", pose ? [pose.x, pose.y, pose.scale].map((value) => +value.toFixed(2)) : []);
  put(
    "path",
    ends.flatMap(({ x, y }) => [x, y]),
  );
  return `#${fields}`.replaceAll("%2C", ",");
}
