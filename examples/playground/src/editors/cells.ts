// Controls for the fields of a row, built from the parameter list.
import type { Parameter } from "../api/config.ts";
import { element, titleOf } from "../panel/dom.ts";
import { field, type Widget, widgetFor } from "../panel/widgets.ts";
import type { Row } from "../work/toml.ts";
import { fieldOf, toText, toValue, valueAt, withValue } from "../work/values.ts";

/** Replaces a row with what `change` makes of it. */
export type EditRow = (change: (row: Row) => Row, key: string) => void;

export interface Cell {
  node: HTMLElement;
  show(row: Row): void;
}

/** An optional cell is for a key of the config, and is empty where the row leaves that alone. */
export function cellFor(parameter: Parameter, edit: EditRow, isOptional = false): Cell {
  const { key, type, help } = parameter;
  const typed = (text: string): void =>
    edit((row) => withValue(row, key, text ? toValue(parameter, text) : undefined), key);
  const choices = type === "bool" ? ["true", "false"] : parameter.choices;
  const { input, show }: Widget =
    isOptional && choices.length
      ? field(element("select", {}, ...["", ...choices].map((it) => new Option(it))), typed)
      : widgetFor(parameter, typed);
  Object.assign(input, { name: key, title: help });
  return {
    node: input,
    show: (row) => show(toText(isOptional ? (valueAt(row, key) ?? "") : fieldOf(row, parameter))),
  };
}

/** A labelled control for each field. */
export function formFor(fields: Parameter[], edit: EditRow): Cell {
  const cells = fields.map((it) => ({ ...cellFor(it, edit), name: titleOf(it.key) }));
  const labels = cells.map(({ node, name }) => element("label", {}, name, node));
  return {
    node: element("div", { className: "form" }, ...labels),
    show(row) {
      for (const cell of cells) cell.show(row);
    },
  };
}
