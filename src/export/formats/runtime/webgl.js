// Loads a bake that was made with `--export runtime`, and draws it in WebGL 2 with one draw call.

import { cellOf, piecesOf } from "./level.js";
import {
  filesAt,
  holds,
  lasting,
  makeBatch,
  makeDataTexture,
  makePicture,
  makeProgram,
  seenFrom,
  uniformsOf,
} from "./web.js";

/** @import { Pose } from "./web.js" */
/**
 * @typedef {object} Choices
 * @property {string | URL} [base] The bake's folder. By default, the one above this script.
 * @property {ImageBitmapSource} [picture] In place of the bake's own. It is scaled to cover the puzzle.
 * @property {boolean} [shadows]
 */

const MASKS = ["flat", "tab", "blank", "distance"];
const [PIECE, SHADOW, LIFTED_SHADOW, GLOW] = [0, 1, 2, 3];
/** How much further than its piece a shadow or glow reaches, in cells. */
const HALO = 0.12;

/** @param {WebGL2RenderingContext} gl @param {Choices} choices */
export async function loadPuzzle(gl, choices = {}) {
  const files = filesAt(choices.base);
  const [manifest, level, { tabs }] = await Promise.all(
    ["manifest.json", "runtime/level.json", "runtime/tabs.json"].map(files.json),
  );
  const [vertex, fragment] = await Promise.all(["runtime/piece.vert", "runtime/piece.frag"].map(files.text));
  const masks = await Promise.all(MASKS.map((name) => files.blob(`runtime/${name}.png`)));
  const source = choices.picture ?? (await files.blob(manifest.runtime.picture));

  /** @param {{texture: WebGLTexture}} picture */
  async function batchWith({ texture }) {
    /** @type {Record<string, WebGLTexture>} */
    const textures = { picture: texture };
    for (const [at, name] of MASKS.entries()) textures[`${name}_mask`] = await makeDataTexture(gl, masks[at], gl.RGBA);
    return makeBatch(gl, makeProgram(gl, vertex, fragment), textures, 4);
  }
  const picture = await makePicture(gl, source);
  const batch = lasting(gl, await batchWith(picture), async () => batchWith(await makePicture(gl, source)));

  const [{ width, height }, pieces] = [level, piecesOf(level, tabs)];
  const scale = Math.max(width / picture.width, height / picture.height);
  const [across, down] = [1 / (scale * picture.width), 1 / (scale * picture.height)];
  /** A game may change these between frames. @type {Record<string, number[]>} */
  const uniforms = {
    ...uniformsOf(manifest),
    cell_size: cellOf(level),
    cover: [(1 - across * width) / 2, (1 - down * height) / 2, across, down],
  };

  /** @param {Pose[]} poses @param {number} role */
  const quads = (poses, role) =>
    poses.map(({ id, x, y, angle }) => {
      const { bounds, home, codes } = pieces[id];
      const [[left, top, wide, high], by] = [bounds, role === PIECE ? 0 : HALO * level.cell_size];
      return [left - by, top - by, wide + 2 * by, high + 2 * by, home.x, home.y, 0, 0, ...codes, x, y, angle, role];
    });

  /**
   * @param {Pose[]} poses From the bottom of the pile to the top.
   * @param {number[]} view The left, top, width and height of what fills the viewport, in picture pixels.
   */
  function draw(poses, view = [0, 0, width, height]) {
    // All shadows of one height go under all its pieces, so that joined pieces cast one.
    const all = [false, true].flatMap((isLifted) => {
      const layer = poses.filter(({ lifted }) => Boolean(lifted) === isLifted);
      const glowing = layer.filter(({ selected }) => selected);
      const shadows = choices.shadows ? quads(layer, isLifted ? LIFTED_SHADOW : SHADOW) : [];
      return [...shadows, ...quads(layer, PIECE), ...quads(glowing, GLOW)];
    });
    batch.draw(all, { ...uniforms, view });
  }

  /** The topmost pose whose piece holds a point of the table. @param {Pose[]} poses @param {number} x @param {number} y */
  function pieceAt(poses, x, y) {
    const under = poses.filter((pose) => holds(pieces[pose.id], seenFrom(pose, { x, y })));
    return under.findLast(({ lifted }) => lifted) ?? under.at(-1);
  }

  /** @type {Pose[]} */
  const solved = pieces.map(({ id, home }) => ({ id, ...home, angle: 0 }));
  return { manifest, width, height, pieces, solved, uniforms, draw, pieceAt, close: batch.close };
}
