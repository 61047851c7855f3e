type Tags = HTMLElementTagNameMap;

/** A new element. A string among its children becomes text, never markup. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** The library's text, with what it puts in backticks set as code. */
export function prose(text: string): (Node | string)[] {
  return text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

/** `max_size` as "Max size". */
export function titleOf(name: string): string {
  const words = name.replaceAll("_", " ").replace(/\b(bsp|wfc)\b/, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/ mib$/, " (MiB)");
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function button(text: string, action: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: action }, text);
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** Gives a menu these options, and chooses one. */
export function setOptions(menu: HTMLSelectElement, names: string[], chosen: number): void {
  if (JSON.stringify([...menu.options].map(({ value }) => value)) !== JSON.stringify(names)) {
    menu.replaceChildren(...names.map((name) => new Option(name, name)));
  }
  menu.selectedIndex = chosen;
}

/** Tells of something that the page could not do. */
export function showFailure(text: string): void {
  const place = byId("failure");
  place.replaceChildren(
    ...prose(text),
    " ",
    button("Close", () => place.replaceChildren(), "reset"),
  );
}
