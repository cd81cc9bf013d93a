// Draws a pack's puzzles in WebGL 2, each with one draw call.

import { groupsOf, layOut, readPack } from "./pack.js";
import { FRAGMENT, VERTEX } from "./shaders.js";
import {
  channels,
  holds,
  lasting,
  makeBatch,
  makeDataTexture,
  makePicture,
  makeProgram,
  seenFrom,
  uniformsOf,
} from "./web.js";

/** @import { Choices, Die, Pack } from "./pack.js" */
/** @import { Pose } from "./web.js" */

/** What a quad draws. The shader goes by these numbers. */
export const [FACE, WALL, SHADOW, LIFTED_SHADOW, GLOW] = [0, 1, 2, 3, 4];

/** @param {WebGL2RenderingContext} gl @param {string | URL} [base] The pack's folder. By default, the one above this script. */
export async function loadPack(gl, base) {
  const pack = await readPack(base);
  return {
    puzzles: pack.puzzles,
    dies: pack.dies,
    address: pack.files.address,
    /** @param {string | null} name @param {string | number} level @param {Choices} choices */
    open: async (name, level, choices = {}) =>
      (await openLevel(gl, pack, pack.find(name, level, choices), choices)).puzzle,
  };
}

/**
 * The puzzle that a game gets, and a way to draw single quads of it.
 * @param {WebGL2RenderingContext} gl @param {Pack} pack
 * @param {ReturnType<Pack["find"]>} found @param {Choices} choices
 */
export async function openLevel(gl, { files, look }, found, { picture: given, shadows = true }) {
  const source = given ?? (await files.blob(found.pictureFile));
  const picture = await makePicture(gl, source);
  const layout = found.layout(picture);
  /** @param {unknown} error @returns {never} */
  const giveUp = (error) => {
    gl.deleteTexture(picture.texture);
    throw error;
  };
  /** @type {Die} */
  const die = await files.json(layout.file).catch(giveUp);
  const [{ width, height }, level, page] = [layout, layOut(die, layout), await files.blob(die.page).catch(giveUp)];
  const { pieces, cellSize } = level;

  /** @param {{texture: WebGLTexture}} picture */
  const batchWith = async ({ texture }) =>
    makeBatch(
      gl,
      makeProgram(gl, VERTEX, FRAGMENT),
      { picture: texture, page: await makeDataTexture(gl, page, gl.RED) },
      3,
    );
  const batch = lasting(gl, await batchWith(picture), async () => batchWith(await makePicture(gl, source)));

  /** A game may change these between frames. @type {Record<string, number[]>} */
  const uniforms = {
    ...uniformsOf(look),
    background: channels(look.background),
    wall_color: [0.72, 0.65, 0.54, 1],
    thickness: [0.05],
    finish: [0],
  };
  const fixed = {
    die: [die.width, die.height, die.cell_size, die.range],
    page_size: die.page_size,
    bevel_width: [die.bevel_width],
    axes: level.axes,
    cover: layout.cover,
    turned: [Number(layout.turned)],
    cell_size: [cellSize],
  };

  /** @param {Pose} pose @param {number} role */
  function quad({ id, x, y, angle }, role) {
    const { face, halo, center } = die.pieces[id];
    return [...(role < SHADOW ? face : halo), ...center, x, y, angle, role];
  }

  /** @param {Pose[]} group */
  function quadsOf(group) {
    const shadow = shadows ? [group[0].lifted ? LIFTED_SHADOW : SHADOW] : [];
    const glow = group.some(({ selected }) => selected) ? [GLOW] : [];
    return [...shadow, ...glow, WALL, FACE].flatMap((role) => group.map((pose) => quad(pose, role)));
  }

  /** The sets of joined pieces, from the bottom of the pile to the top. @param {Pose[]} poses */
  const groups = (poses) => groupsOf(level, poses);

  /**
   * @param {Pose[]} poses From the bottom of the pile to the top.
   * @param {number[]} view The left, top, width and height of what fills the viewport, in picture pixels.
   */
  function draw(poses, view = [0, 0, width, height]) {
    batch.draw(groups(poses).flatMap(quadsOf), { ...uniforms, ...fixed, view });
  }

  /** The topmost pose whose piece holds a point of the table. @param {Pose[]} poses @param {number} x @param {number} y */
  function pieceAt(poses, x, y) {
    return groups(poses)
      .flat()
      .findLast((pose) => holds(pieces[pose.id], seenFrom(pose, { x, y })));
  }

  /** @type {Pose[]} */
  const solved = pieces.map(({ id, home }) => ({ id, ...home, angle: 0 }));
  return {
    puzzle: { width, height, cellSize, pieces, solved, uniforms, draw, groups, pieceAt, close: batch.close },
    /** @param {Pose[]} poses @param {number} role @param {Record<string, number[]>} changes To the uniforms. */
    drawRole: (poses, role, changes) =>
      batch.draw(
        poses.map((pose) => quad(pose, role)),
        { ...uniforms, ...fixed, ...changes },
      ),
  };
}
