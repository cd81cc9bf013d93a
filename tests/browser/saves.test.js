// The games that the preview page keeps in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake, bakeInto, differences, launch, PROJECT, quantile, ready, screenshot } from "./harness.js";
import { percent, place, play } from "./player.js";

const browser = await launch();
after(() => browser.close());

const OPTIONS = "--max-size 200 --grid 3x2 --preview";

test("a second tab follows the game, and changing its mode loses nothing", async () => {
  const page = await play(browser, bake(OPTIONS));
  const stale = await page.context().newPage();
  await stale.goto(page.url());
  await ready(stale);
  await page.bringToFront();
  await place(page, 0);
  await stale.bringToFront();
  for (const name of ["Inspect", "Play"]) await stale.getByRole("radio", { name }).check();
  await place(stale, 1);
  await page.bringToFront();
  await page.reload();
  await ready(page);
  assert.equal(await percent(page), "33%");
});

test("a game saved by version 0.1.0 opens, with its lost pieces back on the table", async () => {
  const page = await play(browser, bake(OPTIONS));
  await page.evaluate(() => {
    const { pieces, picture } = window.jigsaw.bake;
    const facts = `6 pieces · 3 × 2 grid · ${picture.width} × ${picture.height} px · classic · seed 0`;
    const groups = pieces.map(({ id }) => ({ members: [id], x: id < 3 ? 0 : 1e6, y: 0, turn: 0 }));
    localStorage.clear();
    localStorage.setItem(
      `jigsaw-bake ${location.pathname} ${facts} ${JSON.stringify(pieces[0].edges)}`,
      JSON.stringify({ mode: "play", guide: true, turning: false, groups }),
    );
  });
  await page.reload();
  await ready(page);
  assert.equal(await percent(page), "50%");
  await place(page, 5);
  assert.equal(await percent(page), "66%");
});

test("another photo in the same folder shows at once over HTTP, as a new game", async (context) => {
  const { folder } = bake(OPTIONS, join(PROJECT, "fixtures/forms/card.png"));
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const isPage = pathname.endsWith(".html");
    response.writeHead(200, isPage ? { "content-type": "text/html" } : { "cache-control": "max-age=3600" });
    response.end(readFileSync(join(folder, pathname)));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  const page = await browser.newPage();
  const visit = async (mode) => {
    await page.goto(`http://127.0.0.1:${server.address().port}/preview.html`);
    await ready(page);
    await page.getByRole("radio", { name: mode }).check();
  };
  await visit("Play");
  await place(page, 0);
  await visit("Inspect");
  const before = await screenshot(page);

  bakeInto(folder, OPTIONS, join(PROJECT, "fixtures/forms/grey.jpg"));
  await visit("Inspect");
  assert.ok(quantile(differences(before, await screenshot(page)), 0.7) > 20);
  assert.equal(await percent(page), "0%");
});
