// Opens a pack's puzzles as Phaser containers.

import { loadSprites } from "./sprites.js";
import { holds } from "./web.js";

/** @import { GameObjects, Scene } from "phaser" */
/** @import { Engine } from "./sprites.js" */
/** @import { Piece } from "./web.js" */

/** @param {Piece} piece @param {number} x @param {number} y */
const isOn = (piece, x, y) => holds(piece, { x, y });

/** Textures are named across the whole game. */
let pagesMade = 0;

/** @param {Scene} scene @param {string | URL} [base] The pack's folder. By default, the one above this script. */
export function loadPack(scene, base) {
  return loadSprites(base, ({ pages, frames, close }) => {
    const keys = pages.map(() => `jigsaw-bake-${pagesMade++}`);
    // As an image, a canvas is not read back into memory.
    for (const [at, page] of pages.entries()) scene.textures.addImage(keys[at], /** @type {any} */ (page));
    let stop = () => {};
    /** @type {Engine<GameObjects.Container>} */
    const engine = {
      box: () => scene.make.container({}, false),
      sprite(part, id, tint) {
        const { page, rect, pivot, scale } = frames[part][id];
        const [texture, frame] = [scene.textures.get(keys[page]), `${part}-${id}`];
        if (!texture.has(frame)) texture.add(frame, 0, rect[0], rect[1], rect[2], rect[3]);
        return scene.make
          .image({ key: keys[page], frame }, false)
          .setOrigin(pivot[0], pivot[1])
          .setScale(scale)
          .setTint(tint);
      },
      add: (parent, child) => parent.add(child),
      listen: (box, piece) =>
        box.setInteractive({
          hitArea: piece,
          hitAreaCallback: isOn,
        }),
      isGone: (box) => !box.scene,
      place(box) {
        const parent = box.parentContainer ?? box.displayList;
        if (!parent || !box.visible || box.scaleX !== 1 || box.scaleY !== 1) return undefined;
        return { parent, index: parent.getIndex(box) };
      },
      turnOnScreen: (box) => box.rotation + (box.parentContainer ? engine.turnOnScreen(box.parentContainer) : 0),
      everyFrame(view, update) {
        scene.add.existing(view);
        scene.events.on("prerender", update);
        stop = () => {
          scene.events.off("prerender", update).off("shutdown", stop);
          for (const key of keys.splice(0)) scene.textures.remove(key);
          close();
        };
        scene.events.once("shutdown", stop);
      },
      refresh: (page) => scene.textures.get(keys[page]).source[0].update(),
      close(boxes) {
        for (const box of boxes) box.destroy();
        stop();
      },
    };
    return engine;
  });
}
