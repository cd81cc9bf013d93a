// Loads a bake or a pack from the files round it, and draws a puzzle in WebGL 2 with one draw call.

import { cellOf, holds, piecesOf } from "./level.js";

/** @import { Level, Tab } from "./level.js" */
/** @typedef {{bevel: number, groove: number, light: number, overlap: number, stroke?: {width: number, color: string}}} Look */
/** @typedef {{name: string, picture: string, thumbnail: string, levels: {name: string, file: string}[]}} Listed */
/** @typedef {{program: WebGLProgram, masks: WebGLTexture[], tabs: Tab[]}} Shared */
/** @typedef {{picture?: ImageBitmapSource, shadows?: boolean}} Choices A picture is scaled to cover the level. */
/**
 * @typedef {object} Pose
 * @property {number} id
 * @property {number} x Of its pivot.
 * @property {number} y
 * @property {number} angle Clockwise, in radians.
 * @property {boolean} [lifted] It lies above all that are not, and casts its shadow on them.
 * @property {boolean} [selected] It glows.
 */

const MASKS = ["flat", "tab", "blank", "distance"];
const [PIECE, SHADOW, LIFTED_SHADOW, GLOW] = [0, 1, 2, 3];
const FLOATS_PER_QUAD = 16;
/** How much further than its piece a shadow or glow reaches, in cells. */
const HALO = 0.12;

/** The address of a file that the manifest or the index names. @param {string} file */
function address(file) {
  return new URL(`../${file.split("/").map(encodeURIComponent).join("/")}`, import.meta.url).href;
}

/** @param {string} file */
async function load(file) {
  const response = await fetch(address(file));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** @param {WebGL2RenderingContext} gl */
async function loadProgram(gl) {
  const program = gl.createProgram();
  for (const [file, kind] of Object.entries({ "piece.vert": gl.VERTEX_SHADER, "piece.frag": gl.FRAGMENT_SHADER })) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, await (await load(`runtime/${file}`)).text());
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${file}: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** @param {WebGL2RenderingContext} gl @param {string | ImageBitmapSource} from @param {boolean} hasMipmaps */
async function loadTexture(gl, from, hasMipmaps) {
  const isOurs = typeof from === "string";
  const source = isOurs ? await (await load(from)).blob() : from;
  const colorSpaceConversion = isOurs ? "none" : "default";
  const image = await createImageBitmap(source, { premultiplyAlpha: "none", colorSpaceConversion });
  const [texture, { width, height }] = [gl.createTexture(), image];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  image.close();
  if (hasMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return { texture, width, height };
}

/** What all puzzles use. @param {WebGL2RenderingContext} gl @returns {Promise<Shared>} */
async function loadShared(gl) {
  const masks = MASKS.map(async (name) => (await loadTexture(gl, `runtime/${name}.png`, false)).texture);
  const tabs = load("runtime/tabs.json").then((response) => response.json());
  return { program: await loadProgram(gl), masks: await Promise.all(masks), tabs: (await tabs).tabs };
}

/**
 * @param {WebGL2RenderingContext} gl @param {Shared} shared @param {Look} look @param {Level} level
 * @param {string} file The level's own picture. @param {Choices} choices
 */
async function openLevel(gl, { program, masks, tabs }, look, level, file, choices) {
  const atlas = level.atlas ? await loadTexture(gl, level.atlas, true) : undefined;
  const picture = atlas && !choices.picture ? atlas : await loadTexture(gl, choices.picture ?? file, true);
  const textures = [picture.texture, (atlas ?? picture).texture, ...masks];
  const [{ width, height }, pieces, cell] = [level, piecesOf(level, tabs), cellOf(level)];
  const scale = Math.max(width / picture.width, height / picture.height);
  const [across, down] = [1 / (scale * picture.width), 1 / (scale * picture.height)];
  /** A game may change these between frames. @type {Record<string, number[]>} */
  const uniforms = {
    source: [atlas ? (choices.picture ? 2 : 1) : 0],
    cell_size: cell,
    cover: [(1 - across * width) / 2, (1 - down * height) / 2, across, down],
    bevel: [look.bevel],
    groove: [look.groove],
    light_angle: [look.light],
    overlap: [look.overlap],
    stroke_width: [look.stroke?.width ?? 0],
    stroke_color: [1, 3, 5, 7].map((at) => Number.parseInt(look.stroke?.color.slice(at, at + 2) ?? "0", 16) / 255),
    shadow_color: [0, 0, 0, 0.5],
    glow_color: [1, 0.76, 0.29, 1],
  };

  const [vertexArray, buffer] = [gl.createVertexArray(), gl.createBuffer()];
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  for (let location = 0; location < 4; location++) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 4 * FLOATS_PER_QUAD, 16 * location);
    gl.vertexAttribDivisor(location, 1);
  }

  /** @param {Pose[]} poses @param {number} role */
  const quads = (poses, role) =>
    poses.map(({ id, x, y, angle }) => {
      const [[left, top, wide, high], by] = [pieces[id].box, role === PIECE ? 0 : HALO * level.cell_size];
      return [left - by, top - by, wide + 2 * by, high + 2 * by, ...pieces[id].data, x, y, angle, role];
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
    const floats = new Float32Array(all.length * FLOATS_PER_QUAD);
    for (const [at, quad] of all.entries()) floats.set(quad, at * FLOATS_PER_QUAD);

    gl.useProgram(program);
    for (const [name, values] of Object.entries({ ...uniforms, view })) {
      const setter = values.length === 1 ? "uniform1fv" : values.length === 2 ? "uniform2fv" : "uniform4fv";
      gl[setter](gl.getUniformLocation(program, name), values);
    }
    for (const [unit, name] of ["picture", "atlas", ...MASKS.map((mask) => `${mask}_mask`)].entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, textures[unit]);
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    }
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.DYNAMIC_DRAW);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, all.length);
  }

  /** The topmost pose whose piece holds a point of the table. @param {Pose[]} poses @param {number} x @param {number} y */
  function pieceAt(poses, x, y) {
    const under = poses.filter((pose) => {
      const [cosine, sine, right, below] = [Math.cos(pose.angle), Math.sin(pose.angle), x - pose.x, y - pose.y];
      return holds(pieces[pose.id], right * cosine + below * sine, below * cosine - right * sine);
    });
    return under.findLast(({ lifted }) => lifted) ?? under.at(-1);
  }

  /** Frees the puzzle's own GPU memory. */
  function close() {
    for (const texture of textures.slice(0, 2)) gl.deleteTexture(texture);
    gl.deleteBuffer(buffer);
    gl.deleteVertexArray(vertexArray);
  }

  /** @type {Pose[]} */
  const solved = pieces.map(({ id, home }) => ({ id, ...home, angle: 0 }));
  return { width, height, pieces, solved, uniforms, draw, pieceAt, close };
}

/** Loads a bake that was made with `--export runtime`. @param {WebGL2RenderingContext} gl @param {Choices} choices */
export async function loadPuzzle(gl, choices = {}) {
  const [manifest, level] = await Promise.all(
    ["manifest.json", "runtime/level.json"].map(async (file) => (await load(file)).json()),
  );
  return {
    manifest,
    ...(await openLevel(gl, await loadShared(gl), manifest, level, manifest.runtime.picture, choices)),
  };
}

/** Loads the index of a pack, and what its puzzles share. @param {WebGL2RenderingContext} gl */
export async function loadPack(gl) {
  /** @type {{look: Look, puzzles: Listed[]}} */
  const { look, puzzles } = await (await load("index.json")).json();
  const shared = await loadShared(gl);

  /** @param {string} name @param {string | number} levelName @param {Choices} choices */
  async function open(name, levelName, choices = {}) {
    const puzzle = puzzles.find((puzzle) => puzzle.name === name);
    const listed = puzzle?.levels.find((level) => level.name === String(levelName));
    if (!puzzle || !listed) throw new Error(`The pack has no puzzle ${name} with a level ${levelName}.`);
    const level = await (await load(listed.file)).json();
    return openLevel(gl, shared, look, level, puzzle.picture, { shadows: true, ...choices });
  }

  return { puzzles, address, open };
}
