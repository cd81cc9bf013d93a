// The preview page in a stock Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { launch } from "puppeteer-core";
import { bake, differences, findProgram, quantile, ready, spot } from "./harness.js";
import { percent, place } from "./player.js";

const browser = await launch({
  browser: "firefox",
  executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
  defaultViewport: { width: 1280, height: 800 },
});
after(() => browser.close());

test("Firefox inspects a puzzle, solves it, and keeps the game", async () => {
  const { folder, manifest } = bake("--max-size 600 --grid 3x2 --preview --no-pieces");
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(pathToFileURL(join(folder, "preview.html")).href);
  await ready(page);
  const { x, y } = await spot(page, 4, null);
  await page.mouse.move(x, y);
  assert.equal(await page.$eval("#piece-id", (heading) => heading.textContent), "Piece 4");

  const screenshot = async () => PNG.sync.read(Buffer.from(await page.screenshot()));
  const solved = await screenshot();
  await page.click("[value=play]");
  await ready(page);
  assert.ok(quantile(differences(solved, await screenshot()), 0.7) > 20);

  await place(page, 0);
  await page.reload();
  await ready(page);
  assert.equal(await percent(page), "16%");
  for (const { id } of manifest.pieces.slice(1)) await place(page, id);
  assert.deepEqual([await percent(page), problems], ["100%", []]);
});
