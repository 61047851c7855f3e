// What is wrong, over the map, where it is in sight whichever control is at fault.
import type { Level } from "../api/level.ts";
import { button, byId, element, prose } from "./dom.ts";

const MAX_SHOWN = 3;

/** `reveal` brings a key's control into view. */
export function showProblems(
  problems: ReadonlyMap<string, string>,
  level: Level | undefined,
  reveal: (key: string) => void,
): void {
  const lines = [...problems].slice(0, MAX_SHOWN).map(([key, message]) =>
    element(
      "p",
      {},
      ...prose(message),
      " ",
      button("Show", () => reveal(key), "reset"),
    ),
  );
  const state = level
    ? `The map is of earlier settings, with seed ${level.recipe.seed}.`
    : "There is no map until this is mended.";
  byId("notice").replaceChildren(
    ...lines,
    ...(lines.length ? [element("p", { className: "help" }, state)] : []),
  );
}
