// What the page's tests share. All of them run in one process, with one browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { Level } from "../src/api/level.ts";
import { Library } from "../src/api/library.ts";
import { serveSite, settled } from "../tools/browser.ts";
import { MODULE } from "../tools/paths.ts";

export const library = new Library(new WebAssembly.Module(readFileSync(MODULE)));
export const site = await serveSite();
after(() => site[Symbol.asyncDispose]());

/** A test that begins at a link, and fails on any error in the page. */
export function visit(
  name: string,
  hash: string,
  body: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
): void {
  test(name, async () => {
    await using page = await site.open(hash, options);
    page.setDefaultTimeout(15_000);
    await body(page);
    assert.deepEqual(await page.pageErrors(), []);
  });
}

export async function text(page: Page, id: string): Promise<string> {
  await settled(page);
  return (await page.textContent(`[id="${id}"]`)) ?? "";
}

export async function address(page: Page): Promise<URLSearchParams> {
  await settled(page);
  return new URLSearchParams(new URL(await page.evaluate("location.href")).hash.slice(1));
}

export async function pose(page: Page): Promise<number[]> {
  return (await address(page)).get("view")?.split(",").map(Number) ?? [];
}

export async function picture(page: Page): Promise<string> {
  await settled(page);
  return page.$eval("#map", (map: HTMLCanvasElement) => map.toDataURL());
}

export async function save(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText(button).click(),
  ]);
  return readFileSync(await download.path());
}

/** Where on the page a point lies, given from the middle of the map. */
export async function onMap(page: Page, dx = 0, dy = 0): Promise<[x: number, y: number]> {
  const { x, y, width, height } = (await page.locator("#map").boundingBox()) ?? assert.fail();
  return [x + width / 2 + dx, y + height / 2 + dy];
}

export const control = (key: string): string => `[id="key-${key}"]`;

export function link(settings: Record<string, string>): string {
  return `#${new URLSearchParams(settings)}`;
}

/** Exports the config, checks that it gives the map's checksum, and makes its level here. */
export async function exported(page: Page): Promise<Level> {
  const checksum = Number.parseInt(await text(page, "checksum"), 16);
  const toml = (await save(page, "Export TOML")).toString();
  const seed = BigInt(/seed (\d+)/.exec(toml)?.[1] ?? assert.fail());
  const index = Number((await text(page, "level")).split(" ")[1]);
  const level = new Level(library, { toml, seed, index });
  assert.equal(level.checksum(level.bounds ?? assert.fail()), checksum);
  return level;
}

/** Goes back or forward in history by `action`, and waits for the page to follow. */
export async function travel(page: Page, action: () => Promise<unknown>): Promise<void> {
  await settled(page);
  const step = await page.evaluate("history.state.step");
  await action();
  await page.waitForFunction((before) => history.state.step !== before, step);
  await settled(page);
}
