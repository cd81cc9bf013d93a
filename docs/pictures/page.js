// Takes the manual's screenshots of preview.html.

import { bake, frames, launch, openPreview, spot } from "../../tests/browser/harness.js";

const browser = await launch();
const page = await openPreview(browser, bake("--grid 6 --preview --layers normal,shadow"));
await page.locator("#explode").fill("0.5");
await page.locator("#explode").blur();
await page.mouse.move(700, 350);
await frames(page);
await page.screenshot({ path: "inspect.jpg", quality: 88 });

await page.getByRole("radio", { name: "Play" }).check();
await frames(page);
for (const id of [0, 1, 2, 3, 6, 7, 8, 9, 12, 13, 14, 18, 19, 15]) {
  const [from, to, short] = [await spot(page, id), await spot(page, id, null), id === 15 ? 45 : 0];
  await page.mouse.up();
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x + short, to.y + short);
}
await frames(page);
await page.screenshot({ path: "play.jpg", quality: 88 });
await browser.close();
