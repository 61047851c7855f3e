// Work is never lost, and never shown under the name of other work.
import assert from "node:assert/strict";
import { settled } from "../tools/browser.ts";
import { address, control, exported, link, picture, site, text, travel, visit } from "./visitor.ts";

const CONFLICT = /rooms\.min_size is 200/;

visit(
  "a conflict keeps every edit, stays put and stops the exports",
  "#preset=bsp",
  async (page) => {
    await page.fill(control("rooms.min_size"), "200");
    await page.fill(control("width"), "90");
    await page.getByText("New seed").click();
    const seed = await page.inputValue("#seed");
    assert.match(await text(page, "notice"), /earlier settings, with seed 1\./);
    assert.match(await text(page, "key-rooms.min_size-problem"), CONFLICT);
    assert.equal(await text(page, "key-width-problem"), "");
    for (const id of ["export-toml", "export-png", "level-down"])
      assert.ok(await page.isDisabled(`#${id}`), id);

    await page.reload();
    assert.match(await text(page, "notice"), /There is no map/);
    assert.equal(await text(page, "checksum"), "–");
    assert.equal((await address(page)).get("width"), "90");
    await page.locator("#notice").getByText("Show").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("5");
    using level = await exported(page);
    assert.equal(level.recipe.seed, BigInt(seed));
    assert.equal(level.bounds?.width, 90);
  },
);

visit(
  "Back and undo bring the tuning back, and so does a later visit",
  "#preset=cave",
  async (page) => {
    const plain = await picture(page);
    await page.fill(control("cave.fill"), "0,44");
    const tuned = await picture(page);
    assert.equal((await address(page)).get("cave.fill"), "0.44");
    await page.click('#presets [value="bsp"]');
    await travel(page, () => page.goBack());
    assert.ok((await picture(page)) === tuned);
    await travel(page, () => page.click("#undo"));
    assert.ok((await picture(page)) === plain);
    assert.ok(await page.isDisabled("#undo"));
    await travel(page, () => page.keyboard.press("Control+Shift+z"));
    assert.equal(await page.inputValue(control("cave.fill")), "0.44");
    await page.goto(new URL("/", page.url()).href);
    assert.ok((await picture(page)) === tuned);
  },
);

visit(
  "a value on the way to a bad one leaves no trace",
  "#preset=cave&cave.fill=0.47",
  async (page) => {
    const before = await picture(page);
    await page.locator(control("cave.fill")).press("End");
    for (let key = 0; key < 3; key++) await page.keyboard.press("Backspace");
    assert.ok((await picture(page)) !== before);
    for (const key of ["Backspace", "4", "5"]) await page.keyboard.press(key);
    assert.match(await text(page, "notice"), /cave\.fill is 45/);
    assert.ok((await picture(page)) === before);
    assert.ok(await page.isDisabled("#export-toml"));
  },
);

const OVERRIDDEN = link({
  preset: "bsp",
  overrides: '[{ first = 1, last = 2, generator = "cave", cave.fill = 0.4 }]',
  level: "1",
});

visit("the controls show and edit the level's own values", OVERRIDDEN, async (page) => {
  assert.equal(await page.inputValue(control("generator")), "cave");
  assert.equal(await page.inputValue(control("cave.fill")), "0.4");
  assert.equal(await text(page, "key-cave.fill-scope"), "Overridden for levels 1 to 2.");
  assert.equal(await page.isVisible(control("bsp.axes")), false);
  await page.fill(control("cave.fill"), "0.45");
  using level = await exported(page);
  assert.match(level.recipe.toml, /last = 2, generator = "cave", cave = \{ fill = 0\.45 \}/);
});

visit(
  "a slow config says so, and gives way to the next",
  "#preset=wfc&width=4096",
  async (page) => {
    await page.selectOption(control("wfc.order"), "entropy");
    await page.fill(control("height"), "4096");
    await page.waitForSelector("#working");
    assert.ok(await page.isDisabled("#export-toml"));
    await page.click('#presets [value="blank"]');
    assert.equal(await text(page, "area"), "80 × 50");
  },
);

visit("failures to copy and to load are put in plain words", "#preset=blank", async (page) => {
  await page.evaluate("navigator.clipboard.writeText = () => Promise.reject(new Error()), 0");
  await page.click("#copy-link");
  assert.match(await text(page, "failure"), /Copy it from the address bar/);
  await page.route("**/everdelve.wasm", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await page.getByText("The generator did not load").waitFor();
});

visit(
  "a long link is compressed, and one that is cut short says so",
  "#preset=quest",
  async (page) => {
    await page.click("#tab-rooms");
    await page.click("#new-template");
    const [checksum, hash] = [await text(page, "checksum"), `#${await address(page)}`];
    assert.ok(hash.startsWith("#z=") && hash.length < 8000, `${hash.length}`);
    await using other = await site.open(hash);
    assert.equal(await text(other, "checksum"), checksum);
    await other.goto(new URL(hash.slice(0, 1000), other.url()).href);
    await other.getByText("This link is cut short").waitFor();
    await settled(other);
  },
);
