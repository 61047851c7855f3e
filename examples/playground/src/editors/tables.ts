// Each list of the config as a table. Rows within a row open as a table of their own.
import type { Parameter } from "../api/config.ts";
import { button, byId, element, prose, setOptions, titleOf } from "../panel/dom.ts";
import type { Row } from "../work/toml.ts";
import { rowsOf, valueAt } from "../work/values.ts";
import { type Cell, cellFor, type EditRow } from "./cells.ts";
import type { Editor, Workbench } from "./workbench.ts";

/** The lists whose rows also set keys of the config. */
const SETTING_LISTS = ["overrides", "biomes"];
/** A list may have thousands of rows, and each has many controls. */
const PAGE_ROWS = 40;

export class Tables implements Editor {
  private readonly lists: Parameter[];
  private readonly menu = byId<HTMLSelectElement>("list");
  private list: Parameter;
  /** The rows that are open within a row of the list. */
  private inner: { row: number; list: Parameter } | undefined;
  private addedKeys: string[] = [];
  private first = 0;
  /** The controls are rebuilt only when this changes, so that they keep the focus. */
  private shape = "";
  private cells: Cell[][] = [];

  constructor(private readonly bench: Workbench) {
    this.lists = bench.draft.parameters.filter(({ type }) => type === "list");
    this.list = this.lists[0] as Parameter;
    this.menu.addEventListener("input", () => this.open(this.menu.value));
  }

  open(key: string, inner?: typeof this.inner): void {
    this.list = this.lists.find((it) => it.key === key) ?? this.list;
    this.inner = inner;
    this.addedKeys = [];
    this.first = 0;
    this.show();
  }

  show(): void {
    if (this.inner && !this.bench.draft.rows(this.list.key)[this.inner.row]) this.inner = undefined;
    const { list, inner, lists } = this;
    setOptions(
      this.menu,
      lists.map(({ key }) => key),
      lists.indexOf(list),
    );
    const rows = this.rows();
    if (this.first >= rows.length) this.first = 0;
    const keys = this.levelKeys().filter(
      ({ key }) =>
        this.addedKeys.includes(key) || rows.some((row) => valueAt(row, key) !== undefined),
    );
    // A column stays while its last value is retyped.
    this.addedKeys = keys.map(({ key }) => key);
    const shape = `${[list.key, inner?.list.key, inner?.row, rows.length, this.first, this.addedKeys]}`;
    if (shape !== this.shape) this.build(rows.length, keys);
    this.shape = shape;
    for (const [at, cells] of this.cells.entries()) {
      for (const cell of cells) cell.show(rows[this.first + at] ?? {});
    }
  }

  private levelKeys(): Parameter[] {
    if (!SETTING_LISTS.includes(this.list.key)) return [];
    return this.bench.draft.parameters.filter(({ isPerLevel }) => isPerLevel);
  }

  private rows(): Row[] {
    const rows = this.bench.draft.rows(this.list.key);
    return this.inner ? rowsOf(rows[this.inner.row]?.[this.inner.list.key]) : rows;
  }

  private store(rows: Row[], subject?: string): void {
    const { bench, list, inner } = this;
    const outer = bench.draft.rows(list.key);
    const value = inner
      ? outer.with(inner.row, { ...outer[inner.row], [inner.list.key]: rows })
      : rows;
    bench.edit(list.key, value, subject);
  }

  private build(count: number, keys: Parameter[]): void {
    const { fields, help } = this.inner?.list ?? this.list;
    const columns = [...fields, ...keys];
    const indices = Array.from(
      { length: Math.min(count - this.first, PAGE_ROWS) },
      (_, at) => this.first + at,
    );
    this.cells = indices.map((index) =>
      columns.map((it) => this.cell(it, index, keys.includes(it))),
    );
    const head = columns.map(({ key, help }) => element("th", { title: help }, titleOf(key)));
    const body = indices.map((index, at) => {
      const cells = (this.cells[at] ?? []).map(({ node }) => element("td", {}, node));
      return element("tr", {}, element("th", {}, ...this.rowButtons(index)), ...cells);
    });
    byId("table").replaceChildren(element("tr", {}, element("td"), ...head), ...body);
    byId("list-help").replaceChildren(...prose(help));
    byId("list-actions").replaceChildren(...this.actions(count));
  }

  private cell(field: Parameter, index: number, isOptional: boolean): Cell {
    if (field.type === "list") {
      const node = button("", () => this.open(this.list.key, { row: index, list: field }));
      return {
        node,
        show: (row) => node.replaceChildren(`${rowsOf(row[field.key]).length} ${field.key}`),
      };
    }
    const edit: EditRow = (change, key) => {
      const rows = this.rows();
      this.store(rows.with(index, change(rows[index] ?? {})), `${this.shape} ${index} ${key}`);
    };
    const cell = cellFor(field, edit, isOptional);
    cell.node.ariaLabel = `${field.key} of row ${index + 1}`;
    return cell;
  }

  private rowButtons(index: number): HTMLElement[] {
    const raise = (): void => {
      const rows = this.rows();
      this.store(rows.toSpliced(index - 1, 2, ...rows.slice(index - 1, index + 1).reverse()));
    };
    const remove = (): void => this.store(this.rows().toSpliced(index, 1));
    return [
      Object.assign(button("×", remove, "reset"), { ariaLabel: `Remove row ${index + 1}` }),
      Object.assign(button("↑", raise, "reset"), {
        ariaLabel: `Move row ${index + 1} up`,
        disabled: index === 0,
      }),
    ];
  }

  private actions(count: number): HTMLElement[] {
    const { list, inner } = this;
    const add = (): void => {
      this.first = count - (count % PAGE_ROWS);
      this.store([...this.rows(), {}]);
    };
    const turn = (): void => {
      this.first += PAGE_ROWS;
      this.show();
    };
    const keys = this.levelKeys().map(({ key }) => new Option(key));
    const menu = element("select", { ariaLabel: "Add a key" }, new Option("Add a key…"), ...keys);
    menu.addEventListener("input", () => {
      this.addedKeys.push(menu.value);
      this.show();
    });
    return [
      button("Add row", add, "primary"),
      ...(keys.length ? [menu] : []),
      ...(count > PAGE_ROWS ? [button(`From row ${this.first + 1} of ${count}: next`, turn)] : []),
      inner
        ? button(`Back to ${list.key}`, () => this.open(list.key))
        : button("Reset", () => this.bench.edit(list.key)),
    ];
  }
}
