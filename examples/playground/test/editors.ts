// The tables, the text, the painter, the plan editor, files and the sheet of seeds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { Level } from "../src/api/level.ts";
import { settled } from "../tools/browser.ts";
import { PROJECT } from "../tools/paths.ts";
import { address, control, exported, library, save, text, travel, visit } from "./visitor.ts";

function roomsOf(level: Level): { role: string; template: string; plan: string }[] {
  return level.rooms(level.bounds ?? assert.fail()).map(({ id }) => level.roomInfo(id));
}

async function giveFile(page: Page, id: string, content: string | Buffer): Promise<void> {
  const file = { name: "game.toml", mimeType: "text/plain", buffer: Buffer.from(content) };
  const step = await page.evaluate("history.state.step");
  await page.setInputFiles(`#${id}-file`, file);
  await page.waitForFunction(
    (before) => history.state.step !== before || document.querySelector("#failure button"),
    step,
  );
}

const TEXT = `# Wet caves
preset = "cave"

[cave]
fill = 0.45 # open

[[tiles]]
kind = 16
name = "water"
walkable = true
`;

visit("the text, the tables and the controls follow each other", "#preset=bsp", async (page) => {
  await page.click("#tab-text");
  await page.fill(".cm-content", TEXT.replace("0.45", "45"));
  assert.match(await text(page, "notice"), /line 5/);
  assert.equal(await page.textContent(".cm-line:has(.cm-lintRange-error)"), "fill = 45 # open");
  await page.fill(".cm-content", TEXT);
  await page.click("#tab-lists");
  await page.selectOption("#list", "tiles");
  assert.equal(await page.getByLabel("name of row 1").inputValue(), "water");
  await page.getByLabel("cost of row 1").fill("3");
  await page.selectOption("#list", "deposits");
  await page.getByText("Add row").click();
  await page.getByLabel("from of row 1").fill("floor");
  await page.getByLabel("to of row 1").pressSequentially("water");
  await page.click("#tab-tune");
  await page.fill(control("cave.fill"), "0.47");
  await page.fill(control("cave.iterations"), "4");
  using level = await exported(page);
  assert.ok(level.tiles(level.bounds ?? assert.fail()).includes(16));
  for (const part of ["# Wet caves", "fill = 0.47 # open\niterations = 4", "cost = 3"]) {
    assert.ok(level.recipe.toml.includes(part), level.recipe.toml);
  }
  await page.click("#tab-text");
  assert.match((await page.textContent(".cm-content")) ?? "", /cost = 3/);
});

for (const preset of ["quest", "realm"]) {
  visit(`${preset} is the same with every key written out`, `#preset=${preset}`, async (page) => {
    await page.click("#tab-text");
    const checksum = await text(page, "checksum");
    await page.click("#spell-out");
    assert.equal(await text(page, "notice"), "");
    assert.equal(await text(page, "checksum"), checksum);
    assert.match((await page.textContent(".cm-content")) ?? "", /levels = 10/);
  });
}

visit("a painted room stands in the level", "#preset=quest", async (page) => {
  await page.click("#tab-rooms");
  await page.click("#new-template");
  assert.match(await text(page, "template-use"), /^\d+ on this level/);
  // The room has 10 tiles a side, and the easel two more all round.
  const { x, y, width } = (await page.locator("#easel").boundingBox()) ?? assert.fail();
  const at = (column: number, row: number): [number, number] => [
    x + ((column + 2.5) * width) / 14,
    y + ((row + 2.5) * width) / 14,
  ];
  await page.locator("#brushes").getByLabel("water").check();
  await page.mouse.move(...at(2, 2));
  await page.mouse.down();
  await page.mouse.move(...at(5, 2));
  await page.mouse.up();
  await page.locator("#brushes").getByLabel("chest").check();
  await page.mouse.click(...at(2, 3));
  using level = await exported(page);
  assert.match(level.recipe.toml.slice(-300), /#\.wwww\.\.\.#\n#\.c\.{6}#/);
  const room = level
    .rooms(level.bounds ?? assert.fail())
    .find(({ id }) => level.roomInfo(id).template === "my_room");
  assert.ok(level.objects(room ?? assert.fail()).some(({ kind }) => kind === 201));
  for (let stroke = 0; stroke < 2; stroke++) await travel(page, () => page.click("#undo"));
  assert.doesNotMatch(await page.inputValue("#template-form [name=picture]"), /[wc]/);
});

visit("a new room stands in a level that had no rooms", "#preset=cave", async (page) => {
  await page.click("#tab-rooms");
  await page.click("#new-template");
  using level = await exported(page);
  assert.ok(roomsOf(level).some(({ template }) => template === "my_room"));
});

visit(
  "a new room stands in an endless level, as the painter says",
  "#preset=endless",
  async (page) => {
    await page.click("#tab-rooms");
    await page.click("#new-template");
    assert.match(await text(page, "template-use"), /replaces some rooms/);
    const toml = (await save(page, "Export TOML")).toString();
    using level = new Level(library, { toml, seed: 1n, index: 0 });
    const rooms = level.rooms({ x: 0, y: 0, width: 256, height: 256 });
    assert.ok(rooms.some(({ id }) => level.roomInfo(id).template === "my_room"));
  },
);

visit("a plan is drawn, locked, and lit where it is wrong", "#preset=bsp", async (page) => {
  const part = (name: string) => page.getByLabel(name, { exact: true });
  await page.click("#tab-plans");
  await page.click("#new-plan");
  await page.click("#new-room");
  await page.locator("#part-form [name=name]").fill("vault");
  await page.locator("#part-form [name=name]").fill("hall");
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue("#part-form [name=name]"), "vault");
  await part("Link from gate to vault").press("Enter");
  await page.click("#remove-part");
  assert.match(await text(page, "notice"), /disconnected/);
  assert.match((await part("Room vault").getAttribute("class")) ?? "", /faulty/);
  assert.doesNotMatch((await part("Room hall").getAttribute("class")) ?? "", /faulty/);
  await part("Room hall").dragTo(part("Room vault"));
  await page.check("#part-form [name=secret]");
  await part("Link from hall to down").press("Enter");
  await page.fill("#part-form [name=lock]", "gold");
  using level = await exported(page);
  assert.deepEqual(
    roomsOf(level).map(({ plan }) => plan),
    Array(4).fill("my_plan"),
  );
  const locks = level.locks(level.bounds ?? assert.fail());
  assert.deepEqual(locks.map(({ name }) => name).sort(), ["", "gold"]);
});

visit("files open, add and come back as they were", "#preset=blank", async (page) => {
  const keep = readFileSync(join(PROJECT, "assets/configs/keep.toml"), "utf8");
  await giveFile(page, "open", `\ufeff${keep.replaceAll("\n", "\r\n")}`);
  using opened = await exported(page);
  assert.ok(opened.recipe.toml.endsWith(keep));

  await giveFile(page, "open", opened.recipe.toml.replace("seed 1.", "seed 7."));
  await giveFile(
    page,
    "add",
    "[[templates]]\nname = 'hut'\nweight = 999\npicture = '''\n#####\n#...#\n#...#\n#####\n'''\n",
  );
  using added = await exported(page);
  assert.equal(added.recipe.seed, 7n);
  assert.ok(roomsOf(added).some(({ template }) => template === "hut"));
  assert.equal(
    added.recipe.toml.split("[[templates]]").length,
    keep.split("[[templates]]").length + 1,
  );

  await giveFile(page, "open", Buffer.from(keep, "utf16le"));
  assert.match(await text(page, "failure"), /UTF-8/);
});

visit("a text that appends keeps its meaning through an edit", "#preset=blank", async (page) => {
  await giveFile(
    page,
    "open",
    'append = true\npreset = "bsp"\nspawns = [{ name = "rat", kind = 20, max = 3 }]',
  );
  await page.click("#tab-lists");
  await page.selectOption("#list", "spawns");
  await page.getByLabel("Remove row 1").click();
  using level = await exported(page);
  const kinds = level.objects(level.bounds ?? assert.fail()).map(({ kind }) => kind);
  assert.deepEqual(
    [3, 4].map((kind) => kinds.includes(kind)),
    [false, true],
  );
});

visit("the sheet's median is that of evd stats", "#preset=quest", async (page) => {
  await page.click("#tab-seeds");
  await page.waitForSelector('#sheet[aria-busy="false"]');
  const lengths = Array.from({ length: 24 }, (_, at) => {
    using level = new Level(library, { toml: 'preset = "quest"', seed: BigInt(at + 1), index: 0 });
    return level.report(level.bounds ?? assert.fail()).longestPath;
  }).sort((a, b) => a - b);
  // Of the middle two, the tool takes the lower.
  assert.notEqual(lengths[11], lengths[12]);
  const cells = page.locator("#stats tr", { hasText: "Longest path" }).locator("td");
  assert.equal(Number(await cells.nth(1).textContent()), lengths[11]);
});

visit("the sheet has the figures of its seeds, and opens them", "#preset=bsp", async (page) => {
  await page.click("#tab-seeds");
  await page.waitForSelector('#sheet[aria-busy="false"]');
  assert.equal(await page.locator("#sheet canvas").count(), 24);
  const counts = Array.from({ length: 24 }, (_, at) => {
    using level = new Level(library, { toml: 'preset = "bsp"', seed: BigInt(at + 1), index: 0 });
    return roomsOf(level).length;
  });
  const ends = page.locator("#stats tr", { hasText: "Rooms" }).getByRole("button");
  assert.deepEqual((await ends.allTextContents()).map(Number), [
    Math.min(...counts),
    Math.max(...counts),
  ]);
  await page.click('#sheet [value="17"]');
  await settled(page);
  assert.equal((await address(page)).get("seed"), "17");
  assert.equal(await text(page, "rooms"), String(counts[16]));
});
