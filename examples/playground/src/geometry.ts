export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function grow({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function square({ x, y }: Point, side: number): Rect {
  return { x, y, width: side, height: side };
}

/** The column and row of each cell that `area` touches, in a grid of squares of `side`. */
export function* cellsOver(area: Rect, side: number): Generator<Point> {
  for (let y = Math.floor(area.y / side); y * side < area.y + area.height; y++) {
    for (let x = Math.floor(area.x / side); x * side < area.x + area.width; x++) yield { x, y };
  }
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function tileAt({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The whole tiles at the middle of an area, at most `side` of them each way. */
export function cropped(area: Rect, side: number): Rect {
  const width = Math.min(Math.ceil(area.width), side);
  const height = Math.min(Math.ceil(area.height), side);
  const { x, y } = middleOf(area);
  return { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height };
}
