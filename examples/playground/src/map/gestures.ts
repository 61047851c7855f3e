// Mouse, touch and keyboard on the map.
import { type Point, tileAt } from "../geometry.ts";
import type { MapView } from "./view.ts";

/** A press that travels no farther than this many pixels is a click. */
const CLICK_SLOP = 6;
/** A drag that has rested for this long does not glide on. */
const REST_MS = 60;
export const ZOOM_STEP = 1.6;

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: 0.5, y: 0 },
  ArrowRight: { x: -0.5, y: 0 },
  ArrowUp: { x: 0, y: 0.5 },
  ArrowDown: { x: 0, y: -0.5 },
};

function gap(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** `pick` gets each tile that is clicked, or nothing for Escape. */
export function listenForGestures(view: MapView, pick: (tile?: Point) => void): void {
  const { canvas, camera } = view;
  const pointers = new Map<number, Point>();
  let travel = 0;
  let last = { time: 0, velocity: { x: 0, y: 0 } };
  const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
  const pickAt = (point: Point): void => pick(tileAt(camera.toMap(point)));
  const showCrosshair = (isShown: boolean): void => {
    if (view.hasCrosshair !== isShown) view.redraw();
    view.hasCrosshair = isShown;
  };
  canvas.addEventListener("focus", () => showCrosshair(canvas.matches(":focus-visible")));
  canvas.addEventListener("blur", () => showCrosshair(false));

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travel = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, placeOf(event));
    last = { time: event.timeStamp, velocity: { x: 0, y: 0 } };
    camera.stop();
    showCrosshair(false);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    travel += gap(from, to);
    if (travel <= CLICK_SLOP) return;
    if (other) {
      const factor = Math.max(gap(to, other), 1) / Math.max(gap(from, other), 1);
      camera.drag(between(from, other), between(to, other), factor);
    } else {
      const ms = Math.max(event.timeStamp - last.time, 8);
      const velocity = between(last.velocity, { x: (to.x - from.x) / ms, y: (to.y - from.y) / ms });
      last = { time: event.timeStamp, velocity };
      camera.drag(from, to);
    }
    view.redraw();
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    if (travel <= CLICK_SLOP) pickAt(placeOf(event));
    else if (event.timeStamp - last.time < REST_MS) camera.glide(last.velocity);
    view.redraw();
  });

  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as small wheel steps with the control key.
      const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.0025;
      camera.easeZoom(Math.exp(-event.deltaY * rate), placeOf(event));
      view.redraw();
    },
    { passive: false },
  );

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) {
      const { x, y } = tileAt(camera.pose);
      camera.jump({
        ...camera.pose,
        x: x + 0.5 - Math.sign(arrow.x),
        y: y + 0.5 - Math.sign(arrow.y),
      });
    } else if (arrow) camera.glide(arrow);
    else if (event.key === "+" || event.key === "=") camera.easeZoom(ZOOM_STEP);
    else if (event.key === "-") camera.easeZoom(1 / ZOOM_STEP);
    else if (event.key === "Home") camera.jump();
    else if (event.key === "Enter") pickAt(camera.middle());
    else if (event.key === "Escape") pick();
    else return;
    showCrosshair(true);
    event.preventDefault();
    view.redraw();
  });
}
