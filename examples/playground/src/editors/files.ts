// Opening and saving config files.
import { refusalOf } from "../api/library.ts";
import { byId, download, onClick, showFailure } from "../panel/dom.ts";
import { MAX_TEXT_BYTES } from "../work/address.ts";
import type { Workbench } from "./workbench.ts";

const HEADING = /^# For evd_config_create\. Give evd_world_create the seed (\d+)\.\n/;

async function readText(file: File): Promise<string | undefined> {
  try {
    if (file.size <= MAX_TEXT_BYTES) {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      if (!text.includes("\0")) return text.replaceAll("\r\n", "\n");
    }
  } catch {
    // It is not UTF-8, or it has gone.
  }
  showFailure(`${file.name} was not opened: a config is UTF-8 text of at most 16 MiB.`);
  return undefined;
}

function onFile(id: string, use: (text: string, name: string) => void): void {
  const input = byId<HTMLInputElement>(`${id}-file`);
  onClick(id, () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    const text = file && (await readText(file));
    input.value = "";
    if (file && text !== undefined) use(text, file.name);
  });
}

export function listenForFiles(bench: Workbench): void {
  onFile("open", (text) => {
    const settings = bench.draft.withText(text.replace(HEADING, ""));
    const seed = HEADING.exec(text)?.[1];
    bench.apply(seed ? new Map(settings).set("seed", seed) : settings);
  });
  onFile("add", (text, name) => {
    const refusal = refusalOf(() => bench.apply(bench.draft.withAdded(text)));
    if (refusal) showFailure(`${name} was not added: ${refusal}`);
  });
  onClick("export-toml", () => {
    const { toml, seed } = bench.draft;
    const text = `# For evd_config_create. Give evd_world_create the seed ${seed}.\n${toml}`;
    download("everdelve.toml", new Blob([text], { type: "application/toml" }));
  });
}
