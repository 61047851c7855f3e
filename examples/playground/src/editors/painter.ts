// The room painter: the templates, one at a time, with a brush for each kind.
import type { Level } from "../api/level.ts";
import type { Point } from "../geometry.ts";
import { byId, element, onClick, setOptions } from "../panel/dom.ts";
import { swatch } from "../panel/legend.ts";
import type { Row } from "../work/toml.ts";
import { type Cell, type EditRow, formFor } from "./cells.ts";
import { Easel, lookOf } from "./easel.ts";
import {
  type Brush,
  BUILT_IN_BRUSHES,
  charge,
  type Grid,
  pictureOf,
  plainRoom,
} from "./picture.ts";
import { type Editor, freshName, type Workbench } from "./workbench.ts";

const FIRST_OWN_TILE = 16;
const PLACEABLE_OBJECTS = ["item", "monster"];
const FIRST_OWN_OBJECT = 16;
/** A new room outweighs the others, so that it shows at once. */
const NEW_WEIGHT = 100;

function brushesOf(level: Level | undefined): Brush[] {
  const tiles = level?.tileKinds().filter(({ kind }) => kind >= FIRST_OWN_TILE) ?? [];
  const objects =
    level
      ?.objectKinds()
      .filter(({ kind, name }) => kind >= FIRST_OWN_OBJECT || PLACEABLE_OBJECTS.includes(name)) ??
    [];
  return [
    ...BUILT_IN_BRUSHES,
    ...tiles.map(({ name }) => ({ name, entry: { tile: name } })),
    ...objects.map(({ name }) => ({ name, entry: { object: name } })),
  ];
}

export class Painter implements Editor {
  private readonly menu = byId<HTMLSelectElement>("template");
  private readonly easel: Easel;
  private readonly form: Cell;
  /** Undefined until one is chosen. */
  private index: number | undefined;
  private brush = BUILT_IN_BRUSHES[0] as Brush;
  private brushNames = "";
  private strokes = 0;

  /** `highlight` gets the name of the template that is open. */
  constructor(
    private readonly bench: Workbench,
    private readonly highlight: (template: string) => void,
  ) {
    this.easel = new Easel(
      byId("easel"),
      (...args) => this.dab(...args),
      () => this.show(),
    );
    const edit: EditRow = (change, key) =>
      this.store(change(this.template), `template ${this.index} ${key}`);
    this.form = formFor(bench.draft.parameter("templates")?.fields ?? [], edit);
    byId("template-form").append(this.form.node);
    this.menu.addEventListener("input", () => {
      this.index = this.menu.selectedIndex;
      this.show();
    });
    onClick("new-template", () => this.add());
    onClick("remove-template", () =>
      bench.edit("templates", this.templates.toSpliced(this.index ?? 0, 1)),
    );
  }

  show(): void {
    const { templates, bench } = this;
    const names = templates.map(({ name }) => String(name ?? ""));
    const placed = this.rooms().map(({ template }) => template);
    if (bench.level)
      this.index ??= Math.max(
        names.findIndex((name) => placed.includes(name)),
        0,
      );
    if (this.index) this.index = Math.max(Math.min(this.index, names.length - 1), 0);
    setOptions(this.menu, names, this.index ?? 0);
    byId("template-body").hidden =
      byId("remove-template").hidden =
      this.menu.hidden =
        !names.length;
    const name = names[this.index ?? 0];
    const count = placed.filter((it) => it === name).length;
    byId("template-use").textContent = this.describeUse(name, count);
    this.highlight(name ?? "");
    this.easel.show(this.template, bench.level);
    this.form.show(this.template);
    this.showBrushes();
  }

  private get templates(): Row[] {
    return this.bench.draft.rows("templates");
  }

  private get template(): Row {
    return this.templates[this.index ?? 0] ?? {};
  }

  private rooms(): { role: string; template: string }[] {
    const { level } = this.bench;
    return level?.bounds ? level.rooms(level.bounds).map(({ id }) => level.roomInfo(id)) : [];
  }

  private describeUse(name: string | undefined, count: number): string {
    if (name === undefined) return "This config has no drawn rooms yet.";
    if (this.bench.problems.size) return "";
    if (!this.bench.level?.bounds)
      return "On an endless level, it replaces some rooms if its role is room, or stands where a row of landmarks names it.";
    return count
      ? `${count} on this level, outlined on the map.`
      : "None on this level. Try another seed, role or weight.";
  }

  private showBrushes(): void {
    const { level } = this.bench;
    const brushes = brushesOf(level);
    const names = JSON.stringify([brushes, level?.tileKinds()]);
    if (names === this.brushNames) return;
    this.brushNames = names;
    if (!names.includes(JSON.stringify(this.brush))) this.brush = brushes[0] as Brush;
    const labels = brushes.map((brush) => {
      const { ground, glyph } = lookOf(brush.character ?? ".", brush.entry ?? {}, level);
      const checked = JSON.stringify(brush) === JSON.stringify(this.brush);
      const input = element("input", { type: "radio", name: "brush", checked });
      input.addEventListener("input", () => {
        this.brush = brush;
      });
      return element("label", {}, input, swatch(glyph?.colour ?? ground, glyph?.shape), brush.name);
    });
    byId("brushes").replaceChildren(...labels);
  }

  private dab(grid: Grid, { x, y }: Point, isFirst: boolean): void {
    if (isFirst) this.strokes++;
    const [character, template] = charge(this.template, this.brush);
    const row = grid[y];
    if (!row || row[x] === character) return;
    row[x] = character;
    this.store({ ...template, picture: pictureOf(grid) }, `stroke ${this.strokes}`);
  }

  private store(template: Row, subject: string): void {
    this.bench.edit("templates", this.templates.with(this.index ?? 0, template), subject);
  }

  /** Adds a room of the role that this level has most of, or else of a new role. */
  private add(): void {
    const { templates, bench } = this;
    const roles = this.rooms()
      .map(({ role }) => role)
      .filter((role) => role !== "start" && role !== "exit");
    const count = (role: string): number => roles.filter((it) => it === role).length;
    const [commonest] = [...new Set(roles)].sort((a, b) => count(b) - count(a));
    const name = freshName(
      "my_room",
      templates.map((it) => it.name),
    );
    const picture = plainRoom(Number(bench.draft.value("corridors.width")) || 1);
    this.index = templates.length;
    const { draft, level } = bench;
    // A cave has no ordinary room to replace, so a row of `roles` must ask for this one.
    const needsRole =
      !commonest &&
      level?.bounds &&
      draft.parameter("roles")?.generators.includes(String(draft.value("generator")));
    const role = commonest ?? (needsRole ? name : "room");
    const settings = draft.with("templates", [
      ...templates,
      { name, roles: [role], weight: NEW_WEIGHT, picture },
    ]);
    bench.apply(
      needsRole
        ? draft.with("roles", [...draft.rows("roles"), { name, min: 1 }], settings)
        : settings,
    );
  }
}
