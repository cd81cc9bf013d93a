// Real engines load the exports through the documented examples, and show the photo.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import validator from "gltf-validator";
import { bake, differences, launch, openGame, PROJECT, quantile, readPng, screenshot } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const photo = readPng(bake("--max-size 601 --export runtime --no-pieces").folder, "runtime/picture.png");

async function assertShowsPhoto(page, levels, share = 1) {
  const worst = quantile(differences(await screenshot(page), photo), share);
  assert.deepEqual(page.problems, []);
  assert.ok(worst <= levels, `${worst} levels off`);
}

for (const cut of ["--grid 7x5", "--pieces 30 --lattice voronoi --format webp"]) {
  const baked = bake(
    `--max-size 601 ${cut} --bevel 0 --export pixi,phaser --atlas-size 400 --layers normal --no-pieces`,
  );

  test(`PixiJS shows the photo from several pages, ${cut}`, async () => {
    assert.ok(baked.manifest.atlas.pages.length > 2);
    const page = await openGame(browser, baked);
    const count = await page.evaluate(async () => {
      const app = new (await import("pixi.js")).Application();
      await app.init({ width: 601, height: 601, background: "#f0f", preference: "webgl" });
      document.body.append(app.canvas);
      await (await import("/pixi.js")).showPuzzle(app.stage);
      app.render();
      return app.stage.children.length;
    });
    assert.equal(count, baked.manifest.pieces.length);
    await assertShowsPhoto(page, 2);
  });

  test(`Phaser shows the photo from several pages, ${cut}`, async () => {
    const page = await openGame(browser, baked);
    await page.evaluate(async () => {
      const [{ Game, WEBGL }, { Puzzle }] = await Promise.all([import("phaser"), import("/phaser.js")]);
      const settings = { type: WEBGL, width: 601, height: 601, backgroundColor: "#f0f", audio: { noAudio: true } };
      window.game = new Game({ ...settings, scene: Puzzle });
    });
    await page.waitForFunction(() => window.game.scene.scenes[0]?.children?.length > 0);
    const normals = await page.evaluate(() => window.game.textures.get("puzzle").dataSource.length);
    assert.equal(normals, baked.manifest.atlas.pages.length);
    await assertShowsPhoto(page, 2);
  });
}

test("puzzle.glb has no errors or warnings", async () => {
  for (const [options, picture] of [
    ["--pieces 50"],
    ["--pieces 50 --max-size 500 --lattice cairo --masks dovetail --thickness 9 --back navy --export atlas"],
    ["--grid 1 --bevel 0 --max-size 100"],
    ["--pieces 8 --thickness 2", join(PROJECT, "fixtures/island.png")],
    ["--pieces 8 --silhouette off", join(PROJECT, "fixtures/island.png")],
  ]) {
    const file = readFileSync(join(bake(`${options} --export gltf --no-pieces`, picture).folder, "puzzle.glb"));
    const { issues } = await validator.validateBytes(new Uint8Array(file), { maxIssues: 0 });
    const serious = issues.messages.filter(({ severity }) => severity < 2);
    assert.deepEqual(serious, [], options);
  }
});

for (const cut of ["--grid 6", "--pieces 40 --lattice hex --thickness 12"]) {
  test(`three.js shows the photo from the meshes, ${cut}`, async () => {
    const page = await openGame(browser, bake(`--max-size 601 ${cut} --export gltf --no-pieces`));
    await page.evaluate(async () => {
      const three = await import("three");
      const [scene, renderer] = [new three.Scene(), new three.WebGLRenderer()];
      const camera = new three.OrthographicCamera(-0.3005, 0.3005, 0.3005, -0.3005, -1, 1);
      await (await import("/three.js")).showPuzzle(scene);
      // Unlit, so that the colours are the picture's.
      scene.traverse((node) => {
        if (!node.isMesh) return;
        // The rasteriser moves vertices by part of a pixel, which would blur hard edges under any other filter.
        Object.assign(node.material.map ?? {}, { minFilter: three.NearestFilter, magFilter: three.NearestFilter });
        node.material = new three.MeshBasicMaterial({ map: node.material.map });
      });
      renderer.setSize(601, 601);
      renderer.setClearColor("#f0f");
      document.body.append(renderer.domElement);
      renderer.render(scene, camera);
    });
    // Each node has its own matrix, so a shared edge may round differently at a rare pixel.
    await assertShowsPhoto(page, 2, 0.9999);
  });
}

test("the docs show the examples that are tested", () => {
  const [docs, examples] = [
    ["engines", "loaders"].map((page) => readFileSync(join(PROJECT, `docs/${page}.md`), "utf8")).join(""),
    join(import.meta.dirname, "examples"),
  ];
  for (const name of readdirSync(examples)) assert.ok(docs.includes(readFileSync(join(examples, name), "utf8")), name);
});
