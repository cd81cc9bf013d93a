// A pack in PixiJS and Phaser, and under Vite.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { bakeWithPack, deepPoints, frames, launch, levelsOff, newPage, openGame, screenshot } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Each starts its engine with the documented example, and gives the page `puzzle`, `tray` and `onPress`. */
const ENGINES = {
  async pixi() {
    const [{ Application, Container }, { showPuzzle }] = await Promise.all([
      import("pixi.js"),
      import("/pack-pixi.js"),
    ]);
    const app = new Application();
    await app.init({ width: 600, height: 600, backgroundAlpha: 0 });
    document.body.append(app.canvas);
    window.puzzle = await showPuzzle(app.stage);
    window.onPress = (piece, call) => piece.on("pointerdown", call);
    window.tray = (piece) => app.stage.addChild(new Container()).addChild(piece);
  },
  async phaser() {
    const [{ Game, WEBGL }, { showPuzzle }] = await Promise.all([import("phaser"), import("/pack-phaser.js")]);
    const scene = await new Promise((done) => {
      function create() {
        done(this);
      }
      new Game({
        type: WEBGL,
        width: 600,
        height: 600,
        transparent: true,
        banner: false,
        audio: { noAudio: true },
        scene: { create },
      });
    });
    window.puzzle = await showPuzzle(scene);
    window.onPress = (piece, call) => piece.on("pointerdown", call);
    window.tray = (piece) => scene.add.container().add(piece);
  },
};

const baked = bakeWithPack("--pieces 12 --lattice voronoi", " --export pixi,phaser");
const points = deepPoints(baked);

/** How many pixels are much darker than the one to their left. */
const roughness = ({ data }) => data.filter((level, at) => at % 4 === 1 && data[at - 4] - level > 24).length;

for (const [engine, start] of Object.entries(ENGINES)) {
  test(`${engine} shows a pack's pieces, picks them by their shapes, and keeps joined ones one body`, async () => {
    const page = await openGame(browser, baked);
    await page.evaluate(start);
    await frames(page);
    assert.ok((await levelsOff(page, points)) <= 24);

    await page.evaluate(() => {
      window.pressed = [];
      for (const piece of window.puzzle.pieces) window.onPress(piece, () => window.pressed.push(piece.id));
    });
    const some = points.filter((_, at) => at % 170 === 0);
    for (const { x, y } of some) {
      await page.mouse.click(x, y);
      await frames(page);
    }
    assert.deepEqual(
      await page.evaluate(() => window.pressed),
      some.map(({ id }) => id),
    );

    // The shine takes the seams away, and they come back.
    const finished = async (finish) => {
      await page.evaluate((finish) => void Object.assign(window.puzzle, { finish }), finish);
      return screenshot(page);
    };
    const [seamed, seamless] = [await finished(0), await finished(1)];
    assert.ok(roughness(seamless) < 0.8 * roughness(seamed), `${roughness(seamless)} of ${roughness(seamed)}`);
    assert.ok(seamed.data.equals((await finished(0)).data));

    // One piece is left, upside down in a tray. It had no wall of its own while it was joined.
    const sizes = () => page.evaluate(() => window.puzzle.pieces.map(({ group }) => group.length));
    assert.deepEqual(await sizes(), Array(12).fill(12));
    const gone = points.filter(({ id }) => id === 5);
    await page.evaluate(() => window.puzzle.pieces[5].destroy({ children: true }));
    await frames(page);
    const holed = (await screenshot(page)).data;
    assert.ok(gone.filter(({ x, y }) => holed[4 * (600 * y + x) + 1] < 8).length > 0.7 * gone.length);
    await page.evaluate(() => {
      const [first, ...rest] = window.puzzle.pieces;
      window.tray(Object.assign(rest.pop(), { x: 300, y: 300, rotation: Math.PI }));
      first.destroy({ children: true });
      for (const piece of rest) piece.visible = false;
    });
    await frames(page);
    const { data } = await screenshot(page);
    assert.deepEqual(await sizes(), [0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1]);
    const rows = Array.from({ length: 600 }, (_, y) =>
      Array.from({ length: 600 }, (_, x) => data.subarray(4 * (600 * y + x), 4 * (600 * y + x) + 3)),
    ).filter((row) => row.some(([, green]) => green > 8));
    const isCard = ([red, green, blue]) => Math.hypot(red - 176, green - 161, blue - 135) < 40;
    const [top, foot] = [rows.slice(0, 8), rows.slice(-8)].map((band) => band.flat().filter(isCard).length);
    assert.ok(foot > 60 && top < 10, `${top} and ${foot}`);

    await page.evaluate(() => window.puzzle.close());
    await frames(page);
    assert.ok((await screenshot(page)).data.every((level, at) => level === [255, 0, 255, 255][at % 4]));
    assert.deepEqual(page.problems, []);
  });
}

test("the documented examples work under Vite, in development and in a build", async () => {
  const { root } = bakeWithPack("--pieces 12 --lattice voronoi", " --export pixi");
  mkdirSync(join(root, "public"));
  renameSync(join(root, "puzzles"), join(root, "public/puzzles"));
  symlinkSync(join(import.meta.dirname, "node_modules"), join(root, "node_modules"));
  for (const name of ["pack.js", "pack-pixi.js"])
    copyFileSync(join(import.meta.dirname, "examples", name), join(root, name));
  writeFileSync(
    join(root, "index.html"),
    `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><canvas width="600" height="600"></canvas>
    <script type="module">
      import { Container } from "pixi.js";
      import { showPuzzle as inPixi } from "./pack-pixi.js";
      import { showPuzzle } from "./pack.js";
      const gl = document.querySelector("canvas").getContext("webgl2", { preserveDrawingBuffer: true });
      Promise.all([showPuzzle(gl), inPixi(new Container())]).then((puzzles) => { window.counts = puzzles.map(({ pieces }) => pieces.length); });
    </script>`,
  );
  const config = { root, base: "/game/", configFile: false, logLevel: "error", cacheDir: join(root, "cache") };
  const local = { host: "127.0.0.1", port: 0 };
  const serve = [
    async () => (await createServer({ ...config, server: local })).listen(),
    async () => (await build(config)) && preview({ ...config, preview: local }),
  ];
  for (const start of serve) {
    const [server, page] = [await start(), await newPage(browser, { viewport: { width: 600, height: 600 } })];
    try {
      await page.goto(server.resolvedUrls.local[0]);
      assert.deepEqual(await (await page.waitForFunction(() => window.counts)).jsonValue(), [12, 12]);
      assert.ok((await levelsOff(page, points)) <= 3);
      assert.deepEqual(page.problems, []);
    } finally {
      await page.close();
      await server.close();
    }
  }
});
