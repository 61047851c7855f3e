// The seed field, and a control for each parameter in the library's list.
import type { Parameter } from "../api/config.ts";
import type { Editor, Workbench } from "../editors/workbench.ts";
import { DEFAULT_SEED } from "../work/draft.ts";
import type { Row } from "../work/toml.ts";
import { toText, toValue, valueAt, withValue } from "../work/values.ts";
import { button, byId, element, prose, titleOf } from "./dom.ts";
import { field, type Widget, widgetFor } from "./widgets.ts";

interface Control {
  parameter: Parameter;
  /** A list has a button that opens its table. */
  widget: Widget | HTMLButtonElement;
  /** Says which levels the value is for, if not for all. */
  scope: HTMLElement;
  row: HTMLElement;
  reset: HTMLElement;
  problem: HTMLElement;
}

const [GENERAL, LISTS] = ["World", "Lists"];

function groupOf({ key, type }: Parameter): string {
  if (key.includes(".")) return titleOf(key.slice(0, key.indexOf(".")));
  return type === "list" ? LISTS : GENERAL;
}

function inputOf(widget: Control["widget"]): HTMLElement {
  return "input" in widget ? widget.input : widget;
}

function showProblem(input: HTMLElement, place: HTMLElement, message = ""): void {
  input.ariaInvalid = String(message !== "");
  place.replaceChildren(...prose(message).filter(Boolean));
  if (message) input.closest("details")?.setAttribute("open", "");
}

function levelsOf({ first = 0, last }: Row): string {
  if (first === last) return `level ${first}`;
  return last === undefined ? `levels from ${first}` : `levels ${first} to ${last}`;
}

export class Controls implements Editor {
  private readonly controls: Control[];
  private readonly seed: Widget;

  constructor(
    private readonly bench: Workbench,
    private readonly openList: (key: string) => void,
  ) {
    this.seed = field(byId<HTMLInputElement>("seed"), (text) => bench.edit("seed", text, "seed"));
    byId("new-seed").addEventListener("click", () => {
      bench.edit("seed", String(crypto.getRandomValues(new Uint32Array(1))));
    });

    const parameters = bench.draft.parameters.filter(({ key }) => key !== "preset");
    this.controls = parameters.map((parameter) => this.controlFor(parameter));
    for (const group of new Set(parameters.map(groupOf))) {
      const members = this.controls.filter(({ parameter }) => groupOf(parameter) === group);
      const [heading, rows] = [element("summary", {}, group), members.map(({ row }) => row)];
      byId("parameters").append(element("details", { open: group !== LISTS }, heading, ...rows));
    }
  }

  focus(key: string): void {
    const input = document.getElementById(key === "seed" ? key : `key-${key}`);
    input?.scrollIntoView({ block: "center" });
    input?.focus();
  }

  /** Shows the controls that affect this level or were changed, each with its value and problem. */
  show(): void {
    const { draft, problems } = this.bench;
    const valueHere = (key: string): string =>
      toText(valueAt(this.override(key) ?? {}, key) ?? draft.value(key));
    const generator = valueHere("generator");
    for (const { parameter, widget, row, reset, scope, problem } of this.controls) {
      const { key, generators } = parameter;
      const override = this.override(key);
      const applies = generators.includes(generator);
      reset.hidden = !override && !draft.isSet(key);
      row.hidden = reset.hidden && !problems.has(key) && !applies;
      if ("input" in widget) widget.show(valueHere(key));
      else widget.textContent = `Edit ${draft.rows(key).length}`;
      const note = override ? `Overridden for ${levelsOf(override)}.` : "";
      scope.textContent = applies ? note : "It has no effect on this level.";
      showProblem(inputOf(widget), problem, problems.get(key));
    }
    this.seed.show(draft.settings.get("seed") ?? DEFAULT_SEED);
    showProblem(this.seed.input, byId("seed-problem"), problems.get("seed"));
  }

  /** The row of `overrides` from which the level on the map has a key. */
  private override(key: string): Row | undefined {
    const index = this.bench.level?.index ?? 0;
    return this.bench.draft.rows("overrides").findLast((row) => {
      const { first = 0, last = Infinity } = row;
      return Number(first) <= index && index <= Number(last) && valueAt(row, key) !== undefined;
    });
  }

  /** Edits the value that is shown, which may be an override's. Without text, it is reset. */
  private edit(parameter: Parameter, text?: string): void {
    const [{ bench }, { key, type }] = [this, parameter];
    const [override, subject] = [this.override(key), text === undefined ? undefined : key];
    const value = text === undefined ? undefined : toValue(parameter, text);
    if (override) {
      const rows = bench.draft.rows("overrides");
      bench.edit(
        "overrides",
        rows.with(rows.indexOf(override), withValue(override, key, value)),
        subject,
      );
    } else bench.edit(key, type === "map" ? value : text, subject);
  }

  private controlFor(parameter: Parameter): Control {
    const { key, type, help } = parameter;
    const widget =
      type === "list"
        ? button("", () => this.openList(key))
        : widgetFor(parameter, (text) => this.edit(parameter, text));
    const [id, input] = [`key-${key}`, inputOf(widget)];
    const title = `Reset ${key}`;
    const reset = Object.assign(
      button("Reset", () => this.edit(parameter), "reset"),
      { title, ariaLabel: title },
    );
    const problem = element("p", { className: "problem", id: `${id}-problem` });
    const scope = element("p", { className: "scope", id: `${id}-scope` });
    input.id = id;
    input.setAttribute("aria-describedby", `${scope.id} ${id}-help ${problem.id}`);
    const row = element(
      "div",
      { className: "control" },
      element("label", { htmlFor: id, title: key }, titleOf(key.slice(key.indexOf(".") + 1))),
      reset,
      input,
      ("slider" in widget && widget.slider) || "",
      scope,
      problem,
      element("p", { className: "help", id: `${id}-help` }, ...prose(help)),
    );
    return { parameter, widget, row, reset, scope, problem };
  }
}
