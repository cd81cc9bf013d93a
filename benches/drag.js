// Frames a second while dragging in preview.html, at 1,000 pieces: `node benches/drag.js [PHOTO]`

import { bake, launch, openPreview, PHOTO, spot } from "../tests/browser/harness.js";

const browser = await launch();
const page = await openPreview(browser, bake("--pieces 1000 --preview", process.argv[2] ?? PHOTO));

/** Circles the mouse round a piece for three seconds. @param {string} label @param {number} id */
async function measure(label, id) {
  const { x, y } = await spot(page, id);
  await page.mouse.move(x, y);
  await page.mouse.down();
  /** @returns {Promise<number[]>} The time of each frame. */
  const record = () =>
    new Promise((done) => {
      /** @type {number[]} */
      const times = [];
      /** @param {number} time */
      const frame = (time) => (times.push(time) && time - times[0] < 3000 ? requestAnimationFrame(frame) : done(times));
      requestAnimationFrame(frame);
    });
  let isDone = false;
  const recording = page.evaluate(record).finally(() => {
    isDone = true;
  });
  for (let step = 0; !isDone; step += 0.05)
    await page.mouse.move(x + 150 * Math.sin(step), y + 60 * Math.sin(2 * step));
  if (!(await page.evaluate("Boolean(jigsaw.play.grip) || jigsaw.play.brooms.size > 0")))
    throw new Error("nothing moved");
  await page.mouse.up();
  const times = await recording;
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  const rate = (1000 * gaps.length) / (times[gaps.length] - times[0]);
  console.log(`| ${label} | ${rate.toFixed(1)} | ${Math.max(...gaps).toFixed(0)} ms |`);
}

console.log("| Dragging | Frames a second | Longest frame |\n| --- | --- | --- |");
await page.getByRole("radio", { name: "Play" }).check();
await measure("one piece", 500);
await page.getByRole("radio", { name: "Sweep" }).check();
await measure("the broom", 400);
await page.getByRole("radio", { name: "Play" }).check();
await page.evaluate(`{
  const { board, game } = jigsaw;
  const joined = { members: Array.from({ length: 900 }, (_, id) => id), x: 9, y: 9, turn: 0 };
  game.lay([joined, ...game.groups.filter(({ members }) => members[0] >= 900)]);
  board.repaint();
}`);
await measure("900 joined pieces", 450);
await browser.close();
