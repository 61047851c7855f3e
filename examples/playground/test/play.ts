// Play, by the keyboard, along paths that a second copy of the level gives.
import assert from "node:assert/strict";
import { Level, ObjectKind } from "../src/api/level.ts";
import type { Point } from "../src/geometry.ts";
import { library, link, onMap, picture, pose, text, visit } from "./visitor.ts";

const toml = `generator = "plan"
rooms.max_size = 7
spawns = []
[[plans]]
name = "vault"
rooms = [{ name = "gate", role = "start" }, { name = "den", keys = ["gold"] }, { name = "down", role = "exit" }]
links = [{ from = "gate", to = "den" }, { from = "gate", to = "down", lock = "gold" }]
`;

visit(
  "the player takes a key, opens its door and goes down and up",
  link({ toml }),
  async (page) => {
    using level = new Level(library, { toml, seed: 1n, index: 0 });
    const bounds = level.bounds ?? assert.fail();
    const find = (kind: number): Point =>
      level.objects(bounds).find((it) => it.kind === kind) ?? assert.fail();
    const [lock = assert.fail()] = level.locks(bounds);
    const [key, exit] = [find(ObjectKind.key), find(ObjectKind.exit)];
    level.openLock(lock.id);
    const isDoor = ({ x, y }: Point): boolean =>
      x >= lock.x && x < lock.x + lock.width && y >= lock.y && y < lock.y + lock.height;
    let here = level.start ?? assert.fail();
    const press = ({ x, y }: Point): Promise<void> =>
      page.keyboard.press(
        x === here.x ? (y < here.y ? "w" : "s") : x < here.x ? "ArrowLeft" : "ArrowRight",
      );
    /** It ends at a door, with one push on it. */
    const walk = async (goal: Point, isOpen = false): Promise<void> => {
      for (const tile of level.path(here, goal).points.slice(1)) {
        await press(tile);
        if (isDoor(tile) && !isOpen) return;
        here = tile;
      }
    };

    const whole = await picture(page);
    await page.click("#play");
    await walk(exit);
    assert.equal(await text(page, "hint"), "It needs the gold key");
    assert.deepEqual((await pose(page)).slice(0, 2), [here.x + 0.5, here.y + 0.5]);
    await walk(key);
    assert.equal(await text(page, "hint"), "You take the gold key · Keys: gold");
    await walk(exit);
    assert.match(await text(page, "hint"), /^The door opens/);
    await walk(exit, true);
    await page.getByText("You come to level 1").waitFor();
    assert.equal(await text(page, "level"), "Level 1");

    using below = new Level(library, { toml, seed: 1n, index: 1 });
    here = below.start ?? assert.fail();
    const beyond = below
      .objects(below.bounds ?? assert.fail())
      .find(({ kind }) => kind === ObjectKind.key);
    const [, next = assert.fail()] = below.path(here, beyond ?? assert.fail()).points;
    await press(next);
    const [, , scale = 0] = await pose(page);
    await page.mouse.click(
      ...(await onMap(page, (here.x - next.x) * scale, (here.y - next.y) * scale)),
    );
    await page.getByText("You come to level 0 · Keys: gold").waitFor();
    await page.click("#play");
    assert.ok((await picture(page)) === whole, "play leaves no trace");
  },
);

const SECRET = toml
  .replace('to = "den" }', 'to = "den", secret = true }')
  .replace(', lock = "gold"', "")
  .replace(', keys = ["gold"]', "");

visit(
  "a secret door looks like wall to the player",
  link({ toml: SECRET, show: "locks" }),
  async (page) => {
    using level = new Level(library, { toml: SECRET, seed: 1n, index: 0 });
    const [door = assert.fail()] = level.locks(level.bounds ?? assert.fail());
    const beside = door.side % 2 ? { x: door.x, y: door.y - 1 } : { x: door.x - 1, y: door.y };
    const colourOf = async (tile: Point): Promise<string> => {
      const [x = 0, y = 0, scale = 0] = await pose(page);
      const offset = { x: (tile.x + 0.5 - x) * scale, y: (tile.y + 0.5 - y) * scale };
      return page.$eval(
        "#map",
        (map: HTMLCanvasElement, { x, y }) =>
          `${map.getContext("2d")?.getImageData(map.width / 2 + x, map.height / 2 + y, 1, 1).data}`,
        offset,
      );
    };
    assert.match(await text(page, "legend"), /secret_door/);
    await page.click("#play");
    const wall = await colourOf(beside);
    assert.notEqual(wall, await colourOf({ x: -1, y: -1 }), "the wall is in sight");
    assert.equal(await colourOf(door), wall);
    assert.doesNotMatch(await text(page, "legend"), /secret_door/);
    await page.click("#play");
    assert.match(await text(page, "legend"), /secret_door/);
  },
);
