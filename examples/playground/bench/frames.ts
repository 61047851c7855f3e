// Times the page's script, from inside it.

/** The milliseconds of each frame: its pointer events, and then its drawing. */
export const times: number[] = [];

let [began, inEvents] = [0, 0];
addEventListener(
  "pointermove",
  () => {
    began = performance.now();
  },
  { capture: true },
);
addEventListener("pointermove", () => {
  inEvents += performance.now() - began;
});

const request = requestAnimationFrame;
globalThis.requestAnimationFrame = (draw: FrameRequestCallback): number =>
  request((now) => {
    const start = performance.now();
    draw(now);
    times.push(performance.now() - start + inEvents);
    inEvents = 0;
  });
