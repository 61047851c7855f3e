// Times an edit from inside the page: from its event to the frame that has drawn its level.

function frame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => resolve()));
}

export async function timeEdit(selector: string, value: string): Promise<number> {
  const input = document.querySelector(selector) as HTMLInputElement;
  const stage = document.getElementById("stage") as HTMLElement;
  const built = new Promise((resolve) => {
    const watcher = new MutationObserver(() => stage.ariaBusy === "false" && resolve(watcher));
    watcher.observe(stage, { attributeFilter: ["aria-busy"] });
  });
  const start = performance.now();
  input.value = value;
  input.dispatchEvent(new Event("input"));
  ((await built) as MutationObserver).disconnect();
  await frame();
  return performance.now() - start;
}
