// TOML as values, and changes to one key of a text that leave the rest of it as it was written.
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";

export type Value = string | number | boolean | Value[] | Row;
export interface Row {
  [key: string]: Value;
}

export function isRow(value: Value | undefined): value is Row {
  return typeof value === "object" && !Array.isArray(value);
}

function parse(text: string): AST.TOMLProgram | undefined {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof ParseError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Undefined if the text is no TOML value. */
export function parseValue(text: string): Value | undefined {
  const program = parse(`value = ${text.trim()}`);
  return program && (getStaticTOMLValue(program) as Row).value;
}

function formatPair([key, value]: [string, Value]): string {
  return `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${formatValue(value)}`;
}

export function formatValue(value: Value): string {
  if (typeof value === "string") {
    const isPicture = value.includes("\n") && !/'''|[^\P{Cc}\n]/u.test(value);
    return isPicture ? `'''\n${value}'''` : JSON.stringify(value);
  }
  if (isRow(value)) return `{ ${Object.entries(value).map(formatPair).join(", ")} }`;
  if (!Array.isArray(value)) return String(value);
  return `[${value.map(formatValue).join(", ")}]`;
}

/** A list of rows gets a line for each. */
function formatEntry(key: string, value: Value): string {
  if (!Array.isArray(value) || !value.some(isRow)) return `${key} = ${formatValue(value)}`;
  return `${key} = [\n${value.map((row) => `  ${formatValue(row)},\n`).join("")}]`;
}

/** Rows that hold pictures or rows read best as `[[key]]` tables. */
function formatTables(key: string, value: Value): string | undefined {
  if (!Array.isArray(value) || !value.every(isRow)) return undefined;
  const tables = value.map((row) => Object.entries(row).map((pair) => formatEntry(...pair)));
  if (!tables.flat().some((entry) => entry.includes("\n"))) return undefined;
  return tables.map((entries) => `\n[[${key}]]\n${entries.join("\n")}\n`).join("");
}

/** An assignment or a table of a text. */
export interface Statement {
  /** In full, with dots. */
  key: string;
  /** The table that an assignment stands in, with a dot after it. Undefined for a table. */
  prefix: string | undefined;
  from: number;
  to: number;
}

/** Undefined if the text is no TOML. */
export function statementsOf(text: string): Statement[] | undefined {
  const of = (node: AST.TOMLKeyValue | AST.TOMLTable, prefix?: string): Statement => {
    const key = (prefix ?? "") + getStaticTOMLValue(node.key).join(".");
    return { key, prefix, from: node.range[0], to: node.range[1] };
  };
  return parse(text)?.body[0].body.flatMap((node) => {
    if (node.type === "TOMLKeyValue") return [of(node, "")];
    const table = of(node);
    return [table, ...node.body.map((pair) => of(pair, `${table.key}.`))];
  });
}

export function isWithin(key: string, outer: string): boolean {
  return `${key}.`.startsWith(`${outer}.`);
}

/** The text with `key` set to `value`, or without the key. A text that is no TOML stays as it is. */
export function withKey(text: string, key: string, value?: Value): string {
  const statements = statementsOf(text);
  if (!statements) return text;
  const own = statements.filter((it) => isWithin(it.key, key) && !isWithin(it.prefix ?? "", key));
  const tables = value === undefined ? undefined : formatTables(key, value);
  const [first] = own;
  if (value !== undefined && !tables && first?.key === key && first.prefix !== undefined) {
    const entry = formatEntry(key.slice(first.prefix.length), value);
    return text.slice(0, first.from) + entry + text.slice(first.to);
  }
  if (first) {
    const cut = (rest: string, { from, to }: Statement): string =>
      rest.slice(0, from) + rest.slice(to).replace(/^\n+/, "");
    const rest = own.reduceRight(cut, text);
    return value === undefined ? rest : withKey(rest, key, value);
  }
  if (value === undefined) return text;
  if (tables) return `${text.trimEnd()}\n${tables}`.trimStart();

  // A new key follows the last one of its table.
  const table = statements.find((it) => it.prefix === undefined && isWithin(key, it.key));
  const entry = formatEntry(key.slice(table ? table.key.length + 1 : 0), value);
  const last = table ?? statements.findLast(({ prefix }) => prefix === "");
  if (!last) return `${entry}\n${text}`;
  const end = `${text}\n`.indexOf("\n", last.to);
  return `${text.slice(0, end)}\n${entry}${text.slice(end)}`;
}
