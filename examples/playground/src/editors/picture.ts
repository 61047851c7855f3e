// A template's picture as a grid of characters, and what its legend makes of them.
import { formatValue, isRow, type Row, type Value } from "../work/toml.ts";

export type Grid = string[][];

/** What a stroke lays: a character with a meaning of its own, or a tile or an object by name. */
export interface Brush {
  name: string;
  character?: string;
  entry?: Row;
}

export const BUILT_IN_BRUSHES: Brush[] = [
  { name: "wall", character: "#" },
  { name: "floor", character: "." },
  { name: "socket", character: "+" },
  { name: "start", character: "S" },
  { name: "exit", character: "X" },
  { name: "outside", character: " " },
];

const SYMBOLS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRTUVWYZ0123456789~^*%&@$!?=:;";

/** The lines without the blank ones at either end, and without the indentation that they share. */
function trimmed(lines: string[]): string[] {
  const drawn = lines
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = Math.min(...drawn.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return drawn.map((line) => line.slice(indent).trimEnd());
}

/** The picture, with rows of one length. */
export function gridOf({ picture = "" }: Row): Grid {
  const rows = trimmed(String(picture).split(/\r?\n/)).map((line) => [...line]);
  const width = Math.max(...rows.map((row) => row.length));
  return rows.map((row) => [...row, ...Array<string>(width - row.length).fill(" ")]);
}

export function pictureOf(grid: Grid): string {
  return `${trimmed(grid.map((row) => row.join(""))).join("\n")}\n`;
}

export function legendOf({ legend }: Row): Row {
  return isRow(legend) ? legend : {};
}

/** An entry as a table. Of several choices, it is the first. */
export function meaningOf(entry: Value | undefined): Row {
  if (Array.isArray(entry)) return meaningOf(entry[0]);
  if (entry === undefined) return {};
  return isRow(entry) ? entry : { name: entry };
}

/** The character for a brush, and the template with that in its legend. */
export function charge(template: Row, { name, character, entry = {} }: Brush): [string, Row] {
  if (character) return [character, template];
  const legend = legendOf(template);
  const isSame = (value: Value): boolean =>
    value === name || formatValue(value) === formatValue(entry);
  const known = Object.entries(legend).find(([, value]) => isSame(value));
  if (known) return [known[0], template];
  const free = [...name.charAt(0), ...SYMBOLS].find(
    (it) => SYMBOLS.includes(it) && !(it in legend),
  );
  return free ? [free, { ...template, legend: { ...legend, [free]: entry } }] : [".", template];
}

/** A walled room with a socket of `door` tiles in each wall. */
export function plainRoom(door: number): string {
  const side = door + 8;
  const isSocket = (at: number): boolean => at >= 4 && at < 4 + door;
  const isEdge = (at: number): boolean => at === 0 || at === side - 1;
  const tile = (x: number, y: number): string => {
    if (!isEdge(x) && !isEdge(y)) return ".";
    return isSocket(x) || isSocket(y) ? "+" : "#";
  };
  const range = [...Array(side).keys()];
  return pictureOf(range.map((y) => range.map((x) => tile(x, y))));
}
