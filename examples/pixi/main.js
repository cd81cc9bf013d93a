// Goes between the menu and a game.

import { del, get, set } from "idb-keyval";
import { Application } from "pixi.js";
import { Camera } from "./camera.js";
import { listen } from "./fingers.js";
import { Game } from "./game.js";
import { loadPack } from "./jigsaw/pixi.js";
import { element, showMenu } from "./menu.js";
import { scatter } from "./scatter.js";

/** @import { Choice } from "./menu.js" */

const app = new Application();
const pack = loadPack("puzzles");
/** The game on the table, for the browser's console. @type {{game?: Game}} */
const current = Object.assign(window, { game: undefined });

/** @param {Choice} choice */
async function play(choice) {
  const { name, level, cut, picture, turning } = choice;
  const puzzle = await (await pack).open(name, level, { cut, picture, resolution: 1.5 });
  const game = new Game(puzzle, turning);
  if (!game.restore(await get(choice.key))) scatter(puzzle, app.screen.width / app.screen.height, turning);
  app.stage.addChild(puzzle.view);
  const camera = new Camera(puzzle, app.screen);
  listen(app.stage, game, camera);

  const showProgress = () => {
    element("progress").textContent = game.isSolved ? "Solved!" : `${game.placed} of ${puzzle.pieces.length}`;
  };
  game.onMove = () => {
    showProgress();
    if (game.isSolved) del(choice.key);
    else set(choice.key, game.save());
  };
  /** @param {{deltaMS: number}} ticker */
  const shine = ({ deltaMS }) => {
    if (!game.isSolved || puzzle.finish === 1) return;
    puzzle.finish = Math.min(puzzle.finish + deltaMS / 2000, 1);
    camera.approachPicture(Math.min(deltaMS / 200, 1));
  };
  app.ticker.add(shine);
  const refit = () => (game.isSolved ? camera.approachPicture(1) : camera.showTable());
  app.renderer.on("resize", refit);

  const leave = () => {
    app.ticker.remove(shine);
    app.renderer.off("resize", refit);
    app.stage.removeAllListeners();
    puzzle.close();
    current.game = undefined;
    // Neither may be pressed again by a key, or by a second click.
    for (const button of [element("back"), element("again")]) Object.assign(button, { onclick: null }).blur();
  };
  element("back").onclick = async () => {
    leave();
    showMenu(await pack, play);
  };
  element("again").onclick = async () => {
    if (!confirm("Scatter all the pieces again?")) return;
    leave();
    element("progress").textContent = "Cutting…";
    await del(choice.key);
    play(choice);
  };
  element("lid").setAttribute("src", choice.thumbnail);
  showProgress();
  current.game = game;
}

// With an await outside a function, PixiJS never starts in a Vite build.
async function start() {
  const canvas = element("table");
  await app.init({ canvas, resizeTo: window, resolution: devicePixelRatio, autoDensity: true, background: "#546170" });
  await showMenu(await pack, play);
}

start();
