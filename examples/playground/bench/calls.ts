// Repeats in WebAssembly what benches/calls.c times, with buffers in the module's own memory.

type Export = (...args: (number | bigint)[]) => number;
export type Features = Record<string, () => number>;

const [ROUNDS, ROUND_US, CAPACITY, PATHS, MAX_WFC_SIDE] = [7, 3000, 1 << 22, 16, 128];
const [WALL, WALLS, BLOCKED, BLOB, CLOSED, ALL_PIECES] = [1, 256, 258, 1, 1, 63];
/** The engine compiles a function again, better, once it has run for a while. */
const WARM_UP_MS = 100;

export function bestTime(run: () => number): number {
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) {
    if (run() < 0) throw new Error(`a call failed in ${run}`);
  }
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const [repeats, began] = [1 + Math.floor(ROUND_US / best), performance.now()];
    for (let repeat = 0; repeat < repeats; repeat++) run();
    best = Math.min(best, ((performance.now() - began) * 1e3) / repeats);
  }
  return best;
}

/** Each feature's calls in one scene. They give a negative status if any fails. */
export function featuresOf(
  module: WebAssembly.Module,
  [x = 0, y = 0, width = 0, height = 0]: number[],
  toml: string,
  tileset: string,
): Features {
  const { exports } = new WebAssembly.Instance(module);
  const heap = (): ArrayBuffer => (exports.memory as WebAssembly.Memory).buffer;
  const bind = (name: string): Export => exports[`evd_${name}`] as Export;
  /** A function with its arguments, looked up once. */
  const call = (name: string, ...args: (number | bigint)[]): (() => number) =>
    bind(name).bind(null, ...args);
  const all = (...calls: (() => number)[]): (() => number) => {
    return () => calls.reduce((status, next) => status | next(), 0);
  };
  const alloc = bind("alloc");
  const words = (at: number): Int32Array => new Int32Array(heap(), at);
  const put = (bytes: Uint8Array): number => {
    const at = alloc(bytes.length);
    new Uint8Array(heap()).set(bytes, at);
    return at;
  };
  const text = (value: string): number => put(new TextEncoder().encode(`${value}\0`));
  const ints = (...values: number[]): number => put(new Uint8Array(Int32Array.from(values).buffer));
  const query = (init: string, size: number, first: number, ...values: number[]): number => {
    const at = alloc(size);
    bind(init)(at, size);
    words(at).set(values, first);
    return at;
  };
  const [out, more, pattern, saved, count] = [
    alloc(24 * CAPACITY),
    alloc(8 * CAPACITY),
    alloc(CAPACITY),
    alloc(CAPACITY),
    alloc(24),
  ];
  const create = (name: string, ...args: (number | bigint)[]): bigint => {
    bind(name)(...args, count);
    return new DataView(heap()).getBigUint64(count, true);
  };
  const counted = (): number => words(count)[0] ?? 0;

  const area = ints(x, y, width, height);
  const config = create("config_create", text(toml));
  const [world, edited] = [create("world_create", config, 1n), create("world_create", config, 1n)];
  const rules = create("wfc_rules_from_toml", text(tileset), 0);
  const grid = (name: string, ...args: number[]): (() => number) =>
    call(`world_read_${name}`, world, 0, area, ...args, out, CAPACITY);
  const list = (name: string, ...args: number[]): (() => number) =>
    call(`world_read_${name}`, world, 0, area, ...args, out, CAPACITY, count);

  bind("world_read_tiles")(world, 1, area, pattern, CAPACITY);
  list("objects")();
  const objects = counted();
  const end = (path: number, nth: number): number[] => {
    const index = Math.floor((path * objects) / PATHS) + Math.floor((nth * objects) / 2);
    return [...words(out + 32 * (index % objects) + 16).subarray(0, 2)];
  };
  const paths = Array.from({ length: PATHS }, (_, path) =>
    query("path_query_init", 56, 2, ...end(path, 0), ...end(path, 1)),
  );
  const [eye, radius] = [end(0, 0), height >> 1];
  const field = query("field_query_init", 56, 2, x, y, width, height);
  const sides = [width, height].map((side) => Math.min(side, MAX_WFC_SIDE));
  const news = [
    call("world_update", world, CAPACITY),
    call("world_drain_events", world, out, CAPACITY, count),
  ];
  const edit = all(
    call("world_fill_tiles", edited, 0, area, WALL),
    call("world_write_tiles", edited, 0, area, pattern, width * height),
  );
  const save = call("world_save", edited, saved, CAPACITY, count);
  all(edit, save)();
  const savedCount = counted();

  return {
    generate: () => {
      const fresh = create("world_create", config, 1n);
      return bind("world_read_tiles")(fresh, 0, area, out, CAPACITY) | bind("world_destroy")(fresh);
    },
    get_tile: call("world_get_tile", world, 0, x, y, out),
    tiles: grid("tiles"),
    autotiles: grid("autotiles", WALLS, BLOB),
    variants: grid("variants", 0, 4),
    rectangles: list("rectangles", BLOCKED),
    outlines: call(
      "world_read_outlines",
      ...[world, 0, area, BLOCKED, CLOSED, out, CAPACITY, count, more, CAPACITY, count + 4],
    ),
    instances: list("instances", ALL_PIECES),
    regions: list("regions"),
    rooms: list("rooms"),
    objects: list("objects"),
    paths: all(...paths.map((path) => call("world_find_path", world, path, out, CAPACITY, count))),
    field: call("world_read_distance_field", world, field, ints(...eye), 1, out, CAPACITY),
    sight: call("world_read_field_of_view", world, 0, ...eye, radius, out, CAPACITY),
    report: call("world_get_report", world, 0, area, out),
    events: all(
      call("world_set_viewer", world, 0, query("viewer_init", 24, 2, ...eye, radius)),
      ...news,
      call("world_remove_viewer", world, 0),
      ...news,
    ),
    edit,
    save,
    load: () => bind("world_destroy")(create("world_load", saved, savedCount)),
    wfc: call("wfc_solve", rules, query("wfc_query_init", 48, 4, ...sides), out, CAPACITY),
  };
}
