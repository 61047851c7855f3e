// What the designer has made so far, good or bad, and the config text that it amounts to.
import { Config, type Parameter, readParameters } from "../api/config.ts";
import { type Library, LibraryError, refusalOf } from "../api/library.ts";
import { PACKED } from "./address.ts";
import { formatValue, isWithin, type Row, statementsOf, type Value, withKey } from "./toml.ts";
import { rowsOf, toValue, withoutDefaults } from "./values.ts";

/** The seed, a config text and single keys that override it, all as they were typed. */
export type Settings = ReadonlyMap<string, string>;

/** The setting that holds the config text. */
export const SOURCE = "toml";
export const DEFAULT_SEED = "1";

function parseSeed(text: string): bigint {
  if (/^\s*\d{1,20}\s*$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new LibraryError(`\`seed\` must be a whole number from 0 to ${2n ** 64n - 1n}`);
}

/** What a message puts in backticks. */
export function namesIn(message: string): string[] {
  return message.split("`").filter((_, at) => at % 2 === 1);
}

export class Draft implements Disposable {
  readonly parameters: Parameter[];
  /** The message for each setting that is bad in itself. */
  readonly problems = new Map<string, string>();
  /** The text that is shown, generated from and exported. */
  readonly toml: string;
  seed = 0n;
  /** Has every value that is good in itself, even if they conflict. */
  private readonly config: Config;
  private readonly values = new Map<string, Value>();
  private readonly sourceKeys: string[];

  constructor(
    private readonly library: Library,
    readonly settings: Settings,
  ) {
    this.parameters = readParameters(library);
    this.config = new Config(library);
    const source = settings.get(SOURCE) ?? "";
    this.check(SOURCE, () => this.config.load(source));
    this.check("seed", () => {
      this.seed = parseSeed(settings.get("seed") ?? DEFAULT_SEED);
    });
    this.sourceKeys = this.keysIn(source);
    const keys = [...settings.keys()].filter((key) => key !== "seed" && key !== SOURCE);
    for (const key of keys) this.check(key, () => this.config.set(key, settings.get(key) ?? ""));
    if (settings.has(PACKED)) this.problems.set(PACKED, "This link is cut short or damaged.");
    const known = keys.filter((key) => this.parameter(key));
    this.toml = this.write(source, known);
    if (source && known.length && this.problems.size === 0 && !this.means(this.toml)) {
      // Some texts cannot take a key as they stand, such as one that appends to its preset's lists.
      this.toml = this.write("", this.keysIn(this.config.toToml()));
    }
  }

  parameter(key: string): Parameter | undefined {
    return this.parameters.find((it) => it.key === key);
  }

  /** Whether the key differs from the preset's by the designer's choice. */
  isSet(key: string): boolean {
    return this.settings.has(key) || this.sourceKeys.includes(key);
  }

  /** The value of a key, or what was typed if that is bad. */
  value(key: string): Value {
    const parameter = this.parameter(key);
    if (!parameter) return "";
    const typed = this.settings.get(key);
    const isAsTyped = typed !== undefined && (this.problems.has(key) || parameter.type === "list");
    const value =
      this.values.get(key) ??
      (isAsTyped
        ? toValue(parameter, typed)
        : withoutDefaults(parameter, toValue(parameter, this.config.get(key))));
    this.values.set(key, value);
    return value;
  }

  rows(key: string): Row[] {
    return rowsOf(this.value(key));
  }

  /** The settings with a key changed. Without a value, it gets the preset's back. */
  with(key: string, value?: Value, settings: Settings = this.settings): Settings {
    const changed = new Map(settings);
    // A link's unknown key has no control to mend it with, so it goes at the first edit.
    for (const bad of this.problems.keys()) {
      if (bad !== "seed" && bad !== SOURCE && !this.parameter(bad)) changed.delete(bad);
    }
    if (value !== undefined) {
      return changed.set(key, typeof value === "string" ? value : formatValue(value));
    }
    changed.delete(key);
    const source = changed.get(SOURCE);
    return source ? changed.set(SOURCE, withKey(source, key)) : changed;
  }

  /** The settings with a text in place of the whole config. */
  withText(text: string): Settings {
    return new Map([["seed", this.settings.get("seed") ?? DEFAULT_SEED]]).set(SOURCE, text);
  }

  /** The config with the preset's values written out too. */
  wholeText(): string {
    const pairs = this.parameters.map(({ key }) => withKey("", key, this.value(key)));
    // Keys must come before the first table.
    const isTable = (text: string): number => Number(text.startsWith("["));
    return pairs
      .sort((a, b) => isTable(a) - isTable(b))
      .map((it) => (isTable(it) ? `\n${it}` : it))
      .join("");
  }

  /** The settings with a text added to the config, as `evd_config_add_toml` does. It may throw. */
  withAdded(text: string): Settings {
    using config = new Config(this.library, this.toml);
    config.add(text);
    const keys = this.keysIn(text);
    return this.parameters
      .filter(({ key }) => keys.includes(key))
      .reduce((settings, parameter) => {
        const value = withoutDefaults(parameter, toValue(parameter, config.get(parameter.key)));
        return this.with(parameter.key, value, settings);
      }, this.settings);
  }

  /** The key that a conflict is about, whatever was edited last. It is empty if none is named. */
  blame(message: string): string {
    const list = `${/(\w+) `/.exec(message)?.[1]}s`;
    if (this.parameter(list)?.type === "list") return list;
    const keys = namesIn(message).map((name) => name.replace(/\[.*/, ""));
    const named = keys.filter((key) => this.parameter(key));
    return named.find((key) => this.isSet(key)) ?? named[0] ?? "";
  }

  private check(key: string, action: () => void): void {
    const refusal = refusalOf(action);
    if (refusal !== undefined) this.problems.set(key, refusal);
  }

  private keysIn(text: string): string[] {
    const statements = statementsOf(text) ?? [];
    const keys = this.parameters.map(({ key }) => key);
    return keys.filter((key) => statements.some((it) => isWithin(it.key, key)));
  }

  private write(source: string, keys: string[]): string {
    return keys.reduce((text, key) => withKey(text, key, this.value(key)), source);
  }

  private means(text: string): boolean {
    using other = new Config(this.library);
    return !refusalOf(() => other.load(text)) && other.toToml() === this.config.toToml();
  }

  [Symbol.dispose](): void {
    this.config[Symbol.dispose]();
  }
}
