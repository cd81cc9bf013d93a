// One finger or the mouse drags a piece or the table, and a tap turns a piece. Two fingers or the wheel zoom.

import { clamp } from "./camera.js";

/** @import { Container, FederatedPointerEvent } from "pixi.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Game, Point } from "./game.js" */

/** A finger that moves fewer screen pixels than this has tapped. */
const TAP = 8;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b */
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @param {Container} stage @param {Game} game @param {Camera} camera */
export function listen(stage, game, camera) {
  const { view, screen } = camera;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let travelled = 0;
  Object.assign(stage, { eventMode: "static", hitArea: screen });

  stage.on("pointerdown", ({ pointerId, global, target, button, isPrimary }) => {
    if (button !== 0) return;
    // A touch that the system took over was never released.
    if (isPrimary) fingers.clear();
    fingers.set(pointerId, global.clone());
    travelled = fingers.size === 1 ? 0 : TAP;
    game.putDown();
    if (fingers.size === 1) game.pickUp(target);
  });

  stage.on("globalpointermove", ({ pointerId, global }) => {
    const from = fingers.get(pointerId);
    if (!from) return;
    // A piece that was dropped off the screen would seem lost.
    const to = { x: clamp(global.x, 0, screen.width), y: clamp(global.y, 0, screen.height) };
    const other = [...fingers.values()].find((finger) => finger !== from);
    fingers.set(pointerId, to);
    travelled += distance(from, to);
    if (other) camera.move(middle(from, other), middle(to, other), distance(to, other) / distance(from, other) || 1);
    else if (game.held.length > 0) game.drag({ x: (to.x - from.x) / view.scale.x, y: (to.y - from.y) / view.scale.y });
    else camera.move(from, to);
  });

  /** @param {FederatedPointerEvent} event */
  function release({ pointerId, global }) {
    if (!fingers.delete(pointerId)) return;
    if (travelled < TAP) game.turn(view.toLocal(global));
    game.putDown();
  }
  stage.on("pointerup", release).on("pointerupoutside", release);
  stage.on("wheel", ({ global, deltaY, deltaMode }) => {
    const pixels = deltaMode === 0 ? deltaY : 30 * deltaY;
    camera.move(global, global, Math.exp(-0.002 * clamp(pixels, -200, 200)));
  });
}
