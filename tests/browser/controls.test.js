// The preview page's controls, under slips, small screens and slow loading.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { bake, frames, launch, openPreview, PROJECT, ready, SCRATCH, screenshot, spot } from "./harness.js";
import { drag, PHONE, place, play } from "./player.js";

const browser = await launch();
after(() => browser.close());

const twelve = bake("--max-size 600 --grid 4x3 --preview --layers back");
const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };

const isOnStage = async (page, point) => {
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  return point.x > x && point.x < x + width && point.y > y && point.y < y + height;
};
async function assertAllInView(page) {
  for (const { id } of twelve.manifest.pieces) assert.ok(await isOnStage(page, await spot(page, id)), `piece ${id}`);
}

test("no sweeping, however far zoomed out, takes a piece off the table", async () => {
  const page = await play(browser, twelve, {}, "Sweep");
  for (let step = 0; step < 8; step++) await page.locator("#zoom-out").click();
  await page.mouse.move(645, 405);
  await page.evaluate(() => {
    for (let second = 0; second < 100; second++) window.jigsaw.play.step(0.1);
  });
  await page.getByRole("button", { name: /^Fit/ }).click();
  assert.ok(await page.evaluate(() => window.jigsaw.board.camera.zoom > 0.5));
  await assertAllInView(page);
});

test("a group stays in view when turning is switched off", async () => {
  const page = await play(browser, twelve);
  await page.getByLabel("Turn pieces").check();
  await page.evaluate(() => {
    const { game } = window.jigsaw;
    const row = { members: [0, 1, 2, 3], x: 1e4, y: 0, turn: 2 };
    game.restore({ groups: [row, ...game.groups.filter(({ members }) => members[0] > 3)] });
  });
  await page.getByLabel("Turn pieces").uncheck();
  await assertAllInView(page);
});

test("a loose piece never lies under a placed one", async () => {
  const page = await play(browser, twelve);
  await drag(page, await spot(page, 7), await spot(page, 0, null));
  await place(page, 0);
  const home = await spot(page, 0, null);
  await drag(page, home, await spot(page, 7, null));
  assert.ok(await page.evaluate(() => window.jigsaw.game.isHome(window.jigsaw.game.groupOf[7])));
});

test("N comes to each piece once, not in the solution's order, and still works after the help", async () => {
  const page = await play(browser, twelve);
  const taken = [];
  for (const _ of twelve.manifest.pieces) {
    await page.keyboard.press("n");
    taken.push(await page.evaluate(() => window.jigsaw.play.grip.group.members[0]));
  }
  assert.equal(new Set(taken).size, 12);
  assert.ok(taken.filter((id, at) => id === taken[at - 1] + 1).length < 4, `${taken}`);

  await page.getByRole("button", { name: "Keys" }).click();
  await frames(page);
  await page.keyboard.press("Escape");
  await frames(page);
  const before = await page.evaluate(() => window.jigsaw.board.camera.x + (window.jigsaw.play.grip?.group.x ?? 0));
  await page.keyboard.press("ArrowRight");
  assert.ok(
    (await page.evaluate(() => window.jigsaw.board.camera.x + (window.jigsaw.play.grip?.group.x ?? 0))) > before,
  );
});

test("a tap that slips is still a tap", async () => {
  const page = await openPreview(browser, twelve);
  await drag(page, { x: 640, y: 400 }, { x: 641, y: 400 });
  const zoom = () => page.evaluate(() => window.jigsaw.board.camera.zoom);
  const solved = await zoom();
  await page.locator("#explode").fill("1");
  assert.ok((await zoom()) < 0.8 * solved, "the slider refits");

  await page.getByRole("radio", { name: "Play" }).check();
  await page.getByLabel("Turn pieces").check();
  const turn = () => page.evaluate(() => window.jigsaw.game.groupOf[5].turn);
  const [before, { x, y }] = [await turn(), await spot(page, 5)];
  await drag(page, { x, y }, { x: x + 6, y });
  assert.equal(await turn(), (before + 1) % 4);
});

test("the controls agree with the picture after Back", async () => {
  const page = await openPreview(browser, twelve);
  await page.locator("#explode").fill("0.5");
  await page.locator("#layer").selectOption("back");
  await page.getByRole("radio", { name: "Light" }).check();
  await page.goto("about:blank");
  await page.goBack();
  await ready(page);
  const [controls, shown] = await page.evaluate(() => [
    ["#explode", "#layer", "#background :checked"].map((control) => document.querySelector(control).value),
    [`${window.jigsaw.inspect.explode}`, window.jigsaw.inspect.layer, document.body.dataset.background],
  ]);
  assert.deepEqual(controls, shown);
});

test("controls that are used while the sprites load take effect", async () => {
  const page = await openPreview(browser, twelve);
  let release;
  const held = new Promise((done) => {
    release = done;
  });
  await page.route("**/pieces/*", (route) => held.then(() => route.continue()));
  await page.reload({ waitUntil: "commit" });
  await page.getByText("Loading…").waitFor();
  await page.locator("#explode").fill("1");
  await page.getByRole("radio", { name: "Play" }).check();
  release();
  await ready(page);
  const state = () => [window.jigsaw.inspect.explode, window.jigsaw.board.scene === window.jigsaw.play];
  assert.deepEqual(await page.evaluate(state), [1, true]);
});

test("the back of an off-centre silhouette is in view", async () => {
  const picture = new PNG({ width: 900, height: 200 });
  for (let y = 20; y < 180; y++) picture.data.fill(255, 4 * (900 * y + 20), 4 * (900 * y + 180));
  writeFileSync(join(SCRATCH, "corner.png"), PNG.sync.write(picture));
  const page = await openPreview(browser, bake("--pieces 1 --preview --layers back", join(SCRATCH, "corner.png")));
  await page.locator("#layer").selectOption("back");
  await page.waitForFunction(() => window.jigsaw.inspect.layer === "back");
  const { data, width } = await screenshot(page);
  assert.ok(data[4 * (400 * width + 640)] > 100, "the middle of the stage is cardboard");
});

test("a piece is reached by its id, and the zoomed view keeps to it under the slider", async () => {
  const page = await openPreview(browser, twelve);
  for (let step = 0; step < 3; step++) await page.locator("#zoom-in").click();
  await page.getByLabel("Piece", { exact: true }).pressSequentially("11");
  await page.locator("#explode").fill("1");
  assert.equal(await page.locator("#piece-id").textContent(), "Piece 11");
  const middle = await page.evaluate(() => {
    const { bake, board, inspect } = window.jigsaw;
    const { x, y } = inspect.shift(11);
    return bake.holds(11, { x: board.camera.x - x, y: board.camera.y - y });
  });
  assert.ok(middle);
});

test("a click keeps the card, whose text can then be selected, however long", async () => {
  const page = await openPreview(browser, bake("--pieces 6 --preview", join(PROJECT, "fixtures/island.png")));
  await page.keyboard.press("n");
  await page.mouse.move(640, 400);
  await page.locator("#piece-uv").click({ clickCount: 3 });
  assert.equal(await page.locator("#piece-id").textContent(), "Piece 0");
  assert.equal((await page.evaluate(() => `${getSelection()}`)).trim(), await page.locator("#piece-uv").textContent());
  const isWhole = await page.locator("#piece-neighbors").evaluate((list) => {
    list.textContent = "1000, ".repeat(60);
    return list.scrollHeight <= list.clientHeight;
  });
  assert.ok(isWhole);
});

test("on a phone held sideways, the card is clear of its piece and the footer fits", async () => {
  const page = await openPreview(browser, twelve, SIDEWAYS);
  for (const { id } of twelve.manifest.pieces) {
    const { x, y } = await spot(page, id, null);
    await page.touchscreen.tap(x, y);
    assert.equal(await page.locator("#piece-id").textContent(), `Piece ${id}`);
    const card = await page.locator("#card").boundingBox();
    assert.ok(x < card.x - 20 || x > card.x + card.width + 20, `piece ${id}`);
    await page.keyboard.press("Escape");
  }
  for (const name of ["Play", "Inspect"]) {
    await page.getByRole("radio", { name }).check();
    assert.ok(await page.locator("footer").evaluate((footer) => footer.scrollWidth <= 667), name);
  }
});
