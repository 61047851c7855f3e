// A plan's rooms and links as a diagram. Dragging a room onto another links them.
import type { Point } from "../geometry.ts";
import { hueOfName } from "../map/palette.ts";
import type { Row } from "../work/toml.ts";
import { toText } from "../work/values.ts";
import { type Edge, layOut } from "./layout.ts";

export interface Selection {
  list: "rooms" | "links";
  index: number;
}

export interface Graph {
  rooms: Row[];
  links: Row[];
  selection: Selection | undefined;
  /** The names that an error has. */
  faulty: string[];
}

const [WIDTH, HEIGHT, MARGIN] = [88, 36, 64];
const CLICK_SLOP = 6;

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

function captionOf({ lock, secret, shortcut }: Row): string {
  return [lock && `lock: ${lock}`, secret && "secret", shortcut && "shortcut"]
    .filter(Boolean)
    .join(", ");
}

function detailOf({ role = "room", min = 1, max, keys = [] }: Row): string {
  const most = max || Math.max(Number(min), 1);
  const count = min === most ? (most === 1 ? "" : ` ×${min}`) : ` ${min}–${most}`;
  return `${role}${count}${toText(keys) && " · key"}`;
}

export class Diagram {
  /** The place of each room by name. A room keeps its place while the plan is edited. */
  readonly places = new Map<string, Point>();
  private graph: Graph = { rooms: [], links: [], selection: undefined, faulty: [] };

  constructor(
    private readonly root: SVGSVGElement,
    private readonly select: (selection: Selection) => void,
    private readonly link: (from: number, to: number) => void,
  ) {}

  show(graph: Graph): void {
    this.graph = graph;
    const { rooms, links } = graph;
    if (rooms.some(({ name }) => !this.places.has(String(name)))) this.layOut();
    const places = rooms.map(({ name }) => this.placeOf(name));
    const span = (values: number[], least: number): [number, number] => {
      const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
      const size = Math.max(high - low + 2 * MARGIN, least);
      return [(low + high - size) / 2, size];
    };
    const [[x, width], [y, height]] = [
      span(
        places.map((it) => it.x),
        480,
      ),
      span(
        places.map((it) => it.y),
        300,
      ),
    ];
    this.root.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    const focus = [...this.root.children].indexOf(document.activeElement as Element);
    this.root.replaceChildren(
      ...links.map((it, at) => this.drawLink(it, at)),
      ...rooms.map((it, at) => this.drawRoom(it, at)),
    );
    (this.root.children[focus] as SVGElement | undefined)?.focus({ preventScroll: true });
  }

  private placeOf(name: unknown): Point {
    return this.places.get(String(name)) ?? { x: 0, y: 0 };
  }

  /** Finds places for the rooms that have none. */
  private layOut(): void {
    const names = this.graph.rooms.map(({ name }) => String(name));
    const edges = this.graph.links
      .map(({ from, to }): Edge => [names.indexOf(String(from)), names.indexOf(String(to))])
      .filter((ends) => !ends.includes(-1));
    const places = layOut(
      names.map((name) => this.places.get(name)),
      edges,
    );
    for (const [at, place] of places.entries()) this.places.set(names[at] ?? "", place);
  }

  private part(
    selection: Selection,
    name: string,
    classes: unknown[],
    ...children: Node[]
  ): SVGElement {
    const { list, index } = this.graph.selection ?? {};
    const isSelected = list === selection.list && index === selection.index;
    const attributes = {
      role: "button",
      tabindex: 0,
      "aria-label": name,
      "aria-pressed": `${isSelected}`,
    };
    const group = svg(
      "g",
      { ...attributes, class: classes.filter(Boolean).join(" ") },
      ...children,
    );
    group.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === " ") this.select(selection);
    });
    return group;
  }

  private drawLink(link: Row, index: number): SVGElement {
    const [from, to] = [this.placeOf(link.from), this.placeOf(link.to)];
    const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
    const middle = `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2})`;
    const turn = `rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;
    const group = this.part(
      { list: "links", index },
      `Link from ${link.from} to ${link.to}`,
      ["link", link.lock && "locked", (link.secret || link.shortcut) && "hidden-way"],
      svg("line", { ...ends, class: "reach" }),
      svg("line", ends),
      svg("path", { d: "M-3 -4 3 0-3 4", transform: `${middle} ${turn}` }),
      svg("text", { y: -8, class: "detail", transform: middle }, captionOf(link)),
    );
    group.addEventListener("click", () => this.select({ list: "links", index }));
    return group;
  }

  private drawRoom(room: Row, index: number): SVGElement {
    const name = String(room.name ?? "");
    const { x, y } = this.placeOf(room.name);
    const stroke = hueOfName(String(room.role ?? "room"));
    const group = this.part(
      { list: "rooms", index },
      `Room ${name}`,
      ["room", this.graph.faulty.includes(name) && "faulty"],
      svg("rect", {
        x: x - WIDTH / 2,
        y: y - HEIGHT / 2,
        width: WIDTH,
        height: HEIGHT,
        rx: 8,
        stroke,
      }),
      svg("text", { x, y: y - 2 }, name),
      svg("text", { x, y: y + 11, class: "detail" }, detailOf(room)),
    );
    group.addEventListener("pointerdown", (event) => this.drag(event, index, name));
    return group;
  }

  /** A drag ends on another room to link to it, or on open ground to move there. */
  private drag(start: PointerEvent, index: number, name: string): void {
    const { root } = this;
    const from = this.placeOf(name);
    const placeUnder = ({ clientX, clientY }: PointerEvent): Point =>
      new DOMPoint(clientX, clientY).matrixTransform(root.getScreenCTM()?.inverse());
    const band = svg("path", { class: "band" });
    root.append(band);
    root.setPointerCapture(start.pointerId);
    root.onpointermove = (event) => {
      const { x, y } = placeUnder(event);
      band.setAttribute("d", `M${from.x} ${from.y} ${x} ${y}`);
    };
    root.onpointerup = root.onpointercancel = (event) => {
      root.onpointermove = root.onpointerup = root.onpointercancel = null;
      const { x, y } = placeUnder(event);
      const travel = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
      const target = this.graph.rooms.findIndex((room, at) => {
        const place = this.placeOf(room.name);
        return (
          at !== index && Math.abs(place.x - x) < WIDTH / 2 && Math.abs(place.y - y) < HEIGHT / 2
        );
      });
      const isDrag = event.type === "pointerup" && travel > CLICK_SLOP;
      if (isDrag && target < 0) this.places.set(name, { x, y });
      if (isDrag && target >= 0) this.link(index, target);
      else this.select({ list: "rooms", index });
    };
  }
}
