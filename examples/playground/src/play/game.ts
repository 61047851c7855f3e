// The rules of play. The library says what is walkable and what is seen, and holds what has changed.
import { type Level, type Lock, LockKind, type MapObject, ObjectKind } from "../api/level.ts";
import { type Point, square } from "../geometry.ts";
import { isStairs } from "../map/atlas.ts";
import { Fog } from "./fog.ts";

/** In the order of EVD_NORTH and so on. */
const SIDES = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
] as const;
export const STEPS: Record<string, Point> = {
  ArrowUp: SIDES[0],
  ArrowRight: SIDES[1],
  ArrowDown: SIDES[2],
  ArrowLeft: SIDES[3],
  w: SIDES[0],
  d: SIDES[1],
  s: SIDES[2],
  a: SIDES[3],
};
const SIGHT = 12;

/** What came of a step. */
export interface Turn {
  news?: string;
  /** The level looks different now. */
  isEdited?: boolean;
  stairs?: MapObject;
}

/** What the player has of one level. */
interface Visit {
  fog: Fog;
  keys: string[];
}

export class Game {
  private readonly visits = new Map<number, Visit>();

  constructor(
    public level: Level,
    public position: Point,
  ) {
    this.look();
  }

  get visit(): Visit {
    const visit = this.visits.get(this.level.index) ?? { fog: new Fog(), keys: [] };
    this.visits.set(this.level.index, visit);
    return visit;
  }

  arrive(level: Level, position: Point): void {
    this.level = level;
    this.position = position;
    this.look();
  }

  /** The tiles to step on towards `goal`. The last may be a door to open. */
  route(goal: Point): Point[] {
    if (!this.visit.fog.hasSeen(goal)) return [];
    const pathTo = (end: Point): Point[] => this.level.path(this.position, end).points;
    if (this.isWalkable(goal)) return pathTo(goal).slice(1);
    const paths = SIDES.map(({ x, y }) => pathTo({ x: goal.x + x, y: goal.y + y }));
    const [shortest] = paths.filter(({ length }) => length).sort((a, b) => a.length - b.length);
    return shortest ? [...shortest.slice(1), goal] : [];
  }

  /** Steps onto a tile next to the player, or opens the door there. */
  step(tile: Point): Turn {
    const { level } = this;
    if (!this.isWalkable(tile)) {
      const lock = level.locks(square(tile, 1)).find(({ isOpen }) => !isOpen);
      return lock ? this.open(lock, tile) : {};
    }
    this.arrive(level, tile);
    const turn: Turn = {};
    for (const object of level.objects(square(tile, 1))) {
      const key = level.keyName(object.id);
      if (isStairs(object)) turn.stairs = object;
      if (!key && object.kind !== ObjectKind.item) continue;
      level.removeObject(object.id);
      if (key) this.visit.keys.push(key);
      turn.news = key ? `You take the ${key} key` : "You take an item";
      turn.isEdited = true;
    }
    return turn;
  }

  private isWalkable(tile: Point): boolean {
    const [kind] = this.level.tiles(square(tile, 1));
    return this.level.tileKinds().some((it) => it.kind === kind && it.walkable);
  }

  private open({ id, kind, name, side }: Lock, tile: Point): Turn {
    const { keys } = this.visit;
    const outward = SIDES[side] ?? SIDES[0];
    const isOutside =
      tile.x + outward.x === this.position.x && tile.y + outward.y === this.position.y;
    if (kind === LockKind.shortcut && !isOutside) return { news: "It opens from the other side" };
    if (name && !keys.includes(name)) return { news: `It needs the ${name} key` };
    if (kind === LockKind.consumedKey) keys.splice(keys.indexOf(name), 1);
    this.level.openLock(id);
    this.look();
    return {
      news: kind === LockKind.secret ? "You find a secret door" : "The door opens",
      isEdited: true,
    };
  }

  private look(): void {
    this.visit.fog.see(this.position, SIGHT, this.level.fieldOfView(this.position, SIGHT));
  }
}
