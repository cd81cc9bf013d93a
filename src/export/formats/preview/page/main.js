// Ties the controls to the scenes, and keeps the game between visits.

import { Bake, REACH } from "./bake.js";
import { Board, element } from "./board.js";
import { Game } from "./game.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { Inspect } from "./inspect.js";
import { Play } from "./play.js";
import { Saves } from "./saves.js";

const bake = new Bake(JSON.parse(element("bake", HTMLScriptElement).text));
const { manifest } = bake;
const board = new Board();
const game = new Game(bake);
const inspect = new Inspect(bake, board);
const play = new Play(game, board, save);
const [guide, turning, explode, goTo] = ["guide", "turning", "explode", "go-to"].map((id) =>
  element(id, HTMLInputElement),
);
const layer = element("layer", HTMLSelectElement);

const cells = manifest.grid ? `${manifest.grid.columns} × ${manifest.grid.rows} grid` : manifest.lattice;
const size = `${manifest.picture.width} × ${manifest.picture.height} px`;
const count = `${bake.pieces.length} piece${bake.pieces.length === 1 ? "" : "s"}`;
const cut = manifest.cut_lines ? ["cut lines", size] : [cells, size, manifest.masks.name, `seed ${manifest.seed}`];
const facts = [count, ...cut].join(" · ");
const saves = new Saves(bake);
const UNSAVED = "This game cannot be saved, as the browser's storage is off or full.";
/** The stage's width over its height when it was last looked at. */
let proportions = board.camera.width / board.camera.height;
/** What is said about the images, which comes before any other news. */
let trouble = "";

function showStatus() {
  const progress = game.progress();
  element("progress", HTMLProgressElement).value = progress;
  element("percent", HTMLElement).textContent = `${Math.floor(progress * 100 + 1e-6)}%`;
  const solved = progress === 1 && board.scene === play ? `Solved: ${count}.` : "";
  const unsaved = saves.hasFailed && board.scene === play ? UNSAVED : "";
  const isUnknown = board.scene === inspect && goTo.value !== "" && !(goTo.valueAsNumber in bake.pieces);
  const unknown = isUnknown ? `There is no piece ${goTo.value}. The ids run from 0 to ${goTo.max}.` : "";
  element("news", HTMLElement).textContent = trouble || solved || unsaved || unknown;
}

/** @param {string} name */
async function load(name) {
  trouble = "Loading…";
  showStatus();
  const [missing] = await bake.load(name);
  trouble = missing ? `${missing} is missing. Keep this page in the folder that it was baked in.` : "";
  showStatus();
  play.refresh();
  board.repaint();
}

function save() {
  saves.write({ turning: game.turning, groups: game.groups, table: game.table });
  showStatus();
}

function restore() {
  const saved = saves.read();
  play.letGo();
  game.restore(saved);
  guide.checked = play.showsGuide = saved.guide !== false;
  turning.checked = game.turning = saved.turning === true;
  if (board.camera.isFitted) board.fit();
  board.repaint();
  showStatus();
}

function scatter() {
  play.letGo();
  play.shine = undefined;
  game.scatter(board.camera.width / board.camera.height);
  board.fit();
}

/** When a phone is turned, a game that has not begun is dealt for its new shape. Any other keeps the size of its pieces. */
function followScreen() {
  const [before, now] = [proportions, board.camera.width / board.camera.height];
  proportions = now;
  if (Math.max(now / before, before / now) < 1.5 || game.progress() === 1) return;
  if (!saves.read().groups && !saves.hasFailed) scatter();
  else if (board.scene === play) board.camera.isFitted = false;
}

/** @param {string} [mode] */
function enter(mode = "inspect") {
  const scene = mode === "inspect" ? inspect : play;
  play.putDown();
  inspect.choose(undefined);
  play.sweeps = mode === "sweep";
  document.body.dataset.mode = mode;
  for (const radio of element("mode", HTMLFieldSetElement).querySelectorAll("input"))
    radio.checked = radio.value === mode;
  if (board.scene !== scene) {
    board.scene = scene;
    board.fit();
  }
  showStatus();
}

/** @param {string} id @param {string} type @param {(value: string) => void} act */
function on(id, type, act) {
  element(id, HTMLElement).addEventListener(type, ({ target }) => {
    act(/** @type {HTMLInputElement} */ (target).value);
    board.repaint();
  });
}

document.title = element("name", HTMLElement).textContent = bake.name;
element("facts", HTMLElement).textContent = facts;
layer.append(...Object.keys(manifest.layers ?? {}).map((name) => new Option(name)));
element("layers", HTMLElement).hidden = !manifest.layers;

goTo.max = String(bake.pieces.length - 1);

board.reach = REACH * manifest.cell_size;
board.onResize = followScreen;
scatter();
restore();
enter(saves.read().mode);
// Another tab has played, or may have while this page waited in the history.
addEventListener("storage", ({ key }) => key === saves.key && restore());
addEventListener("pageshow", ({ persisted }) => persisted && restore());

on("mode", "change", (mode) => {
  enter(mode);
  saves.write({ mode });
  showStatus();
});
on("background", "change", (value) => document.body.setAttribute("data-background", value));
on("explode", "input", () => inspect.drawApart(explode.valueAsNumber));
on("layer", "change", async () => {
  await load(layer.value);
  inspect.show(layer.value);
});
on("go-to", "input", () => {
  if (goTo.valueAsNumber in bake.pieces) inspect.goTo(goTo.valueAsNumber);
  else inspect.choose(undefined);
  showStatus();
});
on("close-card", "click", () => inspect.choose(undefined));
on("guide", "change", () => {
  play.showsGuide = guide.checked;
  saves.write({ guide: guide.checked });
});
on("turning", "change", () => {
  play.putDown();
  game.setTurning(turning.checked);
  save();
});
on("scatter", "click", () => {
  if (game.progress() % 1 !== 0 && !confirm("Scatter the pieces and lose your progress?")) return;
  scatter();
  save();
});
on("keys", "toggle", () => element("keys", HTMLElement).matches(":popover-open") || board.table.focus());
on("zoom-in", "click", () => board.camera.magnify(1.5));
on("zoom-out", "click", () => board.camera.magnify(1 / 1.5));
on("fit", "click", () => board.fit());
listenToPointers(board, () => play.sweeps);
listenToKeys(board);
await load("");

// For the browser's console, and for tests.
Object.assign(window, { jigsaw: { bake, board, game, inspect, play } });
