// The built site in real Chromium, for the tests and the benchmark.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { build, context } from "esbuild";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { SITE } from "./paths.ts";

export interface Site extends AsyncDisposable {
  /** A new tab, once it shows the map of `hash`. */
  open(hash: string, options?: BrowserContextOptions): Promise<Page>;
}

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
  if (!found) throw new Error("Put chromium on the PATH, or set CHROMIUM to a Chrome or Chromium.");
  return found;
}

export async function serveSite(): Promise<Site> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu"],
  });
  const server = await context({});
  const { port } = await server.serve({ servedir: SITE, host: "127.0.0.1", port: 0 });
  return {
    async open(hash, options) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
      await page.goto(`http://127.0.0.1:${port}/${hash}`);
      await settled(page);
      return page;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([browser.close(), server.dispose()]);
    },
  };
}

/** Waits until the map, the address and the figures have caught up. */
export async function settled(page: Page): Promise<void> {
  await page.waitForSelector(
    'main[aria-busy="false"]:has(#map[aria-busy="false"]) ~ #figures[aria-busy="false"]',
  );
}

/** Runs a module in a page, whose exports then stand in the global `globalName`. */
export async function inject(page: Page, file: string, globalName: string): Promise<void> {
  const options = { bundle: true, target: "es2022", write: false } as const;
  const { outputFiles } = await build({ entryPoints: [file], globalName, ...options });
  await page.evaluate(
    `${outputFiles[0]?.text}; globalThis.${globalName} = ${globalName}; undefined`,
  );
}
