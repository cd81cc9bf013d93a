// What a player does on the preview page.

import { frames, openPreview, spot } from "./harness.js";

export const PHONE = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const percent = (page) => page.evaluate(() => document.getElementById("percent").textContent);
export const near = ({ x, y }) => ({ x: x + 4, y: y - 3 });

export async function play(browser, baked, options, mode = "Play") {
  const page = await openPreview(browser, baked, options);
  await page.getByRole("radio", { name: mode }).check();
  await frames(page);
  return page;
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** Drags a piece to its place. */
export async function place(page, id) {
  await frames(page);
  await drag(page, await spot(page, id), near(await spot(page, id, null)));
}
