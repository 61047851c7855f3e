// Joins the work, its editors, the map and the address.
import { Level, type Recipe } from "./api/level.ts";
import type { Library } from "./api/library.ts";
import { listenForFiles } from "./editors/files.ts";
import { Painter } from "./editors/painter.ts";
import { Plans } from "./editors/plans.ts";
import { Seeds } from "./editors/seeds.ts";
import { Tables } from "./editors/tables.ts";
import { Tabs } from "./editors/tabs.ts";
import { TextView } from "./editors/text.ts";
import type { Workbench } from "./editors/workbench.ts";
import { tileAt } from "./geometry.ts";
import type { Pose } from "./map/camera.ts";
import { Controls } from "./panel/controls.ts";
import { byId, onClick, showFailure } from "./panel/dom.ts";
import { listLandmarks } from "./panel/landmarks.ts";
import { showProblems } from "./panel/notice.ts";
import { listPresets, markPreset } from "./panel/presets.ts";
import { Stage } from "./stage.ts";
import { readLink, writeLink } from "./work/address.ts";
import { DEFAULT_SEED, Draft, type Settings, SOURCE } from "./work/draft.ts";
import { Journal } from "./work/journal.ts";
import type { Value } from "./work/toml.ts";
import { Errand } from "./workers/errand.ts";

function enable(id: string, isEnabled: boolean): void {
  byId<HTMLButtonElement>(id).disabled = !isEnabled;
}

/** Ends any typing, so that the field shows its value again. */
function leaveField(): void {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.matches("[type=text], textarea")) field.blur();
}

export class Playground implements Workbench {
  draft: Draft;
  problems = new Map<string, string>();
  private readonly stage: Stage;
  private readonly journal: Journal;
  private readonly builder: Errand<"build">;
  private readonly tabs;
  /**
   * The level that was asked for. It may be past the last level, as it is halfway through typing
   * a larger number of levels.
   */
  private index = 0;
  private isBuilding = false;
  /** Where the camera goes once the next level is there. Without a pose, it goes home. */
  private destination: { pose?: Pose } | undefined;
  /** The map from before a value was begun. If the value ends up bad, the map goes back to this. */
  private beforeTyping: Level | undefined;

  constructor(private readonly library: Library) {
    const { module } = library;
    this.draft = new Draft(library, new Map());
    this.builder = new Errand(module, "build");
    this.journal = new Journal(
      () => this.link(),
      (hash) => this.follow(hash),
    );
    this.stage = new Stage(
      module,
      () => this.journal.write(),
      (level) => {
        this.index = level.index;
        this.stage.show(level);
        this.showState();
      },
    );
    const editors = {
      tune: () => new Controls(this, (key) => this.reveal(key)),
      lists: () => new Tables(this),
      text: () => new TextView(this),
      rooms: () => new Painter(this, (template) => this.stage.highlight(template)),
      plans: () => new Plans(this),
      seeds: () => new Seeds(this, module),
    };
    type Editors = { [Name in keyof typeof editors]: ReturnType<(typeof editors)[Name]> };
    this.tabs = new Tabs<Editors>(editors, "tune", () => this.stage.highlight(""));
    listPresets(library, (preset) => this.choose(preset));
    listenForFiles(this);
    this.listenToButtons();
  }

  get level(): Level | undefined {
    return this.stage.level;
  }

  /** Shows the work of a link. */
  follow(hash: string): void {
    const { settings, level, layers, pose, ends } = readLink(hash);
    leaveField();
    this.index = level;
    this.stage.ends = ends;
    this.stage.layers = layers;
    this.destination = { pose };
    this.beforeTyping = undefined;
    this.rebuild(settings);
  }

  edit(key: string, value?: Value, subject?: string): void {
    this.apply(this.draft.with(key, value), subject);
  }

  apply(settings: Settings, subject?: string): void {
    if (this.journal.begin(subject)) {
      const isOneValue = subject === "seed" || this.draft.parameter(subject ?? "");
      this.beforeTyping = isOneValue && !this.stage.play.isOn ? this.level : undefined;
    }
    this.rebuild(settings);
    this.journal.writeSoon();
  }

  private listenToButtons(): void {
    const { journal, stage } = this;
    onClick("level-up", () => this.step(-1));
    onClick("level-down", () => this.step(1));
    onClick("undo", () => journal.go(-1));
    onClick("redo", () => journal.go(1));
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      journal.go(key === "y" || event.shiftKey ? 1 : -1);
    });
    onClick("play", () => {
      if (stage.play.isOn || !this.level) {
        this.rebuild();
        return;
      }
      stage.ends = [];
      stage.play.start(this.level);
      if (stage.play.isOn) stage.show(this.level);
    });
    onClick("copy-link", async () => {
      journal.write();
      try {
        await navigator.clipboard.writeText(location.href);
      } catch {
        showFailure("The browser would not copy the link. Copy it from the address bar.");
        return;
      }
      byId("copy-link").textContent = "Copied";
      setTimeout(() => byId("copy-link").replaceChildren("Copy link"), 1500);
    });
  }

  /** Starts afresh from a preset, with the same seed. */
  private choose(preset: string): void {
    const seed = this.draft.settings.get("seed") ?? DEFAULT_SEED;
    this.journal.begin();
    this.index = 0;
    this.stage.ends = [];
    this.destination = {};
    this.rebuild(new Map(Object.entries({ seed, preset })));
    this.journal.writeSoon();
  }

  private step(levels: number): void {
    const last = (this.level?.levelCount ?? 1) - 1;
    this.index = Math.max(Math.min(this.index, last) + levels, 0);
    this.stage.ends = [];
    this.rebuild();
  }

  /** Brings into view the place where a key is edited. */
  private reveal(key: string): void {
    const type = this.draft.parameter(key)?.type;
    if (key === "plans") this.tabs.open("plans");
    else if (type === "list") this.tabs.open("lists").open(key);
    else if (key === SOURCE || key === "") this.tabs.open("text");
    else this.tabs.open("tune").focus(key);
  }

  private rebuild(settings?: Settings): void {
    if (settings) {
      this.draft[Symbol.dispose]();
      this.draft = new Draft(this.library, settings);
    }
    if (this.stage.play.isOn) {
      this.stage.play.stop();
      this.destination ??= {};
    }
    const { draft, index } = this;
    this.problems = new Map(draft.problems);
    this.isBuilding = this.problems.size === 0;
    if (!this.isBuilding) {
      this.builder.cancel();
      this.refuse();
      return;
    }
    const recipe: Recipe = { toml: draft.toml, seed: draft.seed, index };
    const pose = this.pose();
    this.builder.run({ recipe, near: pose && tileAt(pose) }, ({ result, refusal = "" }) => {
      this.isBuilding = false;
      if (result) this.accept(new Level(this.library.restore(result.image), recipe, result.world));
      else {
        this.problems.set(draft.blame(refusal), refusal);
        this.refuse();
      }
    });
    this.showState();
  }

  private accept(level: Level): void {
    this.stage.show(level);
    if (this.destination) this.stage.view.camera.jump(this.destination.pose);
    this.destination = undefined;
    listLandmarks(level, this.draft.rows("landmarks"));
    this.showState();
  }

  /** Other work than the map's, such as a link's, gets no map at all. */
  private refuse(): void {
    this.stage.show(this.destination ? undefined : (this.beforeTyping ?? this.level));
    this.showState();
  }

  private showState(): void {
    const { level, problems, journal, isBuilding } = this;
    const isGood = problems.size === 0;
    const main = byId("stage");
    main.ariaBusy = String(isBuilding);
    main.classList.toggle("stale", !isGood);
    for (const id of ["export-toml", "export-png", "play"]) enable(id, isGood && !isBuilding);
    enable("level-up", isGood && level !== undefined && level.index > 0);
    enable("level-down", isGood && level !== undefined && level.index < level.levelCount - 1);
    enable("undo", journal.canUndo);
    enable("redo", journal.canRedo);
    // Controls cannot show a text that cannot be read.
    const isUnread = problems.has(SOURCE);
    for (const part of document.querySelectorAll<HTMLElement>(".needs-config"))
      part.inert = isUnread;
    markPreset(isUnread ? "" : String(this.draft.value("preset")));
    showProblems(problems, level, (key) => this.reveal(key));
    this.tabs.show();
  }

  private pose(): Pose | undefined {
    const { camera } = this.stage.view;
    if (this.destination) return this.destination.pose;
    return camera.isHome ? undefined : camera.pose;
  }

  private link(): string {
    const { layers, ends } = this.stage;
    const isCurrent = !this.isBuilding && this.problems.size === 0;
    const level = isCurrent && this.level ? this.level.index : this.index;
    // A link with no settings at all would open the stored work.
    const settings = this.draft.settings.size
      ? this.draft.settings
      : new Map([["seed", DEFAULT_SEED]]);
    return writeLink({ settings, level, layers, pose: this.pose(), ends });
  }
}
