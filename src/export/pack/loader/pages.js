// Draws a level onto atlas pages, for engines that show only their own sprites.

import { FACE, GLOW, openLevel } from "./webgl.js";

/** @import { Choices, Pack } from "./pack.js" */
/** @import { Piece } from "./web.js" */
/** @typedef {"face" | "wall" | "shadow" | "glow"} Part */
/** @typedef {Awaited<ReturnType<typeof drawPages>>} Pages */
/**
 * @typedef {object} Frame
 * @property {number} page
 * @property {number[]} rect Its left, top, width and height there.
 * @property {number[]} pivot In fractions of that.
 * @property {number} scale Picture pixels to a texel.
 */

/** In texels. A page grows past the first only for a piece that needs it. */
const [USUAL_SIDE, LONGEST_SIDE, GAP] = [2048, 4096, 4];
/** How much further than its face a halo reaches, and its texels, both for one cell. */
const [HALO, HALO_TEXELS] = [0.16, 20];
/** Off the picture, a face shows only the card. */
const BARE_CARD = { cover: [9, 9, 0, 0], background: [0.69, 0.63, 0.53, 1], groove: [0], stroke_width: [0] };

/** A page may have only a few contexts, so all puzzles share one. @type {WebGL2RenderingContext | null} */
let shared = null;

function sharedContext() {
  if (!shared || shared.isContextLost())
    shared = document.createElement("canvas").getContext("webgl2", { antialias: false });
  if (!shared) throw new Error("Cutting a puzzle needs WebGL 2.");
  return shared;
}

/**
 * @param {Pack} pack @param {string | null} name @param {string | number} level
 * @param {Choices & {resolution?: number}} choices The resolution is in texels to a pixel of the picture.
 */
export async function drawPages(pack, name, level, choices) {
  const [found, gl] = [pack.find(name, level, choices), sharedContext()];
  const { puzzle, drawRole } = await openLevel(gl, pack, found, choices);
  const { width, height, pieces, cellSize, uniforms, close } = puzzle;
  const longest = pieces.reduce((most, { bounds }) => Math.max(most, bounds[2], bounds[3]), 0);
  const fine = Math.min(choices.resolution ?? 1, (LONGEST_SIDE - 4 * GAP) / longest);
  const soft = Math.min(HALO_TEXELS / cellSize, fine / 2);
  /** @type {HTMLCanvasElement[]} */
  const pages = [];

  /** Gives the pages that it drew. @param {Frame[]} frames @param {number} role @param {Record<string, number[]>} changes */
  function paint(frames, role, changes) {
    const painted = gl.isContextLost() ? [] : [...new Set(frames.map(({ page }) => page))];
    for (const at of painted) {
      const poses = frames.flatMap(({ page, rect, pivot, scale }, id) => {
        const [x, y] = [0, 1].map((axis) => (rect[axis] + pivot[axis] * rect[axis + 2]) * scale);
        return page === at ? [{ id, x, y, angle: 0 }] : [];
      });
      const [{ width, height }, { scale }] = [pages[at], frames[0]];
      Object.assign(gl.canvas, { width, height });
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      drawRole(poses, role, { ...changes, thickness: [0], view: [0, 0, width * scale, height * scale] });
      pages[at].getContext("2d")?.clearRect(0, 0, width, height);
      pages[at].getContext("2d")?.drawImage(gl.canvas, 0, 0);
    }
    return painted;
  }

  /** @param {number} role @param {number} density @param {Record<string, number[]>} changes */
  function add(role, density, changes) {
    const { frames, sizes } = arrange(pieces, density, role === FACE ? 0 : HALO * cellSize, pages.length);
    for (const [width, height] of sizes) pages.push(Object.assign(document.createElement("canvas"), { width, height }));
    paint(frames, role, changes);
    return frames;
  }

  /** @type {Record<Part, Frame[]>} */
  const frames = {
    face: add(FACE, fine, {}),
    wall: add(FACE, fine / 2, BARE_CARD),
    shadow: add(GLOW, soft, { glow_color: [0, 0, 0, 0.26] }),
    glow: add(GLOW, soft, {}),
  };
  /** Draws the faces again, and gives the pages that changed. @param {number} finish */
  const shine = (finish) => paint(frames.face, FACE, { finish: [finish] });
  return { width, height, cellSize, pieces, light: uniforms.light_angle[0], pages, frames, shine, close };
}

/**
 * Puts the pieces on shelves, and gives the size of each page that they fill.
 * @param {Piece[]} pieces @param {number} density @param {number} margin In picture pixels. @param {number} firstPage
 */
function arrange(pieces, density, margin, firstPage) {
  /** @type {Frame[]} */
  const frames = pieces.map(({ bounds }) => {
    const [width, height] = [2, 3].map((axis) => Math.ceil((bounds[axis] + 2 * margin) * density) + 2);
    const pivot = [width, height].map((side, axis) => (1 + (margin - bounds[axis]) * density) / side);
    return { page: 0, rect: [0, 0, width, height], pivot, scale: 1 / density };
  });
  const side = frames.reduce((most, { rect }) => Math.max(most, rect[2], rect[3]), USUAL_SIDE);
  let [x, y, size] = [0, 0, [0, 0]];
  const sizes = [size];
  for (const frame of [...frames].sort((a, b) => b.rect[3] - a.rect[3])) {
    const [, , width, height] = frame.rect;
    if (x + width > side) [x, y] = [0, size[1] + GAP];
    if (y + height > side) {
      [x, y, size] = [0, 0, [0, 0]];
      sizes.push(size);
    }
    Object.assign(frame, { page: firstPage + sizes.length - 1, rect: [x, y, width, height] });
    [size[0], size[1]] = [Math.max(size[0], x + width), Math.max(size[1], y + height)];
    x += width + GAP;
  }
  return { frames, sizes };
}
