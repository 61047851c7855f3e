// Between the text of a control and the value that it stands for, in a row or in the config.
import type { Parameter } from "../api/config.ts";
import { formatValue, isRow, parseValue, type Row, type Value } from "./toml.ts";

/** Text that is not of the parameter's type stays text, for the library to refuse. */
export function toValue({ type }: Parameter, text: string): Value {
  if (type === "text" || type === "choice") return text;
  if (type === "int" || type === "float") {
    return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
  }
  if (type === "map") return parseValue(/^\s*\{/.test(text) ? text : `{ ${text} }`) ?? text;
  if (type === "names" && !/^\s*\[/.test(text)) {
    return text.split(",").flatMap((name) => name.trim() || []);
  }
  return parseValue(text) ?? text;
}

/** Names and maps go without their brackets. */
export function toText(value: Value): string {
  if (typeof value === "string") return value;
  if (isRow(value)) return formatValue(value).slice(1, -1).trim();
  const isNames = Array.isArray(value) && value.every((it) => typeof it === "string");
  return isNames && !value.some((it) => it.includes(",")) ? value.join(", ") : formatValue(value);
}

export function rowsOf(value: Value | undefined): Row[] {
  return Array.isArray(value) ? value.filter(isRow) : [];
}

/** The value at a dotted key. */
export function valueAt(row: Row, key: string): Value | undefined {
  const step = (value: Value | undefined, name: string): Value | undefined =>
    isRow(value) ? value[name] : undefined;
  return key.split(".").reduce(step, row);
}

/** A copy of the row with a value at a dotted key, or without the key. */
export function withValue(row: Row, key: string, value?: Value): Row {
  const [name = "", ...rest] = key.split(".");
  const { [name]: old, ...others } = row;
  const next = rest.length ? withValue(isRow(old) ? old : {}, rest.join("."), value) : value;
  const isEmptySection = rest.length > 0 && isRow(next) && Object.keys(next).length === 0;
  return next === undefined || isEmptySection ? others : { ...row, [name]: next };
}

export function fieldOf(row: Row, field: Parameter): Value {
  return valueAt(row, field.key) ?? toValue(field, field.fallback);
}

/** The library writes every field of a row. People write only those that differ. */
export function withoutDefaults({ type, fields }: Parameter, value: Value): Value {
  if (type === "map" && isRow(value) && fields.length) {
    const shorten = (entry: Value): Value => {
      const rows = rowsOf(Array.isArray(entry) ? entry : [entry]).map((it) => trim(it, fields));
      const short = rows.map((row) => (`${Object.keys(row)}` === "name" ? (row.name ?? "") : row));
      return short.length > 1 ? short : (short[0] ?? entry);
    };
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, shorten(entry)]));
  }
  return type === "list" ? rowsOf(value).map((row) => trim(row, fields)) : value;
}

function trim(row: Row, fields: Parameter[]): Row {
  return fields.reduce((rest, field) => {
    const value = withoutDefaults(field, fieldOf(rest, field));
    const isDefault = toText(value) === toText(toValue(field, field.fallback));
    return withValue(rest, field.key, isDefault ? undefined : value);
  }, row);
}
