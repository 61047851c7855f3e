// Where the rooms of a plan stand in its diagram.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Point } from "../geometry.ts";

export type Edge = [from: number, to: number];

const [LINK_LENGTH, ROOM_RADIUS] = [135, 66];
/** Forces often leave links crossed, so a small plan gets several tries. */
const [TRIES, MAX_TRIED_ROOMS] = [10, 30];

function settle(fixed: (Point | undefined)[], edges: Edge[], turn: number): Point[] {
  const nodes = fixed.map((place, at) => {
    const angle = at * (0.7 + turn);
    return { fx: place?.x, fy: place?.y, x: 200 * Math.cos(angle), y: 200 * Math.sin(angle) };
  });
  const links = edges.map(([source, target]) => ({ source, target }));
  forceSimulation(nodes)
    .force("links", forceLink(links).distance(LINK_LENGTH).strength(1))
    .force("spread", forceManyBody().strength(-900))
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.14))
    .stop()
    .tick(100)
    .force("apart", forceCollide(ROOM_RADIUS))
    .tick(50);
  return nodes.map(({ x, y }) => ({ x, y }));
}

function crossings(places: Point[], edges: Edge[]): number {
  const lines = edges.map((ends) => ends.map((at) => places[at]) as [Point, Point]);
  const side = ([a, b]: [Point, Point], { x, y }: Point): number =>
    (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const splits = (line: [Point, Point], [a, b]: [Point, Point]): boolean =>
    side(line, a) * side(line, b) < 0;
  return lines.flatMap((one) => lines.filter((other) => splits(one, other) && splits(other, one)))
    .length;
}

/** A place for each room. Those that have one keep it. */
export function layOut(fixed: (Point | undefined)[], edges: Edge[]): Point[] {
  let best = settle(fixed, edges, 0);
  for (
    let turn = 1;
    turn < TRIES && fixed.length <= MAX_TRIED_ROOMS && crossings(best, edges);
    turn++
  ) {
    const next = settle(fixed, edges, turn);
    if (crossings(next, edges) < crossings(best, edges)) best = next;
  }
  return best;
}
