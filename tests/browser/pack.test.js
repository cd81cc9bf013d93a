// The web loader of a pack, against the sprites of the same cut.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake, bakeInto, launch, openGame, PHOTO, quantile, readPng, SCRATCH, screenshot } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const photo = join(SCRATCH, "otter #1 100%.jpg");
copyFileSync(PHOTO, photo);

/** Gives the page `gl`, `pack` and the example's `puzzle`. */
async function openPack(options) {
  const baked = bake(`--max-size 600 --seed name ${options}`, photo);
  bakeInto(join(baked.root, "puzzles"), `--pack --max-size 600 --format webp ${options}`, photo);
  const page = await openGame(browser, baked);
  await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 600 });
    const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
    document.body.append(canvas);
    const pack = await (await import("/puzzles/runtime/webgl.js")).loadPack(gl);
    Object.assign(window, { gl, pack, puzzle: await (await import("/pack.js")).showPuzzle(gl) });
  });
  return { page, ...baked };
}

for (const options of ["--grid 5x3", "--pieces 14 --lattice voronoi"]) {
  test(`a pack shows, picks and describes the sprites' pieces, ${options}`, async () => {
    const { page, folder, manifest } = await openPack(options);
    const [shown, levels, points, ids] = [await screenshot(page), [], [], []];
    for (const { id, file, rect } of manifest.pieces) {
      const { data } = readPng(folder, file);
      const at = (x, y) => 4 * (y * rect.width + x);
      for (let y = 6; y < rect.height - 6; y += 7) {
        for (let x = 6; x < rect.width - 6; x += 7) {
          if (![-6, 0, 6].every((u) => [-6, 0, 6].every((v) => data[at(x + u, y + v) + 3] === 255))) continue;
          levels.push(Math.abs(data[at(x, y) + 1] - shown.data[4 * (600 * (rect.y + y) + rect.x + x) + 1]));
          points.push([rect.x + x, rect.y + y]);
          ids.push(id);
        }
      }
    }
    assert.ok(points.length > 3000 && quantile(Uint8Array.from(levels).sort(), 0.99) <= 3);
    const pick = (points) => points.map(([x, y]) => window.puzzle.pieceAt(window.puzzle.solved, x, y)?.id);
    assert.deepEqual(await page.evaluate(pick, points), ids);
    const facts = ({ edges }) => {
      const across = edges.map(({ neighbor }) => neighbor);
      return [[...new Set(across)].filter((id) => id !== null).sort((a, b) => a - b), across.includes(null)];
    };
    const found = await page.evaluate(() => window.puzzle.pieces.map((piece) => [piece.neighbors, piece.isBorder]));
    assert.deepEqual(found, manifest.pieces.map(facts));
    assert.deepEqual(page.problems, []);
  });

  test(`one draw call gives a player's picture, a lifted shadow and a glow, ${options}`, async () => {
    const { page } = await openPack(options);
    const show = async (pose) => {
      const calls = await page.evaluate(async (pose) => {
        const { gl, pack } = window;
        const picture = new OffscreenCanvas(300, 50);
        Object.assign(picture.getContext("2d"), { fillStyle: "#00c800" }).fillRect(120, 0, 60, 50);
        const puzzle = await pack.open(pack.puzzles[0].name, pack.puzzles[0].levels[0].name, { picture });
        let calls = 0;
        gl.drawArraysInstanced = (...given) => {
          calls++;
          WebGL2RenderingContext.prototype.drawArraysInstanced.apply(gl, given);
        };
        gl.clear(gl.COLOR_BUFFER_BIT);
        puzzle.draw([...(pose ? [{ id: 7, x: 300, y: 300, angle: 2, ...pose }] : []), ...puzzle.solved]);
        return calls;
      }, pose);
      assert.equal(calls, 1);
      const { data } = await screenshot(page);
      return Array.from({ length: 600 * 600 }, (_, at) => data.subarray(4 * at, 4 * at + 3));
    };
    const [plain, lifted, glowing] = [
      await show(),
      await show({ lifted: true }),
      await show({ lifted: true, selected: true }),
    ];
    const green = plain.filter((pixel) => pixel.join() === "0,200,0").length / plain.length;
    assert.ok(green > 0.7 && green < 0.98, `the middle covers it, with seams: ${green}`);
    const shaded = lifted.flatMap((pixel, at) => (plain[at][1] === 200 && pixel[1] < 185 && pixel[1] > 100 ? at : []));
    const mean = (of) => shaded.reduce((sum, at) => sum + of(at), 0) / shaded.length;
    assert.ok(shaded.length > 2000 && mean((at) => at % 600) > 310 && mean((at) => at / 600) > 310);
    assert.ok(glowing.filter(([red]) => red > 120).length > 1000 + lifted.filter(([red]) => red > 120).length);
    assert.deepEqual(page.problems, []);
  });
}
