// Opens a pack's puzzles as PixiJS 8 containers.

import { CanvasSource, Container, Rectangle, Sprite, Texture } from "pixi.js";
import { loadSprites } from "./sprites.js";
import { holds } from "./web.js";

/** @import { Engine } from "./sprites.js" */

/** @param {string | URL} [base] The pack's folder. By default, the one above this script. */
export function loadPack(base) {
  return loadSprites(base, ({ pages, frames, close }) => {
    const sources = pages.map((resource) => new CanvasSource({ resource, resolution: 1, autoGenerateMipmaps: true }));
    /** @type {Engine<Container>} */
    const engine = {
      box: () => new Container(),
      sprite(part, id, tint) {
        const { page, rect, pivot, scale } = frames[part][id];
        const texture = new Texture({ source: sources[page], frame: new Rectangle(...rect) });
        return new Sprite({ texture, anchor: { x: pivot[0], y: pivot[1] }, scale, tint });
      },
      add: (parent, child) => parent.addChild(child),
      listen(box, piece) {
        const hitArea = { contains: (/** @type {number} */ x, /** @type {number} */ y) => holds(piece, { x, y }) };
        Object.assign(box, { hitArea, eventMode: "static", interactiveChildren: false });
      },
      isGone: (box) => box.destroyed,
      place(box) {
        const { parent, visible, scale } = box;
        if (!parent || !visible || scale.x !== 1 || scale.y !== 1) return undefined;
        if (parent.sortableChildren) parent.sortChildren();
        return { parent, index: parent.children.indexOf(box) };
      },
      turnOnScreen: (box) => box.rotation + (box.parent ? engine.turnOnScreen(box.parent) : 0),
      everyFrame(view, update) {
        view.onRender = update;
      },
      refresh: (page) => sources[page].update(),
      close(boxes) {
        for (const box of boxes) box.destroy({ children: true });
        for (const source of sources) source.destroy();
        close();
      },
    };
    return engine;
  });
}
