import type { Level } from "../api/level.ts";
import type { Draft, Settings } from "../work/draft.ts";
import type { Value } from "../work/toml.ts";

/** What each editor sees of the page. Edits in a row with one `subject` are undone together. */
export interface Workbench {
  readonly draft: Draft;
  /** The level on the map, which is an earlier one while there are problems. */
  readonly level: Level | undefined;
  /** A message for each key at fault. The empty key has one that names no key. */
  readonly problems: ReadonlyMap<string, string>;
  /** Without a value, the key gets the preset's back. */
  edit(key: string, value?: Value, subject?: string): void;
  apply(settings: Settings, subject?: string): void;
}

export interface Editor {
  /** Called while the editor is open, whenever the workbench has changed. */
  show(): void;
}

/** `stem`, or with a number after it if that is taken. */
export function freshName(stem: string, taken: (Value | undefined)[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}
