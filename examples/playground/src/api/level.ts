import type { Point, Rect } from "../geometry.ts";
import { Config } from "./config.ts";
import { type Argument, type Library, type Name, textAt } from "./library.ts";

/** How far the page goes: short of EVD_MAX_COORDINATE by more than any screen or search. */
export const REACH = 2 ** 30 - 16384;
export const Outcome = { ok: 0, noPath: 1, startBlocked: 2, goalBlocked: 3, budgetSpent: 4 };
export const ObjectKind = { entrance: 1, exit: 2, item: 3, monster: 4, key: 5 };
export const LockKind = { key: 0, consumedKey: 1, secret: 2, shortcut: 3 };
export const Tile = { roomWall: 6, secretDoor: 8 };
export const Look = { wall: 1, floor: 2, door: 3 };

/** Everything that decides a level. */
export interface Recipe {
  toml: string;
  seed: bigint;
  index: number;
}

export interface Kind {
  kind: number;
  name: string;
}

export interface TileKind extends Kind {
  look: number;
  walkable: boolean;
}

export interface Lock extends Rect {
  id: bigint;
  kind: number;
  /** The side of its room that it is on, clockwise from north. */
  side: number;
  isOpen: boolean;
  name: string;
}

export interface Landmark extends Rect {
  name: string;
}

export interface Arrival extends Point {
  level: number;
}

export interface Room extends Rect {
  id: bigint;
}

export interface RoomInfo {
  role: string;
  /** Empty for a generated room. */
  template: string;
  /** The name of its plan, or empty. */
  plan: string;
}

export interface BspNode extends Rect {
  depth: number;
}

export interface MapObject extends Point {
  id: bigint;
  kind: number;
}

export interface Path {
  outcome: number;
  points: Point[];
}

export interface Report {
  floorShare: number;
  reachableShare: number;
  longestPath: number;
  connected: boolean;
  rooms: number;
  regions: number;
  /** Undefined if no walk leads to an exit. */
  exitDistance: number | undefined;
  deadEnds: number;
  objects: number;
  /** Spawns that gave up their place, spacing and safe radius, then spread and stock layouts. */
  fallbacks: number[];
}

function pointAt(struct: DataView, offset: number): Point {
  return { x: struct.getInt32(offset, true), y: struct.getInt32(offset + 4, true) };
}

function rectAt(struct: DataView, offset: number): Rect {
  const size = pointAt(struct, offset + 8);
  return { ...pointAt(struct, offset), width: size.x, height: size.y };
}

function landmarkAt(struct: DataView): Landmark {
  return { ...rectAt(struct, 8), name: textAt(struct, 24) };
}

export function rectStruct({ x, y, width, height }: Rect): Int32Array {
  return Int32Array.of(x, y, width, height);
}

function createWorld(library: Library, { toml, seed }: Recipe): bigint {
  using config = new Config(library, toml);
  return library.create("evd_world_create", config.handle, seed);
}

/** One level of `world`, or else of a new world. An index past the last level gives the last. */
export class Level implements Disposable {
  readonly world: bigint;
  readonly index: number;
  readonly levelCount: number;
  readonly chunkSize: number;
  /** Undefined if the level is endless. */
  readonly bounds: Rect | undefined;
  /** Undefined if nothing is walkable. */
  readonly start: Point | undefined;
  private kinds: TileKind[] | undefined;
  private kindsOfObject: Kind[] | undefined;

  constructor(
    readonly library: Library,
    readonly recipe: Recipe,
    world?: bigint,
  ) {
    this.world = world ?? createWorld(library, recipe);
    try {
      const out = new Uint8Array(24);
      const struct = new DataView(out.buffer);
      library.call("evd_world_get_info", this.world, out);
      this.levelCount = struct.getInt32(8, true);
      this.chunkSize = struct.getInt32(12, true);
      this.index = Math.min(recipe.index, this.levelCount - 1);
      if (this.call("evd_world_get_level_bounds", out) === Outcome.ok)
        this.bounds = rectAt(struct, 0);
      if (this.call("evd_world_get_start", out) === Outcome.ok) this.start = pointAt(struct, 0);
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  tileKinds(): TileKind[] {
    this.kinds ??= this.library
      .readStructs("evd_world_read_tile_kinds", 84, this.world)
      .map((struct) => ({
        kind: struct.getUint32(0, true),
        walkable: struct.getUint32(4, true) === 1,
        look: struct.getUint32(16, true),
        name: textAt(struct, 20),
      }));
    return this.kinds;
  }

  objectKinds(): Kind[] {
    this.kindsOfObject ??= this.library
      .readStructs("evd_world_read_object_kinds", 68, this.world)
      .map((struct) => ({ kind: struct.getUint32(0, true), name: textAt(struct, 4) }));
    return this.kindsOfObject;
  }

  biomeKinds(): Kind[] {
    return this.list("evd_world_read_biome_kinds", 76).map((struct) => ({
      kind: struct.getUint32(0, true),
      name: textAt(struct, 12),
    }));
  }

  biomes(area: Rect): Uint8Array {
    const biomes = new Uint8Array(area.width * area.height);
    this.call("evd_world_read_biomes", rectStruct(area), biomes, biomes.length);
    return biomes;
  }

  landmarks(area: Rect): Landmark[] {
    return this.list("evd_world_read_landmarks", 88, rectStruct(area)).map(landmarkAt);
  }

  /** Without a name, any landmark will do. */
  nearestLandmark({ x, y }: Point, name: string | null): Landmark | undefined {
    const out = new DataView(new ArrayBuffer(88));
    const outcome = this.call("evd_world_get_nearest_landmark", x, y, name, out);
    return outcome === Outcome.ok ? landmarkAt(out) : undefined;
  }

  locks(area: Rect): Lock[] {
    return this.list("evd_world_read_locks", 112, rectStruct(area)).map((struct) => ({
      ...rectAt(struct, 16),
      id: struct.getBigInt64(0, true),
      kind: struct.getUint32(32, true),
      side: struct.getUint32(36, true),
      isOpen: struct.getUint32(40, true) === 1,
      name: textAt(struct, 48),
    }));
  }

  openLock(id: bigint): void {
    this.call("evd_world_set_lock_open", id, 1);
  }

  /** The name of the lock that an object opens, or empty. */
  keyName(id: bigint): string {
    return this.library.readText("evd_world_get_key_name", this.world, this.index, id);
  }

  removeObject(id: bigint): void {
    this.call("evd_world_remove_object", id);
  }

  destination(stairs: bigint): Arrival | undefined {
    const out = new DataView(new ArrayBuffer(24));
    if (this.call("evd_world_get_stairs_destination", stairs, out) !== Outcome.ok) return undefined;
    return { ...pointAt(out, 8), level: out.getInt32(16, true) };
  }

  /** 1 for each tile that is seen, in the square of `radius` round the eye. */
  fieldOfView({ x, y }: Point, radius: number): Uint8Array {
    const visible = new Uint8Array((2 * radius + 1) ** 2);
    this.call("evd_world_read_field_of_view", x, y, radius, visible, visible.length);
    return visible;
  }

  tiles(area: Rect): Uint8Array {
    const tiles = new Uint8Array(area.width * area.height);
    this.call("evd_world_read_tiles", rectStruct(area), tiles, tiles.length);
    return tiles;
  }

  /** A stable number below `count` for each tile. */
  variants(area: Rect, count: number): Uint8Array {
    const variants = new Uint8Array(area.width * area.height);
    this.call("evd_world_read_variants", rectStruct(area), 0, count, variants, variants.length);
    return variants;
  }

  checksum(area: Rect): number {
    const checksum = new Uint32Array(1);
    this.call("evd_world_get_checksum", rectStruct(area), checksum);
    return checksum[0] ?? 0;
  }

  rooms(area: Rect): Room[] {
    return this.list("evd_world_read_rooms", 32, rectStruct(area)).map((struct) => ({
      ...rectAt(struct, 8),
      id: struct.getBigInt64(0, true),
    }));
  }

  roomInfo(id: bigint): RoomInfo {
    const out = new Uint8Array(288);
    this.call("evd_world_get_room_info", id, out);
    const struct = new DataView(out.buffer);
    return { role: textAt(struct, 32), template: textAt(struct, 96), plan: textAt(struct, 224) };
  }

  portals(chunk: Point): Rect[] {
    return this.list("evd_world_read_portals", 20, chunk.x, chunk.y).map((struct) =>
      rectAt(struct, 0),
    );
  }

  bspNodes(chunk: Point): BspNode[] {
    return this.list("evd_world_read_bsp_nodes", 32, chunk.x, chunk.y).map((struct) => ({
      ...rectAt(struct, 8),
      depth: struct.getUint16(28, true),
    }));
  }

  objects(area: Rect): MapObject[] {
    return this.list("evd_world_read_objects", 32, rectStruct(area)).map((struct) => ({
      ...pointAt(struct, 16),
      id: struct.getBigInt64(0, true),
      kind: struct.getUint32(24, true),
    }));
  }

  /** `moves` is an EVD_MOVES value. */
  path(start: Point, goal: Point, moves = 0): Path {
    const query = this.library.query("evd_path_query_init", 14);
    query.set([this.index, start.x, start.y, goal.x, goal.y, moves], 1);
    const result = new Uint32Array(6);
    const { buffer } = this.library.fill("evd_world_find_path", 8, [this.world, query], result, 1);
    const [[outcome = 0, length = 0], struct] = [result, new DataView(buffer)];
    return { outcome, points: Array.from({ length }, (_, at) => pointAt(struct, 8 * at)) };
  }

  /** The cost from each tile to `source`, or infinity past `limit`. A limit of 0 is none. */
  distances(area: Rect, source: Point, limit: number): Float32Array {
    const query = this.library.query("evd_field_query_init", 14);
    query.set([this.index, ...rectStruct(area)], 1);
    new Float32Array(query.buffer)[9] = limit;
    const [from, out] = [
      Int32Array.of(source.x, source.y),
      new Float32Array(area.width * area.height),
    ];
    this.library.call("evd_world_read_distance_field", this.world, query, from, 1, out, out.length);
    return out;
  }

  report(area: Rect): Report {
    const out = new Uint8Array(64);
    this.call("evd_world_get_report", rectStruct(area), out);
    const struct = new DataView(out.buffer);
    const fallbacks = new Uint32Array(5);
    const exitDistance = struct.getInt32(28, true);
    this.call("evd_world_get_fallbacks", fallbacks);
    return {
      fallbacks: [...fallbacks],
      regions: struct.getUint32(20, true),
      exitDistance: exitDistance < 0 ? undefined : exitDistance,
      deadEnds: struct.getUint32(32, true),
      objects: struct.getUint32(48, true),
      floorShare: struct.getFloat32(0, true),
      reachableShare: struct.getFloat32(4, true),
      longestPath: struct.getUint32(24, true),
      connected: struct.getUint32(36, true) === 1,
      rooms: struct.getUint32(40, true),
    };
  }

  /** Calls a function whose first arguments are a world and a level. */
  call(name: Name, ...args: Argument[]): number {
    return this.library.call(name, this.world, this.index, ...args);
  }

  private list(name: Name, size: number, ...args: (number | Int32Array)[]): DataView[] {
    return this.library.readStructs(name, size, this.world, this.index, ...args);
  }

  [Symbol.dispose](): void {
    this.library.call("evd_world_destroy", this.world);
  }
}
