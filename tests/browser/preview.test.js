// preview.html from a file:// address, under real pointers and keys.

import assert from "node:assert/strict";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  bake,
  differences,
  frames,
  launch,
  openPreview,
  PHOTO,
  PROJECT,
  quantile,
  ready,
  SCRATCH,
  screenshot,
  spot,
} from "./harness.js";
import { drag, near, PHONE, percent, play } from "./player.js";

const browser = await launch();
after(() => browser.close());

const small = bake("--max-size 600 --grid 3x2 --preview --layers normal,shadow,sdf,mask,back");

const groups = (page) =>
  page.evaluate(() => window.jigsaw.game.groups.map(({ members }) => members.toSorted().join("")).sort());
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

test("only true neighbours snap, they move as one, and they survive a reload", async () => {
  const page = await play(browser, small);
  const home = await spot(page, 0, null);
  await drag(page, await spot(page, 0), { x: home.x + 60, y: home.y + 60 });
  await drag(page, await spot(page, 5), await spot(page, 1, 0));
  assert.equal((await groups(page)).length, 6);
  await drag(page, await spot(page, 1), near(await spot(page, 1, 0)));
  assert.deepEqual(await groups(page), ["01", "2", "3", "4", "5"]);

  const before = [await spot(page, 0), await spot(page, 1)];
  await drag(page, before[0], { x: before[0].x, y: before[0].y + 50 });
  assert.ok(apart(await spot(page, 1), { x: before[1].x, y: before[1].y + 50 }) < 0.5);

  const saved = await page.evaluate(() => window.jigsaw.game.groups);
  await page.reload();
  await ready(page);
  assert.deepEqual(await page.evaluate(() => window.jigsaw.game.groups), saved);
  assert.equal(await percent(page), "16%");
  assert.deepEqual(page.problems, []);
});

for (const [options, photo] of [
  ["--max-size 600 --grid 3x2"],
  ["--max-size 600 --pieces 7 --lattice hex --no-pieces"],
  ["--max-size 600 --pieces 7 --lattice cairo --format webp"],
  ["--max-size 600 --pieces 7 --lattice voronoi"],
  ["--pieces 6", join(PROJECT, "fixtures/island.png")],
]) {
  test(`the mouse solves ${options}, and the picture shines`, async () => {
    const baked = bake(`${options} --preview`, photo);
    const page = await play(browser, baked);
    await page.evaluate(() => {
      const watch = () => {
        window.hasShone ||= window.jigsaw.play.shine > 0;
        requestAnimationFrame(watch);
      };
      watch();
    });
    for (let round = 0; round < 3; round++) {
      for (const { id } of baked.manifest.pieces) {
        // A silhouette's piece need not hold its own centre.
        const grip = await page.evaluate((id) => {
          const { board, game } = window.jigsaw;
          const [center, group] = [game.center(id), game.groupOf[id]];
          const tries = Array.from({ length: 400 }, (_, n) => ({ x: n * 0.2 * Math.cos(n), y: n * 0.2 * Math.sin(n) }));
          const found =
            !game.isHome(group) && tries.find(({ x, y }) => game.pick({ x: center.x + x, y: center.y + y }) === group);
          return found && { x: found.x * board.camera.zoom, y: found.y * board.camera.zoom };
        }, id);
        const held = ({ x, y }) => ({ x: x + grip.x, y: y + grip.y });
        if (grip) await drag(page, held(await spot(page, id)), near(held(await spot(page, id, null))));
      }
    }
    await page.waitForFunction(() => window.hasShone);
    assert.equal(await percent(page), "100%");
    assert.match(await page.locator("#news").textContent(), /^Solved/);
    // The shine is held still, half way across and then gone, so that a slow machine sees it too.
    const showShine = async (shine) => {
      await page.evaluate((shine) => {
        const { board, play } = window.jigsaw;
        Object.assign(play, { shine, step() {} });
        board.remark();
      }, shine);
      return screenshot(page);
    };
    assert.ok(quantile(differences(await showShine(0.5), await showShine(undefined)), 0.99) > 40);
    assert.deepEqual(page.problems, []);
  });
}

test("a piece is picked by its outline: by its tab, and not through its blank", async () => {
  const page = await play(browser, small);
  const found = await page.evaluate(() => {
    const { bake, game } = window.jigsaw;
    return bake.pieces.flatMap(({ id, edges }) =>
      edges.flatMap(({ kind, start, end }) => {
        const [x, y, group] = [end.x - start.x, end.y - start.y, game.groupOf[id]];
        const out = ((kind === "tab" ? 0.16 : -0.16) * bake.manifest.cell_size) / Math.hypot(x, y);
        const point = game.toTable(group, { x: start.x + x / 2 + y * out, y: start.y + y / 2 - x * out });
        game.groups = [group];
        return kind === "flat" ? [] : `${kind} ${game.pick(point) === group}`;
      }),
    );
  });
  assert.deepEqual(new Set(found), new Set(["tab true", "blank false"]));
});

test("on a phone a finger drags, a tap turns, and two fingers zoom", async () => {
  const page = await play(browser, small, PHONE);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 375));
  const session = await page.context().newCDPSession(page);
  const touch = async (...steps) => {
    for (const [at, points] of [...steps, []].entries()) {
      const type = at === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map((point, id) => ({ ...point, id })),
      });
      await frames(page);
    }
  };
  const turn = () => page.evaluate(() => window.jigsaw.game.groupOf[2].turn);
  await page.getByLabel("Turn pieces").check();
  for (let taps = 0; (await turn()) !== 1; taps++) {
    assert.ok(taps < 4);
    await touch([await spot(page, 2)]);
  }
  await touch([await spot(page, 2)], [near(await spot(page, 2, null))]);
  assert.equal(await percent(page), "0%", "a turned piece does not snap");
  for (let taps = 0; taps < 3; taps++) await touch([await spot(page, 2)]);
  assert.equal(await percent(page), "16%");
  await touch([await spot(page, 2)]);
  assert.equal(await turn(), 0, "a piece in its place stays there");

  const zoom = () => page.evaluate(() => window.jigsaw.board.camera.zoom);
  const fingers = (gap) => [180 - gap, 180 + gap].map((x) => ({ x, y: 300 }));
  const before = await zoom();
  await touch(fingers(40), fingers(60), fingers(80));
  assert.ok(Math.abs((await zoom()) / before - 2) < 0.05);
  assert.deepEqual(page.problems, []);
});

test("the keyboard solves it", async () => {
  const page = await openPreview(browser, small);
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  for (let piece = 0; piece < 6; piece++) {
    await page.keyboard.press("n");
    const steps = await page.evaluate(() => [
      window.jigsaw.play.grip.group.x / 50,
      window.jigsaw.play.grip.group.y / 50,
    ]);
    for (const [axis, keys] of [
      ["ArrowLeft", "ArrowRight"],
      ["ArrowUp", "ArrowDown"],
    ].entries()) {
      for (let step = 0; step < Math.round(Math.abs(steps[axis])); step++)
        await page.keyboard.press(keys[steps[axis] > 0 ? 0 : 1]);
    }
    await page.keyboard.press("Enter");
  }
  assert.equal(await percent(page), "100%");
});

test("a broom pushes loose pieces straight away, by (radius - distance) / radius", async () => {
  const page = await play(browser, small, {}, "Sweep");
  const before = await spot(page, 3);
  await page.mouse.move(before.x - 20, before.y);
  await page.waitForFunction((x) => {
    const { board, game } = window.jigsaw;
    return board.camera.toStage(game.center(3)).x > x + 30;
  }, before.x);
  assert.ok(Math.abs((await spot(page, 3)).y - before.y) < 5);
  const pushes = await page.evaluate(() => {
    const { game } = window.jigsaw;
    Object.assign(game.groupOf[3], { x: 1, y: 1 });
    return [25, 75, 150].map((distance) => {
      const { x, y } = game.center(3);
      // Its lower side is the picture's border, and so is straight.
      const box = game.pieceBox(3);
      game.sweep({ x, y: box.y + box.height + distance }, 100, 8);
      return Math.round(1000 * (y - game.center(3).y)) / 1000 + 0;
    });
  });
  assert.deepEqual(pushes, [6, 2, 0]);
});

test("inspect shows a piece's facts, and each control changes the picture", async () => {
  const page = await openPreview(browser, small);
  const { x, y } = await spot(page, 4, null);
  await page.mouse.move(x, y);
  const { edge_codes, uv } = small.manifest.pieces[4];
  const card = await page.locator("#card").innerText();
  for (const fact of ["Piece 4", "1, 5, –, 3", edge_codes.join(", "), uv.x.toFixed(5)])
    assert.ok(card.includes(fact), card);

  const layers = ["normal", "shadow", "sdf", "mask", "back"].map((name) => async () => {
    await page.locator("#layer").selectOption(name);
    await page.waitForFunction((name) => window.jigsaw.inspect.layer === name, name);
  });
  let last = await screenshot(page);
  for (const [at, act] of [
    () => page.mouse.wheel(0, -200),
    () => drag(page, { x, y }, { x: x - 90, y }),
    () => page.locator("#fit").click(),
    () => page.locator("#explode").fill("1"),
    () => page.getByRole("radio", { name: "Checked" }).check(),
    () => page.getByRole("radio", { name: "Light" }).check(),
    ...layers,
  ].entries()) {
    await act();
    const now = await screenshot(page);
    assert.ok(quantile(differences(last, now), 0.95) > 8, `step ${at}`);
    last = now;
  }
  assert.deepEqual(page.problems, []);
});

test("a name that holds markup shows as text", async () => {
  const name = `<img src=x onerror=alert(1)><!--<script>"&amp;$& 猫`;
  copyFileSync(PHOTO, join(SCRATCH, `${name}.jpg`));
  const page = await openPreview(browser, bake("--max-size 200 --grid 2 --preview", join(SCRATCH, `${name}.jpg`)));
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [name, name]);
  assert.deepEqual([await page.locator("img").count(), page.problems], [0, []]);
});

test("a missing sprite is named", async () => {
  const baked = bake("--max-size 200 --grid 2 --preview");
  rmSync(join(baked.folder, "pieces/0002.png"));
  assert.match(await (await openPreview(browser, baked)).locator("#news").textContent(), /pieces\/0002.png is missing/);
});
