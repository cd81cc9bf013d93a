// The web loader of a pack: against the sprites of the same cut, and the look of card.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  bakeInto,
  bakeWithPack,
  deepPoints,
  differences,
  launch,
  levelsOff,
  openGame,
  PHOTO,
  SCRATCH,
  screenshot,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const photo = join(SCRATCH, "otter #1 100%.jpg");
copyFileSync(PHOTO, photo);

/** Gives the page `gl`, the example's `puzzle`, and `paint`, which makes a picture of stripes. */
async function openPack(options) {
  const baked = bakeWithPack(options, "", photo);
  const page = await openGame(browser, baked);
  await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 600 });
    const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
    document.body.append(canvas);
    const paint = (width, height, ...colors) => {
      const picture = new OffscreenCanvas(width, height);
      for (const [at, fillStyle] of colors.entries()) {
        Object.assign(picture.getContext("2d"), { fillStyle }).fillRect((at * width) / colors.length, 0, width, height);
      }
      return picture;
    };
    Object.assign(window, { gl, paint, puzzle: await (await import("/pack.js")).showPuzzle(gl) });
  });
  return { page, ...baked };
}

/** A page with `open`, for a pack of shared dies that has no loader of its own beside it. */
async function openShared(options) {
  const { page, root } = await openPack("--grid 2");
  bakeInto(join(root, "daily"), `--pack --max-size 600 ${options}`, photo);
  await page.route("**/daily/runtime/**", (route) => route.abort());
  await page.evaluate(async () => {
    window.pack = await (await import("/jigsaw/webgl.js")).loadPack(window.gl, "daily");
  });
  return page;
}

/** Draws `poses` or the solved puzzle on a clear table, and returns the red, green and blue at a point. */
async function show(page, { poses, view, finish = 0 }) {
  await page.evaluate(
    ({ poses, view, finish }) => {
      const { gl, puzzle } = window;
      gl.clear(gl.COLOR_BUFFER_BIT);
      puzzle.uniforms.finish = [finish];
      puzzle.draw(poses ?? puzzle.solved, view);
    },
    { poses, view, finish },
  );
  const { data } = await screenshot(page);
  const at = (x, y) => [...data.subarray(4 * (600 * y + x), 4 * (600 * y + x) + 3)];
  return Object.assign(at, { all: () => Array.from({ length: 600 * 600 }, (_, pixel) => at(pixel, 0)) });
}

const openPlain = (page, level, color) =>
  page.evaluate(
    async ([level, color]) => {
      window.puzzle = await window.pack.open(null, level, { picture: window.paint(600, 600, color) });
      return { solved: window.puzzle.solved, cell: window.puzzle.cellSize };
    },
    [level, color],
  );

for (const options of ["--grid 5x3", "--pieces 14 --lattice voronoi"]) {
  test(`a pack shows, picks and describes the sprites' pieces, ${options}`, async () => {
    const { page, ...baked } = await openPack(options);
    const points = deepPoints(baked);
    assert.ok(points.length > 3000 && (await levelsOff(page, points)) <= 3);
    const pick = (points) => points.map(({ x, y }) => window.puzzle.pieceAt(window.puzzle.solved, x, y)?.id);
    assert.deepEqual(
      await page.evaluate(pick, points),
      points.map(({ id }) => id),
    );
    const facts = ({ edges }) => {
      const across = edges.map(({ neighbor }) => neighbor);
      return [[...new Set(across)].filter((id) => id !== null).sort((a, b) => a - b), across.includes(null)];
    };
    const found = await page.evaluate(() => window.puzzle.pieces.map((piece) => [piece.neighbors, piece.isBorder]));
    assert.deepEqual(found, baked.manifest.pieces.map(facts));
    assert.deepEqual(page.problems, []);
  });
}

test("a player's photo takes the nearest die, turned for a portrait, and is cropped round its focus", async () => {
  const page = await openShared("--pieces 24 --dies 3:2 --cut classic: --cut hex:--lattice=hex");
  const open = (width, height, choices) =>
    page.evaluate(
      async ([width, height, choices]) => {
        const picture = window.paint(width, height, "#c80000", "#0000c8");
        const puzzle = await window.pack.open(null, 24, { picture, ...choices });
        const last = puzzle.pieces.at(-1);
        window.puzzle = puzzle;
        const picked = puzzle.solved.every(({ id, x, y }) => puzzle.pieceAt(puzzle.solved, x, y)?.id === id);
        return [puzzle.width, puzzle.height, puzzle.pieces.length, last.home.x < puzzle.width / 2, picked];
      },
      [width, height, choices],
    );
  assert.deepEqual(await open(420, 600, {}), [400, 600, 24, true, true]);
  const turned = await show(page, { finish: 1 });
  assert.deepEqual(
    [turned(20, 590), turned(580, 10)],
    [
      [200, 0, 0],
      [0, 0, 200],
    ],
  );
  assert.deepEqual(await open(600, 580, {}), [600, 600, 25, false, true]);
  assert.notEqual((await open(600, 400, { cut: "hex" }))[2], 24);
  // It is also wider than any GPU's textures.
  assert.equal((await open(20000, 900, { focus: [0.9, 0.5] }))[0], 2048);
  assert.ok((await show(page, { finish: 1 })).all().every((pixel) => pixel.join() === "0,0,200"));
  await assert.rejects(open(600, 400, { cut: "star" }), /level 24 of the cut star/);
  assert.deepEqual(page.problems, []);
});

test("nothing but the picture shows inside joined pieces, at any zoom, and no seam once they are finished", async () => {
  const page = await openShared("--pieces 24,150,400,1000 --cut a: --cut b:--lattice=handcut");
  for (const [level, cut] of [24, 150, 400, 1000].flatMap((level) => ["a", "b"].map((cut) => [level, cut]))) {
    const cell = await page.evaluate(
      async ([level, cut]) => {
        window.puzzle = await window.pack.open(null, level, { picture: window.paint(600, 600, "#000"), cut });
        return window.puzzle.cellSize;
      },
      [level, cut],
    );
    for (const cells of [2.4, 4]) {
      const view = [300 - (cells * cell) / 2, 300 - (cells * cell) / 2, cells * cell, cells * cell];
      const brightest = async (finish) =>
        (await show(page, { view, finish })).all().reduce((most, [red]) => Math.max(most, red), 0);
      // The table is magenta and the liner is white. A lit bevel on black stays far below both.
      assert.ok((await brightest(0)) < 120, `${level} of ${cut}: ${await brightest(0)}`);
      assert.ok((await brightest(1)) <= 2, `${level} of ${cut}, finished`);
    }
  }
});

test("a wall stays on the viewer's side, a shadow falls on the piece below, and a group has one of each", async () => {
  const page = await openShared("--pieces 9 --tabs none");
  const { solved, cell } = await openPlain(page, 9, "#00c800");
  const isCard = ([red, green, blue]) => red > 90 && green > 90 && red > blue;
  const [face, table] = ["0,200,0", "255,0,255"];
  for (const angle of [0, Math.PI / 2, Math.PI]) {
    const at = await show(page, { poses: [{ id: 4, x: 300, y: 300, angle }] });
    assert.ok(isCard(at(300, 407)) && !isCard(at(300, 193)) && at(300, 300).join() === face, `${angle}`);
    assert.equal(at(300, 150).join(), table);
  }
  const pile = [
    { id: 0, x: 300, y: 400, angle: 0 },
    { id: 8, x: 300, y: 250, angle: 0 },
  ];
  const resting = await show(page, { poses: pile });
  assert.ok(resting(300, 364)[1] < 180 && resting(300, 390)[1] > 195);
  const lifted = await show(page, { poses: [{ ...pile[1], lifted: true }, pile[0]] });
  assert.ok(lifted(300, 340).join() === face && lifted(320, 380)[1] < 170);

  // Along the foot of two joined pieces, their seam leaves no mark on the shadow or the glow.
  for (const selected of [false, true]) {
    const at = await show(page, { poses: [{ ...solved[0], selected }, solved[1]] });
    const greens = Array.from({ length: 120 }, (_, x) => at(cell - 60 + x, cell + 16)[selected ? 1 : 0]);
    assert.ok(
      Math.max(...greens) - Math.min(...greens) <= 6 && (selected ? greens[0] > 60 : greens[0] < 230),
      `${greens}`,
    );
    assert.equal(at(cell + 8, 100).join(), face);
  }
});

test("any pile takes one draw call, and comes back after a lost context", async () => {
  const { page } = await openPack("--pieces 150 --lattice hex");
  const poses = await page.evaluate(() =>
    window.puzzle.solved.map((pose, at) => ({
      ...pose,
      angle: at % 3 ? 0 : at,
      lifted: at % 7 === 0,
      selected: at % 5 === 0,
    })),
  );
  await page.evaluate(() => {
    window.calls = 0;
    window.gl.drawArraysInstanced = (...given) => {
      window.calls++;
      WebGL2RenderingContext.prototype.drawArraysInstanced.apply(window.gl, given);
    };
  });
  await show(page, { poses });
  const before = await screenshot(page);
  assert.equal(await page.evaluate(() => window.calls), 1);
  await page.evaluate(async () => {
    const { gl, puzzle } = window;
    const [switches, next] = [gl.getExtension("WEBGL_lose_context"), () => new Promise((done) => setTimeout(done, 20))];
    const lost = new Promise((done) => gl.canvas.addEventListener("webglcontextlost", done));
    switches.loseContext();
    await lost;
    puzzle.draw(puzzle.solved);
    await next();
    switches.restoreContext();
    for (window.calls = 0; window.calls === 0; await next()) puzzle.draw([]);
  });
  await show(page, { poses });
  assert.equal(differences(before, await screenshot(page)).at(-1), 0);
});
