// Ties the controls to the scenes, and keeps the game between visits.

import { Bake } from "./bake.js";
import { Board, element } from "./board.js";
import { Game } from "./game.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { Inspect } from "./inspect.js";
import { Play } from "./play.js";

const bake = new Bake(JSON.parse(element("bake", HTMLScriptElement).text));
const { manifest } = bake;
const board = new Board();
const game = new Game(bake);
const inspect = new Inspect(bake, board);
const play = new Play(game, board, save);
const [guide, turning, explode] = ["guide", "turning", "explode"].map((id) => element(id, HTMLInputElement));
const layer = element("layer", HTMLSelectElement);

const cells = manifest.grid ? `${manifest.grid.columns} × ${manifest.grid.rows} grid` : manifest.lattice;
const size = `${manifest.picture.width} × ${manifest.picture.height} px`;
const count = `${bake.pieces.length} piece${bake.pieces.length === 1 ? "" : "s"}`;
const facts = [count, cells, size, manifest.masks.name, `seed ${manifest.seed}`].join(" · ");
// A bake with another cut in the same folder starts afresh.
const savedAs = `jigsaw-bake ${location.pathname} ${facts} ${JSON.stringify(bake.pieces[0].edges.slice(0, 8))}`;

/** @param {string} text */
function tell(text) {
  element("news", HTMLElement).textContent = text;
}

/** @param {string} name */
async function load(name) {
  tell("Loading…");
  const missing = await bake.load(name);
  tell(missing.length > 0 ? `${missing[0]} is missing. Keep this page in the folder that it was baked in.` : "");
  return missing.length === 0;
}

function save() {
  const progress = game.progress();
  element("progress", HTMLProgressElement).value = progress;
  element("percent", HTMLElement).textContent = `${Math.floor(progress * 100 + 1e-6)}%`;
  if (isLoaded) tell(progress === 1 && board.scene === play ? `Solved: ${count}.` : "");
  const saved = {
    mode: document.body.dataset.mode,
    guide: play.showsGuide,
    turning: game.turning,
    groups: game.groups,
  };
  try {
    localStorage.setItem(savedAs, JSON.stringify(saved));
  } catch {
    // Storage is off or full. The game goes on without it.
  }
}

/** @returns {string} The mode that was last used. */
function restore() {
  try {
    const saved = JSON.parse(localStorage.getItem(savedAs) ?? "{}");
    game.restore(saved.groups);
    guide.checked = play.showsGuide = saved.guide !== false;
    turning.checked = game.turning = saved.turning === true;
    return ["play", "sweep"].includes(saved.mode) ? saved.mode : "inspect";
  } catch {
    return "inspect";
  }
}

function scatter() {
  play.putDown();
  play.shine = undefined;
  game.scatter(board.camera.width / board.camera.height);
  board.fit();
  board.repaint();
  save();
}

/** @param {string} mode */
function enter(mode) {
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
  board.repaint();
  save();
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

const isLoaded = await load("");
const lastMode = restore();
if (game.groups.length === 0) game.scatter(board.camera.width / board.camera.height);
enter(lastMode);

on("mode", "change", enter);
on("background", "change", (value) => document.body.setAttribute("data-background", value));
on("explode", "input", () => {
  inspect.explode = explode.valueAsNumber;
  if (board.camera.isFitted) board.fit();
});
on("layer", "change", async () => {
  await load(layer.value);
  inspect.layer = layer.value;
  board.repaint();
});
on("guide", "change", () => {
  play.showsGuide = guide.checked;
  save();
});
on("turning", "change", () => {
  play.putDown();
  game.turning = turning.checked;
  for (const group of game.groups.filter((group) => !game.isHome(group))) {
    const steps = game.turning ? Math.floor(Math.random() * game.turns) : game.turns - group.turn;
    game.turn(group, game.center(group.members[0]), steps);
  }
  save();
});
on("scatter", "click", () => {
  if (game.progress() % 1 === 0 || confirm("Scatter the pieces and lose your progress?")) scatter();
});
on("zoom-in", "click", () => board.camera.magnify(1.5));
on("zoom-out", "click", () => board.camera.magnify(1 / 1.5));
on("fit", "click", () => board.fit());
listenToPointers(board, () => play.sweeps);
listenToKeys(board);

// For the browser's console, and for tests.
Object.assign(window, { jigsaw: { bake, board, game, inspect, play } });
