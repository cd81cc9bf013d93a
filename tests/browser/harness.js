// Bakes with the real binary, and opens the result in Chromium. Nothing here uses the network.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const PROJECT = resolve(import.meta.dirname, "../..");
export const PHOTO = join(PROJECT, "fixtures/photo.jpg");
export const SCRATCH = mkdtempSync(join(tmpdir(), "jigsaw-bake-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

const BINARY =
  process.env.JIGSAW_BAKE ?? resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug/jigsaw-bake");
const IMPORTS = {
  "pixi.js": "/node_modules/pixi.js/dist/pixi.min.mjs",
  phaser: "/node_modules/phaser/dist/phaser.esm.min.js",
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
};

/** The program that an environment variable names, or else the first of `names` on the path. */
export function findProgram(variable, names) {
  const places = process.env.PATH.split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => places.map((at) => join(at, name))).find(existsSync);
  if (!found) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return found;
}

export function launch() {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}

export function bakeInto(folder, options, photo) {
  execFileSync(BINARY, [photo, "-q", "-o", folder, ...options.split(" ")]);
}

/** Bakes into `photo-pieces` in a new folder. */
export function bake(options, photo = PHOTO) {
  const root = mkdtempSync(join(SCRATCH, "bake-"));
  const folder = join(root, "photo-pieces");
  bakeInto(folder, options, photo);
  return { root, folder, manifest: JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")) };
}

/** A bake as `photo-pieces`, a pack of the same cut as `puzzles`, and a copy of its loaders as `jigsaw`. */
export function bakeWithPack(options, packOptions = "", photo = PHOTO) {
  const baked = bake(`--max-size 600 --seed name ${options}`, photo);
  bakeInto(
    join(baked.root, "puzzles"),
    `--pack --max-size 600 --seed name --format webp ${options}${packOptions}`,
    photo,
  );
  cpSync(join(baked.root, "puzzles/runtime"), join(baked.root, "jigsaw"), { recursive: true });
  return baked;
}

/** Points that lie well inside a sprite, each with that piece's id and its level of green. */
export function deepPoints({ folder, manifest }) {
  const points = [];
  for (const { id, file, rect } of manifest.pieces) {
    const { data } = readPng(folder, file);
    const at = (x, y) => 4 * (y * rect.width + x);
    for (let y = 6; y < rect.height - 6; y += 7) {
      for (let x = 6; x < rect.width - 6; x += 7) {
        if (![-6, 0, 6].every((u) => [-6, 0, 6].every((v) => data[at(x + u, y + v) + 3] === 255))) continue;
        points.push({ id, x: rect.x + x, y: rect.y + y, green: data[at(x, y) + 1] });
      }
    }
  }
  return points;
}

/** How far the page is from the sprites at 99% of those points. */
export async function levelsOff(page, points) {
  const { data, width } = await screenshot(page);
  const levels = points.map(({ x, y, green }) => Math.abs(green - data[4 * (width * y + x) + 1]));
  return quantile(Uint8Array.from(levels).sort(), 0.99);
}

/** A page whose `problems` lists what it complained of. */
export async function newPage(browser, options) {
  const page = await (await browser.newContext(options)).newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    const isOurs = ["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall");
    if (isOurs) problems.push(message.text());
  });
  return Object.assign(page, { problems });
}

/** An empty page beside the bake, the examples and the engines, all served from the disk. */
export async function openGame(browser, { root, manifest }) {
  const page = await newPage(browser, { viewport: manifest.picture });
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const homes = [root, import.meta.dirname, join(import.meta.dirname, "examples")];
    const path = homes.map((home) => join(home, decodeURIComponent(pathname))).find(existsSync);
    if (pathname !== "/") return route.fulfill(path ? { path } : { status: 404 });
    const body = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
      <link rel="icon" href="data:,"><body style="margin: 0; overflow: hidden; background: #f0f">`;
    return route.fulfill({ body, contentType: "text/html" });
  });
  await page.goto("http://localhost/");
  return page;
}

/** Opens `preview.html` as a double-click does. */
export async function openPreview(browser, { folder }, options = {}) {
  const page = await newPage(browser, { viewport: { width: 1280, height: 800 }, ...options });
  page.on("request", (request) => /^(file|data):/.test(request.url()) || page.problems.push(request.url()));
  // The same scatter in every run.
  await page.addInitScript(() => {
    let state = 12345;
    Math.random = () => {
      state = (state * 48271) % 2147483647;
      return state / 2147483647;
    };
  });
  await page.goto(pathToFileURL(join(folder, "preview.html")).href);
  await ready(page);
  return page;
}

export async function ready(page) {
  await page.waitForFunction(() => "jigsaw" in window);
  await frames(page);
}

export function frames(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Where on the page a piece's centre is, or where it would be if it moved with the piece `anchor`. */
export function spot(page, id, anchor = id) {
  const find = ([id, anchor]) => {
    const { bake, board, game } = window.jigsaw;
    const { center } = bake.pieces[id];
    const { x, y } = board.camera.toStage(anchor === null ? center : game.toTable(game.groupOf[anchor], center));
    return { x: x + board.stage.offsetLeft, y: y + board.stage.offsetTop };
  };
  return page.evaluate(find, [id, anchor]);
}

export async function screenshot(page) {
  await frames(page);
  return PNG.sync.read(await page.screenshot());
}

export function readPng(...path) {
  return PNG.sync.read(readFileSync(join(...path)));
}

/** The largest difference in red, green or blue of each pixel, sorted. */
export function differences(a, b) {
  if (a.width !== b.width || a.height !== b.height) throw new Error("the pictures differ in size");
  const apart = (at) => Math.abs(a.data[at] - b.data[at]);
  const each = (_, pixel) => Math.max(apart(4 * pixel), apart(4 * pixel + 1), apart(4 * pixel + 2));
  return Uint8Array.from({ length: a.width * a.height }, each).sort();
}

/** The value that `share` of a sorted list does not pass. */
export function quantile(sorted, share) {
  return sorted[Math.ceil(share * sorted.length) - 1];
}
