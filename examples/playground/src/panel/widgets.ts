// The input for each type of parameter. Values come and go as the text that the library takes.
import type { Parameter } from "../api/config.ts";
import { clamp } from "../geometry.ts";
import { element } from "./dom.ts";

export interface Widget {
  input: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
  slider?: HTMLInputElement;
  show(text: string): void;
}

type Edit = (text: string) => void;

/** A slider over a wider range than this is logarithmic. */
const MAX_LINEAR_RANGE = 100;

/** Text that may be longer than this gets several lines. */
const MAX_LINE = 63;
const EXAMPLES: Partial<Record<Parameter["type"], string>> = {
  names: "one, another",
  map: "name = 1, other = 2",
};

export function widgetFor(parameter: Parameter, edit: Edit): Widget {
  const { type, choices, maximum } = parameter;
  if (type === "bool") return toggle(edit);
  if (type === "text" && maximum > MAX_LINE) {
    return field(element("textarea", { rows: 5, spellcheck: false, wrap: "off" }), edit);
  }
  if (type === "text" || type === "names" || type === "map") {
    const placeholder = EXAMPLES[type] ?? "";
    return field(
      element("input", { type: "text", className: type, spellcheck: false, placeholder }),
      edit,
    );
  }
  if (choices.length === 0) return number(parameter, edit);
  return field(element("select", {}, ...choices.map((choice) => new Option(choice))), edit);
}

export function field(input: Widget["input"], edit: Edit): Widget {
  let isBeingTyped = false;
  input.addEventListener("input", () => {
    isBeingTyped = !(input instanceof HTMLSelectElement);
    edit(input.value);
  });
  input.addEventListener("blur", () => {
    isBeingTyped = false;
  });
  const show = (text: string): void => {
    // "0." must not turn into "0" under the cursor.
    if (!isBeingTyped && input.value !== text) input.value = text;
  };
  return { input, show };
}

function toggle(edit: Edit): Widget {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.addEventListener("input", () => edit(String(input.checked)));
  const show = (text: string): void => {
    input.checked = text.trim() === "true";
  };
  return { input, show };
}

/** A slider, and a text field whose value only the library judges. */
function number({ key, type, minimum, maximum }: Parameter, edit: Edit): Widget {
  const range = maximum - minimum;
  const isLinear = range <= MAX_LINEAR_RANGE;
  const notches = isLinear && type === "int" ? range : 100;
  const growth = Math.log1p(range);
  const valueAt = (share: number): number => {
    const value = minimum + (isLinear ? share * range : Math.expm1(share * growth));
    return clamp(+value.toFixed(type === "int" ? 0 : 3), minimum, maximum);
  };
  const shareOf = (value: number): number => {
    const offset = clamp(value - minimum, 0, range);
    return isLinear ? offset / range : Math.log1p(offset) / growth;
  };

  const slider = element("input", {
    type: "range",
    max: String(notches),
    ariaLabel: `${key} slider`,
  });
  const slid = (): number => valueAt(slider.valueAsNumber / notches);
  slider.addEventListener("input", () => edit(String(slid())));
  const inputMode = type === "int" ? "numeric" : "decimal";
  // Many keyboards offer only a decimal comma. In a whole number, a comma may mean thousands.
  const typed = (text: string): void => edit(type === "float" ? text.replace(",", ".") : text);
  const box = field(element("input", { type: "text", inputMode, autocomplete: "off" }), typed);
  const show = (text: string): void => {
    box.show(text);
    const value = Number.parseFloat(text);
    if (!Number.isNaN(value) && value !== slid())
      slider.valueAsNumber = Math.round(shareOf(value) * notches);
    slider.ariaValueText = text;
    slider.style.setProperty("--share", `${(100 * slider.valueAsNumber) / notches}%`);
  };
  return { input: box.input, slider, show };
}
