// Turns what the viewer has typed into a level, and keeps the last good one when that fails.
import { Config } from "./api/config.ts";
import { Level } from "./api/level.ts";
import { type Library, LibraryError } from "./api/library.ts";

export const DEFAULT_SEED = "1";

function parseSeed(text: string): bigint {
  if (/^\s*\d{1,20}\s*$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new LibraryError(`\`seed\` must be a whole number from 0 to ${2n ** 64n - 1n}`);
}

/** Runs `action`, and gives the message if it is refused. */
export function refusalOf(action: () => void): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof LibraryError) return error.message;
    throw error;
  }
}

export class Workshop {
  /** The seed and the config's keys as they were typed, good or bad. */
  typed = new Map<string, string>();
  /** The settings that made `level`. */
  accepted = new Map<string, string>();
  /** A message for each key at fault. The empty key has those that name no key. */
  problems = new Map<string, string>();
  /** Has every value that is good in itself, even if they conflict. */
  config: Config;
  level: Level;

  constructor(private readonly library: Library) {
    this.config = new Config(library);
    this.level = new Level(library, { toml: "", seed: parseSeed(DEFAULT_SEED), index: 0 });
  }

  /** Makes level `index` of `typed`, where `edited` is the key that has just changed. */
  build(index: number, edited = ""): void {
    this.problems = new Map();
    this.config[Symbol.dispose]();
    this.config = new Config(this.library);
    const usable = new Map([["seed", DEFAULT_SEED]]);
    const use = (key: string, text: string): void => {
      if (key === "seed") parseSeed(text);
      else this.config.set(key, text);
      usable.set(key, text);
    };
    for (const [key, text] of this.typed) {
      const refusal = refusalOf(() => use(key, text));
      if (refusal === undefined) continue;
      this.problems.set(key, refusal);
      const lastGood = this.accepted.get(key);
      if (lastGood !== undefined) use(key, lastGood);
    }

    const seed = parseSeed(usable.get("seed") ?? DEFAULT_SEED);
    const conflict = refusalOf(() => {
      const level = new Level(this.library, { toml: this.config.toToml(), seed, index });
      this.level[Symbol.dispose]();
      this.level = level;
      this.accepted = usable;
    });
    if (conflict !== undefined) this.problems.set(this.blame(conflict, edited), conflict);
  }

  /** Of the keys that a message names, the one just edited, or else one that was typed. */
  private blame(message: string, edited: string): string {
    const suspects = [edited, ...this.typed.keys()].filter(
      (key) => key !== "preset" && !this.problems.has(key),
    );
    return suspects.find((key) => message.includes(`\`${key}\``)) ?? suspects[0] ?? "";
  }
}
