// Computes the cases of tests/golden/cases.txt, whose head explains them. It runs in Node and in
// the browser alike.
import { Level, rectStruct } from "../src/api/level.ts";
import { Library } from "../src/api/library.ts";
import type { Point, Rect } from "../src/geometry.ts";

const FLOOR = 2;
const LAYER_BLOCKED = 258;

function hash(values: Iterable<number>): number {
  let state = 2166136261;
  for (const value of values) state = Math.imul(state ^ value, 16777619);
  return state >>> 0;
}

function hashMotion(level: Level, area: Rect, start: Point, goal: Point): number {
  const { library, world, index } = level;
  const [room, radius] = [1 << 15, 0.375];
  const ray = Float64Array.of(start.x + 0.5, start.y + 0.5, goal.x + 0.5, goal.y + 0.5, radius);

  const query = library.query("evd_any_angle_query_init", 18);
  query[1] = index;
  new Float64Array(query.buffer).set(ray, 1);
  const find = "evd_world_find_any_angle_path";
  const path = library.fill(find, 16, [world, query], new Uint32Array(6), 1);

  const hit = new Float64Array(9);
  level.call("evd_world_cast_rays", LAYER_BLOCKED, ray, 1, hit);

  const [over, field] = [library.query("evd_field_query_init", 14), new Float32Array(room)];
  over.set([index, ...rectStruct(area)], 1);
  const source = Int32Array.of(goal.x, goal.y);
  library.call("evd_world_read_distance_field", world, over, source, 1, field, room);
  const body = [...ray.subarray(0, 2), 0, 0, radius, 4, 0];
  const bodies = Float64Array.from(Array.from({ length: 16 }, () => body).flat());
  for (let tick = 0; tick < 100; tick++) {
    library.call("evd_world_steer_crowd", world, over, field, room, 1 / 32, bodies, 16);
  }

  const [edges, vertices] = [new Uint32Array(2 * room), new Float64Array(2 * room)];
  const edgeCount = new Uint32Array(1);
  const lists = [null, 0, new Uint32Array(1), edges, room, edgeCount, vertices, room];
  const mesh = [rectStruct(area), LAYER_BLOCKED, radius, ...lists, new Uint32Array(1)];
  level.call("evd_world_read_nav_mesh", ...mesh);
  const corners = [...edges.subarray(0, 2 * (edgeCount[0] ?? 0))].filter((_, at) => at % 2 === 0);

  const values = [
    ...new Float64Array(path.buffer, 0, path.length / 8),
    ...hit.subarray(2, 4),
    ...hit.subarray(6, 8),
    ...bodies.filter((_, at) => at % body.length < 2),
    ...corners.flatMap((vertex) => [...vertices.subarray(2 * vertex, 2 * vertex + 2)]),
  ];
  return hash(values.map((value) => value * 65536));
}

function hashLevel(kind: string, level: Level, area: Rect): number {
  if (kind === "tiles") return level.checksum(area);
  const objects = level.objects(area);
  const [first, last] = [objects[0], objects.at(-1)];
  if (!first || !last || !level.start) throw new Error("the case needs an object and a start");
  if (kind === "objects") {
    const words = (id: bigint): number[] => [Number(id & 0xffffffffn), Number(id >> 32n)];
    return hash(objects.flatMap(({ id, kind, x, y }) => [...words(id), kind, x, y]));
  }
  if (kind === "path4" || kind === "path8") {
    const { points } = level.path(level.start, last, kind === "path8" ? 1 : 0);
    return hash(points.flatMap(({ x, y }) => [x, y]));
  }
  if (kind === "motion") return hashMotion(level, area, level.start, last);
  if (kind !== "save") throw new Error(`unknown kind of case: ${kind}`);
  level.call("evd_world_fill_tiles", rectStruct(area), FLOOR);
  level.call("evd_world_remove_object", first.id);
  return hash(level.library.read("evd_world_save", 1, level.world));
}

function hashWfc(library: Library, toml: string, order: number, seed: bigint, area: Rect): number {
  const rules = library.create("evd_wfc_rules_from_toml", toml, null);
  const query = library.query("evd_wfc_query_init", 12);
  query.set([order, ...new Int32Array(BigUint64Array.of(seed).buffer), area.width, area.height], 1);
  const ids = new Uint16Array(area.width * area.height);
  library.call("evd_wfc_solve", rules, query, ids, ids.length);
  library.call("evd_wfc_rules_destroy", rules);
  return hash(ids);
}

/** Gives each line back with the value that `module` computes. `files` has assets by name. */
export async function compute(
  module: WebAssembly.Module,
  cases: string[],
  files: Record<string, string>,
): Promise<string[]> {
  const library = new Library(module);
  const answer = ([kind = "", name = "", seed = "", ...numbers]: string[]): number => {
    const [index = 0, x = 0, y = 0, width = 0, height = 0] = numbers.map(Number);
    const [area, order] = [{ x, y, width, height }, ["entropy", "scanline"].indexOf(kind)];
    if (order >= 0) return hashWfc(library, files[name] ?? "", order, BigInt(seed), area);
    const toml = files[name] ?? `preset = "${name}"`;
    using level = new Level(library, { toml, seed: BigInt(seed), index });
    return hashLevel(kind, level, area);
  };
  return cases.map((line) => {
    const fields = line.split(" ").slice(0, -1);
    return [...fields, answer(fields).toString(16).padStart(8, "0")].join(" ");
  });
}
