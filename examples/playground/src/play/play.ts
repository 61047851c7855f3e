// Play on the map: the keys and taps that move the player, and what is shown of it.
import { Level, type MapObject, ObjectKind } from "../api/level.ts";
import type { Point } from "../geometry.ts";
import type { MapView } from "../map/view.ts";
import { byId } from "../panel/dom.ts";
import { Errand } from "../workers/errand.ts";
import { Game, STEPS } from "./game.ts";

const SCALE = 22;
const STEP_MS = 30;

export class Play {
  private game: Game | undefined;
  private readonly builder: Errand<"build">;
  private timer: number | undefined;
  private isOnStairs = false;

  /** `showLevel` puts a level on the map, when the player comes to it or changes it. */
  constructor(
    private readonly view: MapView,
    module: WebAssembly.Module,
    private readonly showLevel: (level: Level) => void,
  ) {
    this.builder = new Errand(module, "build");
    view.canvas.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!this.game || !step || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      const { x, y } = this.game.position;
      this.walk([{ x: x + step.x, y: y + step.y }]);
    });
  }

  get isOn(): boolean {
    return this.game !== undefined;
  }

  /** Play changes the level. */
  start(level: Level): void {
    if (!level.start) {
      byId("hint").textContent = "This level has nowhere to stand";
      return;
    }
    const game = new Game(level, level.start);
    const { view } = this;
    this.game = game;
    view.cover = (context, markers) => {
      game.visit.fog.draw(context, view.camera);
      markers.drawPlayer(game.position);
    };
    byId("play").textContent = "Stop";
    view.canvas.focus({ preventScroll: true });
    this.report(game, "Walk with the arrows, or tap a tile", SCALE);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.builder.cancel();
    this.game = this.view.cover = undefined;
    this.isOnStairs = false;
    byId("play").textContent = "Play";
  }

  walkTo(goal: Point): void {
    this.walk(this.game?.route(goal) ?? []);
  }

  private walk([tile, ...rest]: Point[]): void {
    clearTimeout(this.timer);
    const { game } = this;
    if (!game || !tile || this.isOnStairs) return;
    const { news, isEdited, stairs } = game.step(tile);
    if (isEdited) this.showLevel(game.level);
    this.report(game, news);
    if (rest.length) this.timer = window.setTimeout(() => this.walk(rest), STEP_MS);
    else if (stairs) this.take(game, stairs);
  }

  private take(game: Game, stairs: MapObject): void {
    const { library, world, recipe: here, index, levelCount } = game.level;
    const recipe = { ...here, index: index + (stairs.kind === ObjectKind.exit ? 1 : -1) };
    if (recipe.index < 0 || recipe.index >= levelCount) {
      this.report(game, recipe.index < 0 ? "This is the way in" : "You have reached the last exit");
      return;
    }
    this.isOnStairs = true;
    this.report(game, "Taking the stairs…");
    this.builder.run(
      { recipe, near: stairs, from: { image: library.image(), world } },
      ({ result, refusal }) => {
        this.isOnStairs = false;
        const next = result && library.restore(result.image);
        const arrival = next && new Level(next, here, world).destination(stairs.id);
        if (next && arrival) {
          game.arrive(new Level(next, recipe, world), arrival);
          this.showLevel(game.level);
        }
        this.report(
          game,
          arrival ? `You come to level ${arrival.level}` : (refusal ?? "These stairs lead nowhere"),
        );
      },
    );
  }

  private report(
    { position, visit }: Game,
    news?: string,
    scale = this.view.camera.pose.scale,
  ): void {
    const keys = visit.keys.length ? `Keys: ${visit.keys.join(", ")}` : "";
    byId("hint").textContent = [news, keys].filter(Boolean).join(" · ") || "No keys";
    this.view.camera.jump({ x: position.x + 0.5, y: position.y + 0.5, scale });
    this.view.redraw();
  }
}
