// Plays the PixiJS example, as Vite builds it.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, preview } from "vite";
import { bakeInto, frames, launch, newPage, PHOTO, PROJECT, SCRATCH } from "./harness.js";

const root = join(SCRATCH, "game");
cpSync(join(PROJECT, "examples/pixi"), root, { recursive: true, filter: (path) => !/node_modules|public/.test(path) });
symlinkSync(join(import.meta.dirname, "node_modules"), join(root, "node_modules"));
const cuts = "--cut classic: --cut heart:--shape=heart";
bakeInto(join(root, "public/puzzles"), `--pack --pieces 12,1000 --export pixi ${cuts}`, PHOTO);
const config = { root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
await build(config);
const [server, browser] = [await preview(config), await launch()];
after(() => Promise.all([browser.close(), server.close()]));

async function openMenu() {
  const page = await newPage(browser, { viewport: { width: 640, height: 480 }, hasTouch: true });
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

async function play(page, level) {
  await page.getByRole("button", { name: level, exact: true }).first().click();
  await page.locator("#menu").waitFor({ state: "hidden" });
  await frames(page);
}

/** Each piece as it lies, with where its pivot and its upright box are on the screen, and where its place is. */
const look = (page) =>
  page.evaluate(() => {
    const { view, pieces } = window.game.puzzle;
    return pieces.map((piece) => {
      const { id, x, y, rotation, group, neighbors, home } = piece;
      const [left, top, width, height] = piece.bounds.map((length) => length * view.scale.x);
      const [at, place] = [view.toGlobal(piece), view.toGlobal(home)].map(({ x, y }) => ({ x, y }));
      const box = [at.x + left, at.y + top, at.x + left + width, at.y + top + height];
      return { id, x, y, rotation, group, neighbors, at, place, box };
    });
  });

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await frames(page);
}

async function finishes(page) {
  await page.waitForFunction(() => window.game.puzzle.finish === 1, null, { timeout: 120_000 });
  assert.equal(await page.locator("#progress").textContent(), "Solved!");
  assert.deepEqual(page.problems, []);
}

test("the example asks for the versions that it is tested with, and ships no record", () => {
  const [asked, tested] = [root, import.meta.dirname].map((at) => JSON.parse(readFileSync(join(at, "package.json"))));
  for (const [name, version] of Object.entries({ ...asked.dependencies, ...asked.devDependencies }))
    assert.equal(version, tested.devDependencies[name], name);
  assert.ok(existsSync(join(root, "dist/puzzles/index.json")) && !existsSync(join(root, "dist/puzzles/.jigsaw-bake")));
});

test("a shaped puzzle is turned, joined, saved, zoomed and solved", async () => {
  const page = await openMenu();
  await page.locator("#cut").selectOption("heart");
  await page.locator("#turning").check();
  await play(page, "12");
  assert.ok((await look(page)).some(({ rotation }) => rotation > 0));
  for (const { at, rotation } of await look(page)) {
    for (let turns = Math.round(rotation / (Math.PI / 2)); turns % 4 > 0; turns++) {
      await page.touchscreen.tap(at.x, at.y);
      await frames(page);
    }
  }

  // Two neighbours join away from their places, and then move as one.
  let pieces = await look(page);
  const [first, second] = [pieces[0], pieces[pieces[0].neighbors[0]]];
  await drag(page, first.at, { x: first.place.x + 30, y: first.place.y + 30 });
  await drag(page, second.at, { x: second.place.x + 33, y: second.place.y + 28 });
  pieces = await look(page);
  await drag(page, pieces[0].at, { x: pieces[0].at.x + 20, y: pieces[0].at.y });
  const moved = await look(page);
  assert.deepEqual(moved[0].group.toSorted(), [0, second.id].toSorted());
  assert.ok(Math.abs(moved[second.id].at.x - pieces[second.id].at.x - 20) < 0.1);

  await page.reload();
  await page.locator("#cut").selectOption("heart");
  await page.locator("#turning").check();
  assert.equal(await page.locator(".saved").textContent(), "12");
  await play(page, "12");
  for (const { id, x, y } of await look(page)) assert.ok(Math.hypot(x - moved[id].x, y - moved[id].y) < 0.01);

  const zoom = () => page.evaluate(() => window.game.puzzle.view.scale.x);
  const [before, touch] = [await zoom(), await page.context().newCDPSession(page)];
  const apart = (by) => [-by, by].map((x, id) => ({ id, x: 320 + x, y: 240 }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: apart(100) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: apart(80) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await frames(page);
  assert.ok(Math.abs((await zoom()) / before - 0.8) < 0.01);
  await page.mouse.move(320, 240);
  await page.mouse.wheel(0, -60);
  await frames(page);
  assert.ok((await zoom()) > 0.85 * before);

  for (const { id } of pieces) {
    const { at, place } = (await look(page))[id];
    if (at.x !== place.x) await drag(page, at, { x: place.x + 2, y: place.y - 1 });
  }
  await finishes(page);
  await page.getByText("Menu").click();
  await page.locator("#menu").waitFor();
  assert.equal(await page.locator(".saved").count(), 0);
});

test("a player's photo is dealt out in 1,000 pieces that do not touch, and is solved", async () => {
  const page = await openMenu();
  await page.locator("article").waitFor();
  await page.locator("#photo").setInputFiles(join(PROJECT, "README.md"));
  await page.getByText("cannot open README.md").waitFor();
  await page.locator("#photo").setInputFiles(join(PROJECT, "fixtures/small.png"));
  await page.getByRole("heading", { name: "Your photo" }).waitFor();
  assert.deepEqual(await page.locator("article").first().getByRole("button").allTextContents(), ["12", "1000"]);
  await page.setViewportSize({ width: 900, height: 600 });
  await play(page, "1000");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByText("Start over").click();
  await page.waitForFunction(() => window.game);
  await page.setViewportSize({ width: 640, height: 480 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 640);
  await frames(page);
  const pieces = await look(page);
  const touch = (a, b) =>
    [0, 1].every((axis) => Math.min(a[axis + 2], b[axis + 2]) - Math.max(a[axis], b[axis]) > 0.01);
  assert.ok(pieces.length > 950);
  for (const { id, box } of pieces) {
    assert.ok(box[0] > 0 && box[1] > 0 && box[2] < 640 && box[3] < 480);
    assert.ok(!pieces.some((other) => other.id !== id && touch(box, other.box)));
  }

  // Without a GPU, a frame after each move would take minutes.
  await page.evaluate((pieces) => {
    const send = (type, { x, y }) => {
      const event = { clientX: x, clientY: y, pointerType: "mouse", isPrimary: true, bubbles: true };
      document.querySelector("canvas").dispatchEvent(new PointerEvent(type, event));
    };
    for (const { at, place } of pieces) {
      send("pointerdown", at);
      send("pointermove", place);
      send("pointerup", place);
    }
  }, pieces);
  await finishes(page);
});
