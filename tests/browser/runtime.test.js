// The WebGL shader against the baked sprites.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bake, differences, launch, openGame, quantile, readPng, screenshot } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Gives the page `draw(poses, view)`, which returns straight RGBA from the top. */
async function openShader(baked) {
  const page = await openGame(browser, baked);
  await page.evaluate(async ({ width, height }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
    document.body.append(canvas);
    const puzzle = await (await import("/photo-pieces/runtime/webgl.js")).loadPuzzle(gl);
    const draw = (poses, view) => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      puzzle.draw(poses, view);
      const pixels = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const rows = Array.from({ length: height }, (_, y) => pixels.subarray(4 * width * y, 4 * width * (y + 1)));
      return btoa(rows.reduceRight((text, row) => text + String.fromCharCode(...row), ""));
    };
    Object.assign(window, { gl, puzzle, draw });
  }, baked.manifest.picture);
  const draw = async (poses, view) => {
    const text = await page.evaluate(
      ([poses, view]) => window.draw(poses ?? window.puzzle.solved, view),
      [poses, view],
    );
    return { ...baked.manifest.picture, data: Buffer.from(text, "base64") };
  };
  return { page, draw };
}

for (const options of [
  "--grid 3",
  "--grid 2x6 --uv-origin top-left --light 20",
  "--grid 5x2 --masks organic --overlap 2",
  "--grid 3 --masks dovetail --overlap -2 --outline 3 --outline-color #fffc",
]) {
  test(`each piece matches its sprite, ${options}`, async () => {
    const baked = bake(`--max-size 600 --export runtime ${options}`);
    const { page, draw } = await openShader(baked);
    const [alphas, colors] = [[], []];
    for (const { id, center, rect, file } of baked.manifest.pieces) {
      const [drawn, sprite] = [await draw([{ id, ...center, angle: 0 }]), readPng(baked.folder, file)];
      for (let pixel = 0; pixel < 600 * 600; pixel++) {
        const [x, y] = [(pixel % 600) - rect.x, Math.floor(pixel / 600) - rect.y];
        const at = 4 * (y * rect.width + x);
        const alpha = x >= 0 && y >= 0 && x < rect.width && y < rect.height ? sprite.data[at + 3] : 0;
        const shown = drawn.data[4 * pixel + 3];
        if (alpha !== shown || alpha % 255 > 0) alphas.push(Math.abs(alpha - shown));
        // The canvas holds colour times alpha, so a dark fringe would show here too.
        const apart = (channel) =>
          Math.abs(drawn.data[4 * pixel + channel] - (sprite.data[at + channel] * shown) / 255);
        if (alpha > 0) colors.push(Math.max(apart(0), apart(1), apart(2)));
      }
    }
    const [alpha, color] = [alphas, colors].map((list) => Float32Array.from(list).sort());
    const found = [quantile(alpha, 0.99), quantile(alpha, 1), quantile(color, 0.99), quantile(color, 0.999)];
    // An alpha of 40 is a sixth of a pixel. The shader's corners are square where the sprites' have grown round.
    // Its masks have 93 texels a cell, which blunts a dovetail's points by a third of a pixel here.
    const [rim, point] = options.includes("dovetail") ? [80, 16] : [40, 12];
    assert.ok(found[0] <= rim && found[2] <= 4 && found[3] <= point, found.join());
    assert.deepEqual(page.problems, []);
  });
}

test("the example shows the photo, and no table shows through at any size", async () => {
  // These quads have their corners on whole pixels, so the picture is not resampled.
  const baked = bake("--max-size 600 --grid 10x5 --bevel 0 --export runtime --no-pieces");
  const { page, draw } = await openShader(baked);
  await page.evaluate(async () => (await import("/webgl.js")).showPuzzle(window.gl));
  assert.ok(quantile(differences(await screenshot(page), readPng(baked.folder, "runtime/picture.png")), 1) <= 2);
  for (const scale of [0.3, 0.5, 0.83, 2, 9]) {
    const { data } = await draw(undefined, [40.37, 70.61, 600 / scale, 600 / scale]);
    const inside = Math.min(600, Math.floor(520 * scale));
    for (let y = 0; y < inside; y++) {
      for (let x = 0; x < inside; x++) assert.ok(data[4 * (600 * y + x) + 3] >= 250, `${scale}: (${x}, ${y})`);
    }
  }
});

test("the light stays where it is as a piece turns", async () => {
  const pose = { id: 4, x: 300, y: 300 };
  const shaders = [135, 225].map((light) =>
    bake(`--max-size 600 --grid 3 --export runtime --no-pieces --light ${light}`),
  );
  const turned = await (await openShader(shaders[0])).draw([{ ...pose, angle: Math.PI / 2 }]);
  // A quarter turn clockwise brings the lower left to the upper left.
  const upright = await (await openShader(shaders[1])).draw([{ ...pose, angle: 0 }]);
  const data = upright.data.map((_, at) => {
    const [x, y] = [(at >> 2) % 600, Math.floor(at / 2400)];
    return upright.data[4 * (600 * (599 - x) + y) + (at % 4)];
  });
  assert.ok(quantile(differences(turned, { ...upright, data }), 0.9999) <= 3);
});
