// The preview page with odd cuts, odd input, and a folder that is baked again.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  bake,
  bakeInto,
  frames,
  launch,
  openPreview,
  PHOTO,
  PROJECT,
  ready,
  SCRATCH,
  screenshot,
  spot,
} from "./harness.js";
import { PHONE, percent, place, play } from "./player.js";

const browser = await launch();
after(() => browser.close());

const OPTIONS = "--max-size 300 --grid 3 --seed 2 --preview";
const twelve = bake("--max-size 600 --grid 4x3 --preview");
const circles = [50, 40, 28, 14].map((radius) => `<circle cx="50" cy="50" r="${radius}"/>`).join("");
writeFileSync(
  join(SCRATCH, "rings.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" fill="none" stroke="red">${circles}</svg>`,
);
const rings = bake(`--max-size 400 --cut-lines ${join(SCRATCH, "rings.svg")} --preview`);

const reload = (page) => page.reload().then(() => ready(page));
const camera = (page) => page.evaluate(() => ({ ...window.jigsaw.board.camera }));
const news = (page) => page.locator("#news").textContent();

test("each cut and photo in a folder has a game of its own, which no other tab wipes", async () => {
  const { folder } = bake(OPTIONS);
  const page = await play(browser, { folder });
  await place(page, 0);
  bakeInto(folder, `${OPTIONS} --tabs ribbon`, PHOTO);
  await reload(page);
  assert.equal(await percent(page), "0%");

  await page.getByRole("radio", { name: "Play" }).check();
  bakeInto(folder, `${OPTIONS} --tabs ribbon --enlarge 2 --aspect 1:1`, join(PROJECT, "fixtures/small.png"));
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  await other.getByRole("radio", { name: "Play" }).check();
  await place(other, 0);
  await page.bringToFront();
  await place(page, 1);
  await reload(other);
  assert.equal(await percent(other), "11%");
});

test("the images' addresses change with any image, and not with their compression", () => {
  const version = (options) =>
    /"images":"(\w+)"/.exec(readFileSync(join(bake(`${OPTIONS} ${options}`).folder, "preview.html"), "utf8"))[1];
  const all = [
    "--back red",
    "--back blue",
    "--shadow-color red",
    "--shadow-color blue",
    "--quality 50",
    "--quality 60",
  ];
  assert.equal(new Set(all.map(version)).size, all.length);
  assert.equal(version("--back red --compression fast"), version("--back red"));
});

test("a game that cannot be saved says so", async () => {
  const page = await play(browser, twelve);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await place(page, 0);
  assert.match(await news(page), /cannot be saved/);
});

for (const [name, baked] of Object.entries({
  rings,
  figures: bake("--max-size 600 --pieces 50 --figures animals --preview"),
})) {
  test(`no piece hides another when it is exploded or dealt, ${name}`, async () => {
    const page = await openPreview(browser, baked);
    await page.locator("#explode").fill("1");
    const hidden = await page.evaluate(() => {
      const { bake, game, inspect } = window.jigsaw;
      const worst = (shift) => {
        const isHidden = (id, [x, y]) =>
          bake.pieces.some(
            (other) =>
              other.id !== id &&
              bake.holds(other.id, { x: x + shift(id).x - shift(other.id).x, y: y + shift(id).y - shift(other.id).y }),
          );
        return Math.max(
          ...bake.outlines.map(([ring], id) => ring.filter((point) => isHidden(id, point)).length / ring.length),
        );
      };
      return [worst((id) => inspect.shift(id)), worst((id) => game.groupOf[id])];
    });
    assert.ok(hidden[0] < 0.03 && hidden[1] === 0, `${hidden}`);
  });
}

test("a drawn cut is named as one, and the broom feels a ring's rim", async () => {
  const page = await play(browser, rings, {}, "Sweep");
  assert.equal(await page.locator("#facts").textContent(), "4 pieces · cut lines · 400 × 400 px");
  const moved = await page.evaluate(() => {
    const { bake, game } = window.jigsaw;
    const id = bake.radii.indexOf(Math.max(...bake.radii));
    const group = Object.assign(game.groupOf[id], { x: 1, y: 1 });
    game.table = { x: -1e4, y: -1e4, width: 2e4, height: 2e4 };
    game.sweep({ x: -10, y: 201 }, 40, 8);
    return group.x - 1;
  });
  assert.ok(moved > 5, `${moved}`);
});

test("a piece can lie right at the table's edge, the arrows stop it there, and the broom stops growing", async () => {
  const page = await play(browser, twelve);
  await page.keyboard.press("n");
  for (let step = 0; step < 40; step++) await page.keyboard.press("Shift+ArrowLeft");
  const fromEdge = () =>
    page.evaluate(() => {
      const { game, play, bake } = window.jigsaw;
      window.held ??= play.grip.group;
      return Math.min(...bake.outlines[window.held.members[0]][0].map(([x]) => x)) + window.held.x - game.table.x;
    });
  assert.ok(Math.abs(await fromEdge()) < 0.01);
  await page.keyboard.press("Enter");
  assert.ok(Math.abs(await fromEdge()) < 0.01);
  const radius = () => page.evaluate(() => window.jigsaw.play.broomRadius());
  await page.keyboard.press("0");
  const fitted = await radius();
  for (let step = 0; step < 10; step++) await page.keyboard.press("-");
  assert.ok((await radius()) < 1.1 * fitted);
});

test("a right-click neither taps nor drags, and the arrows work after any click", async () => {
  const page = await openPreview(browser, twelve);
  const before = await camera(page);
  await page.mouse.move(640, 400);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(700, 440);
  assert.deepEqual(await camera(page), before);
  await page.mouse.up({ button: "right" });
  await page.mouse.click(640, 400, { button: "right" });
  assert.equal(await page.evaluate(() => window.jigsaw.inspect.isPinned), false);
  for (const control of ["#fit", "#explode", "[value=light]"]) {
    await page.locator(control).click();
    await frames(page);
    const { x } = await camera(page);
    await page.keyboard.press("ArrowRight");
    assert.ok((await camera(page)).x > x, control);
  }
});

test("a pinch is no tap, and a new pixel density or a turned phone keeps the pieces' size", async () => {
  const page = await openPreview(browser, twelve, PHONE);
  const device = await page.context().newCDPSession(page);
  const fingers = [
    { x: 150, y: 300, id: 0 },
    { x: 220, y: 320, id: 1 },
  ];
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal(await page.evaluate(() => window.jigsaw.inspect.isPinned), false);

  await page.getByRole("radio", { name: "Play" }).check();
  const { zoom } = await camera(page);
  await page.setViewportSize({ width: 667, height: 375 });
  await frames(page);
  const dealtAgain = (await camera(page)).zoom;
  assert.ok(dealtAgain > 0.75 * zoom, `${dealtAgain} after ${zoom}`);
  await place(page, 0);
  await page.setViewportSize(PHONE.viewport);
  await frames(page);
  assert.equal((await camera(page)).zoom, dealtAgain);

  await device.send("Emulation.setDeviceMetricsOverride", { ...PHONE.viewport, deviceScaleFactor: 3, mobile: true });
  await page.keyboard.press("+");
  await frames(page);
  assert.equal(await page.evaluate(() => window.jigsaw.board.table.width), 3 * 375);
});

test("the card tells of a wrong id, keeps clear of its piece, marks it at any zoom, and closes", async () => {
  const page = await openPreview(browser, twelve, { viewport: { width: 700, height: 600 } });
  await page.getByLabel("Piece", { exact: true }).pressSequentially("12");
  assert.match(await news(page), /no piece 12\. The ids run from 0 to 11/);
  assert.ok(await page.locator("#card").isHidden());

  for (let step = 0; step < 6; step++) await page.locator("#zoom-in").click();
  await page.getByLabel("Piece", { exact: true }).fill("0");
  await page.evaluate(() => Object.assign(window.jigsaw.board.camera, { x: 20, y: 20 }) && window.jigsaw.board.wake());
  await frames(page);
  const isMarked = () => window.jigsaw.board.marks.getContext("2d").getImageData(0, 0, 700, 400).data.some(Boolean);
  assert.ok((await camera(page)).zoom >= 4 && (await page.evaluate(isMarked)));

  await page.locator("#fit").click();
  await frames(page);
  const [{ x, y }, card] = [await spot(page, 0, null), await page.locator("#card").boundingBox()];
  assert.ok(x < card.x || x > card.x + card.width || y < card.y || y > card.y + card.height);
  await page.getByRole("button", { name: "Close" }).click();
  assert.ok(await page.locator("#card").isHidden());
});

test("the help has each mode's own keys and touch, and loose pieces have walls", async () => {
  const page = await openPreview(browser, twelve);
  const help = async () => {
    await page.getByRole("button", { name: "Keys" }).click();
    const text = await page.locator("#keys").innerText();
    await page.keyboard.press("Escape");
    return ["Put the piece down", "Close the card", "Pinch"].map((words) => text.includes(words));
  };
  assert.deepEqual(await help(), [false, true, true]);
  await page.getByRole("radio", { name: "Play" }).check();
  assert.deepEqual(await help(), [true, false, true]);
  const foot = await page.evaluate(() => {
    const { board, game, bake } = window.jigsaw;
    const box = game.pieceBox(9);
    const { x, y } = board.camera.toStage({
      x: game.center(9).x,
      y: box.y + box.height + 0.025 * bake.manifest.cell_size,
    });
    return { x: Math.floor(x) + board.stage.offsetLeft, y: Math.floor(y) + board.stage.offsetTop };
  });
  const { data, width } = await screenshot(page);
  const [red, , blue] = data.subarray(4 * (width * foot.y + foot.x));
  assert.ok(red > 130 && red > blue + 10, `${red} and ${blue}`);
});
