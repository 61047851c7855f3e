// The plan editor: a diagram of one plan, and the fields of what is selected in it.
import { byId, onClick, setOptions } from "../panel/dom.ts";
import { namesIn } from "../work/draft.ts";
import type { Row } from "../work/toml.ts";
import { rowsOf } from "../work/values.ts";
import { type Cell, formFor } from "./cells.ts";
import { Diagram, type Selection } from "./diagram.ts";
import { type Editor, freshName, type Workbench } from "./workbench.ts";

const STARTER: Row = {
  rooms: [{ name: "gate", role: "start" }, { name: "hall" }, { name: "down", role: "exit" }],
  links: [
    { from: "gate", to: "hall" },
    { from: "hall", to: "down" },
  ],
};
/** A new plan outweighs the others, so that it shows at once. */
const NEW_WEIGHT = 1000;

export class Plans implements Editor {
  private readonly menu = byId<HTMLSelectElement>("plan");
  private readonly diagram: Diagram;
  private readonly forms: Record<Selection["list"] | "plan", Cell>;
  /** Undefined until one is chosen. */
  private index: number | undefined;
  private selection: Selection | undefined;

  constructor(private readonly bench: Workbench) {
    const select = (selection: Selection): void => {
      // A field that is being typed in would keep its text.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      this.selection = selection;
      this.show();
    };
    const root = document.querySelector("#diagram") as SVGSVGElement;
    this.diagram = new Diagram(root, select, (from, to) => this.link(from, to));
    const fields = bench.draft.parameter("plans")?.fields ?? [];
    const formOf = (list: Selection["list"]): Cell =>
      formFor(fields.find(({ key }) => key === list)?.fields ?? [], (change, key) =>
        this.editSelected(change, key),
      );
    const own = formFor(
      fields.filter(({ type }) => type !== "list"),
      (change, key) => this.store(change(this.plan), `plan ${this.index} ${key}`),
    );
    this.forms = { rooms: formOf("rooms"), links: formOf("links"), plan: own };
    byId("part-form").append(this.forms.rooms.node, this.forms.links.node);
    // A name that is empty or taken is not stored, so the field must not go on showing it.
    this.forms.rooms.node.addEventListener("focusout", () => {
      const room = this.selection?.list === "rooms" && this.rows("rooms")[this.selection.index];
      if (room) this.forms.rooms.show(room);
    });
    byId("plan-form").append(own.node);
    this.menu.addEventListener("input", () => {
      this.choose(this.menu.selectedIndex);
      this.show();
    });
    onClick("new-plan", () => this.add());
    onClick("remove-plan", () => bench.edit("plans", this.plans.toSpliced(this.index ?? 0, 1)));
    onClick("new-room", () => this.addRoom());
    onClick("remove-part", () => this.removeSelected());
  }

  show(): void {
    const { plans, bench } = this;
    const names = plans.map(({ name }) => String(name ?? ""));
    const { level } = bench;
    const [room] = level?.bounds ? level.rooms(level.bounds) : [];
    const onMap = room && level?.roomInfo(room.id).plan;
    const faulty = namesIn(bench.problems.get("plans") ?? "");
    if (level || faulty.length) this.index ??= Math.max(names.indexOf(faulty[0] ?? onMap ?? ""), 0);
    if (this.index && this.index >= names.length) this.choose(0);
    setOptions(this.menu, names, this.index ?? 0);
    byId("plan-body").hidden = byId("remove-plan").hidden = this.menu.hidden = !names.length;
    const name = names[this.index ?? 0];
    const elsewhere = onMap ? `This level drew the plan ${onMap}.` : "This level draws no plan.";
    byId("plan-use").textContent = onMap === name || !name ? "" : elsewhere;

    const part = this.selection && this.rows(this.selection.list)[this.selection.index];
    if (!part) this.selection = undefined;
    const { selection, forms } = this;
    const [rooms, links] = [this.rows("rooms"), this.rows("links")];
    this.diagram.show({
      rooms,
      links,
      selection,
      faulty: faulty[0] === name ? faulty.slice(1) : [],
    });
    for (const list of ["rooms", "links"] as const)
      forms[list].node.hidden = selection?.list !== list;
    if (selection && part) forms[selection.list].show(part);
    byId("remove-part").hidden = !selection;
    forms.plan.show(this.plan);
  }

  private get plans(): Row[] {
    return this.bench.draft.rows("plans");
  }

  private get plan(): Row {
    return this.plans[this.index ?? 0] ?? {};
  }

  private rows(list: Selection["list"]): Row[] {
    return rowsOf(this.plan[list]);
  }

  private choose(index: number): void {
    this.index = index;
    this.selection = undefined;
    this.diagram.places.clear();
  }

  private store(plan: Row, subject?: string): void {
    this.bench.edit("plans", this.plans.with(this.index ?? 0, plan), subject);
  }

  private add(): void {
    const {
      plans,
      bench: { draft },
    } = this;
    const name = freshName(
      "my_plan",
      plans.map((it) => it.name),
    );
    this.choose(plans.length);
    const settings = draft.with("plans", [...plans, { name, weight: NEW_WEIGHT, ...STARTER }]);
    // Landmarks put plans in an endless level. Otherwise only one generator draws them.
    const isDrawn = draft.value("generator") === "plan" || draft.rows("landmarks").length > 0;
    this.bench.apply(isDrawn ? settings : draft.with("generator", "plan", settings));
  }

  /** The new room is linked to the selected one, or else to the first. */
  private addRoom(): void {
    const [rooms, links] = [this.rows("rooms"), this.rows("links")];
    const name = freshName(
      "room",
      rooms.map((it) => it.name),
    );
    const from = rooms[this.selection?.list === "rooms" ? this.selection.index : 0]?.name;
    this.selection = { list: "rooms", index: rooms.length };
    this.store({
      ...this.plan,
      rooms: [...rooms, { name }],
      links: from ? [...links, { from, to: name }] : links,
    });
  }

  private link(...ends: [from: number, to: number]): void {
    const [from = "", to = ""] = ends.map((at) => this.rows("rooms")[at]?.name);
    const links = this.rows("links");
    const known = links.findIndex((it) =>
      [from, to].every((end) => it.from === end || it.to === end),
    );
    this.selection = { list: "links", index: known < 0 ? links.length : known };
    if (known < 0) this.store({ ...this.plan, links: [...links, { from, to }] });
    else this.show();
  }

  private editSelected(change: (row: Row) => Row, key: string): void {
    if (!this.selection) return;
    const { list, index } = this.selection;
    const before = this.rows(list)[index] ?? {};
    const after = change(before);
    const plan = { ...this.plan, [list]: this.rows(list).with(index, after) };
    if (list === "rooms" && key === "name") {
      // A name that is typed through another room's would take that room's links along.
      if (!after.name || this.rows("rooms").some(({ name }) => name === after.name)) return;
      const renamed = (end: Row[string] = ""): Row[string] =>
        end === before.name ? (after.name ?? "") : end;
      plan.links = this.rows("links").map((it) => ({
        ...it,
        from: renamed(it.from),
        to: renamed(it.to),
      }));
      const place = this.diagram.places.get(String(before.name));
      if (place) this.diagram.places.set(String(after.name), place);
    }
    this.store(plan, `plan ${this.index} ${list} ${index} ${key}`);
  }

  private removeSelected(): void {
    if (!this.selection) return;
    const { list, index } = this.selection;
    const plan = { ...this.plan, [list]: this.rows(list).toSpliced(index, 1) };
    if (list === "rooms") {
      const name = this.rows("rooms")[index]?.name;
      plan.links = this.rows("links").filter(({ from, to }) => from !== name && to !== name);
    }
    this.selection = undefined;
    this.store(plan);
  }
}
