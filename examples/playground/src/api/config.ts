import { type Library, refusalOf, textAt } from "./library.ts";

/** In the order of EVD_PARAMETER_*. */
const TYPES = ["bool", "int", "float", "choice", "text", "list", "names", "map"] as const;

export interface Parameter {
  key: string;
  type: (typeof TYPES)[number];
  minimum: number;
  maximum: number;
  choices: string[];
  generators: string[];
  help: string;
  /** Whether `overrides` may set it. */
  isPerLevel: boolean;
  /** Its default, as text. It is empty for free text. */
  fallback: string;
  /** The keys of its rows. */
  fields: Parameter[];
}

function readList(library: Library, list: string | null): Parameter[] {
  return library.readStructs("evd_read_parameters", 792, list).map((struct) => {
    const [key, type] = [textAt(struct, 24), TYPES[struct.getUint32(16, true)] ?? "text"];
    const fields: Parameter[] = [];
    // Only some maps hold rows, and the others refuse.
    if (type === "list" || type === "map") {
      refusalOf(() => fields.push(...readList(library, list ? `${list}[].${key}` : key)));
    }
    return {
      key,
      type,
      fields,
      minimum: struct.getFloat64(0, true),
      maximum: struct.getFloat64(8, true),
      isPerLevel: struct.getUint32(20, true) === 1,
      fallback: type === "list" ? "[]" : textAt(struct, 88),
      choices: textAt(struct, 152).split(",").filter(Boolean),
      generators: textAt(struct, 408).split(","),
      help: textAt(struct, 536),
    };
  });
}

let parameters: Parameter[] | undefined;

/** The keys of the config. */
export function readParameters(library: Library): Parameter[] {
  parameters ??= readList(library, null);
  return parameters;
}

export class Config implements Disposable {
  handle: bigint;

  constructor(
    readonly library: Library,
    toml = "",
  ) {
    this.handle = library.create("evd_config_create", toml);
  }

  /** Replaces the whole config. */
  load(toml: string): void {
    const handle = this.library.create("evd_config_create", toml);
    this[Symbol.dispose]();
    this.handle = handle;
  }

  add(toml: string): void {
    this.library.call("evd_config_add_toml", this.handle, toml);
  }

  get(key: string): string {
    return this.library.readText("evd_config_get_text", this.handle, key);
  }

  set(key: string, text: string): void {
    this.library.call("evd_config_set_text", this.handle, key, text);
  }

  toToml(): string {
    return this.library.readText("evd_config_to_toml", this.handle);
  }

  [Symbol.dispose](): void {
    this.library.call("evd_config_destroy", this.handle);
  }
}
