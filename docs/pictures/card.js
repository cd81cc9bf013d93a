// Makes card.jpg: pieces of a pack, as its web loader draws them.

import { join } from "node:path";
import { bakeInto, launch, openGame, PHOTO, SCRATCH } from "../../tests/browser/harness.js";

bakeInto(join(SCRATCH, "puzzles"), "--pack --pieces 54 --lattice handcut", PHOTO);
const browser = await launch();
const page = await openGame(browser, { root: SCRATCH, manifest: { picture: { width: 1400, height: 640 } } });
await page.evaluate(async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1400, height: 640 });
  canvas.style.background = "#7d6247";
  document.body.append(canvas);
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
  const pack = await (await import("/puzzles/runtime/webgl.js")).loadPack(gl);
  const { draw, solved, uniforms, width, height } = await pack.open("photo", 54);
  let state = 11;
  const chance = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const isPlaced = ({ x, y }) => x / width + (1.2 * y) / height < 1.05;
  const scatter = ({ id }) => ({
    id,
    x: width * (0.72 + 0.55 * chance()),
    y: height * (0.15 + 0.7 * chance()),
    angle: 7 * chance(),
  });
  const loose = solved
    .filter((pose) => !isPlaced(pose))
    .filter((_, at) => at % 3 > 0)
    .map(scatter);
  Object.assign(loose[0], { x: 0.45 * width, y: 0.62 * height, lifted: true, selected: true });
  const view = [-0.05 * width, -0.06 * height, 2.45 * height, 1.12 * height];
  draw([...solved.filter(isPlaced), ...loose], view);
  uniforms.finish = [0.52];
  draw(
    solved,
    [-1.7 * width, -0.17 * height, 1.09 * view[2], 1.09 * view[3]].map((length) => 1.12 * length),
  );
});
await page.screenshot({ path: join(import.meta.dirname, "card.jpg"), quality: 88 });
await browser.close();
