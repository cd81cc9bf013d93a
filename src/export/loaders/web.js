// What the web loaders share: files, textures, programs and picking.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{bevel: number, groove: number, light: number, overlap: number, stroke?: {width: number, color: string}}} Look */
/**
 * @typedef {object} Piece
 * @property {number} id
 * @property {Point} home Its pivot in the solved picture.
 * @property {number[]} neighbors
 * @property {boolean} isBorder
 * @property {number[]} bounds The left, top, width and height of a rect that holds it, from its pivot.
 * @property {() => number[]} outline The x and y of each corner of its polygon, from its pivot.
 */
/**
 * @typedef {object} Pose
 * @property {number} id
 * @property {number} x Of its pivot.
 * @property {number} y
 * @property {number} angle Clockwise, in radians.
 * @property {boolean} [lifted] It lies above all that are not, and its shadow falls further.
 * @property {boolean} [selected] It glows.
 */

/** Many phones take no larger texture. */
const LONGEST_SIDE = 4096;
// Under a name of its own, no bundler takes it for a path to rewrite.
const HERE = import.meta.url;

/** The files of a bake or a pack. @param {string | URL} [base] Its folder. By default, the one above this script. */
export function filesAt(base) {
  const folder =
    base === undefined ? new URL("..", HERE) : new URL(base, globalThis.document?.baseURI ?? location.href);
  if (!folder.pathname.endsWith("/")) folder.pathname += "/";

  /** @param {string} file */
  const address = (file) => new URL(file.split("/").map(encodeURIComponent).join("/"), folder).href;

  /** @param {string} file */
  async function load(file) {
    const response = await fetch(address(file));
    // A development server answers for a missing file with its own page.
    if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error(
        `${address(file)} was not found (${response.status}). Give the loader the address of its folder.`,
      );
    }
    return response;
  }

  return {
    address,
    /** @param {string} file */
    json: async (file) => (await load(file)).json(),
    /** @param {string} file */
    text: async (file) => (await load(file)).text(),
    /** @param {string} file */
    blob: async (file) => (await load(file)).blob(),
  };
}

/** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
export function makeProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [kind, source] of new Map([
    [Number(gl.VERTEX_SHADER), vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  return program;
}

/** @param {WebGL2RenderingContext} gl @param {ImageBitmap} image @param {number} format `gl.RGBA` or `gl.RED`. */
function upload(gl, image, format) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, format === gl.RED ? gl.R8 : gl.RGBA8, format, gl.UNSIGNED_BYTE, image);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  image.close();
  return texture;
}

/** Levels that are no colours. @param {WebGL2RenderingContext} gl @param {Blob} file @param {number} format */
export async function makeDataTexture(gl, file, format) {
  const image = await createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  return upload(gl, image, format);
}

/** With mipmaps, and shrunk if it is too large. @param {WebGL2RenderingContext} gl @param {ImageBitmapSource} source */
export async function makePicture(gl, source) {
  let image = await createImageBitmap(source, { premultiplyAlpha: "none" });
  const { width, height } = image;
  const scale = Math.min(LONGEST_SIDE, gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? LONGEST_SIDE) / Math.max(width, height);
  if (scale < 1) {
    const [whole, [resizeWidth, resizeHeight]] = [image, [width, height].map((side) => Math.ceil(side * scale - 0.01))];
    image = await createImageBitmap(whole, {
      premultiplyAlpha: "none",
      resizeWidth,
      resizeHeight,
      resizeQuality: "high",
    });
    whole.close();
  }
  const texture = upload(gl, image, gl.RGBA);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return { texture, width, height };
}

/** The red, green, blue and alpha of `#rrggbbaa`, from 0 to 1. @param {string} color */
export function channels(color) {
  return [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255);
}

/** The uniforms that every shader of ours has. @param {Look} look @returns {Record<string, number[]>} */
export function uniformsOf(look) {
  return {
    bevel: [look.bevel],
    groove: [look.groove],
    light_angle: [look.light],
    overlap: [look.overlap],
    stroke_width: [look.stroke?.width ?? 0],
    stroke_color: channels(look.stroke?.color ?? "#00000000"),
    shadow_color: [0, 0, 0, 0.5],
    glow_color: [1, 0.76, 0.29, 1],
  };
}

/**
 * Draws quads in one call. It takes `textures` for its own.
 * @param {WebGL2RenderingContext} gl @param {WebGLProgram} program
 * @param {Record<string, WebGLTexture>} textures By the names of their uniforms.
 * @param {number} attributes How many of four numbers each a quad has.
 */
export function makeBatch(gl, program, textures, attributes) {
  const [vertexArray, buffer] = [gl.createVertexArray(), gl.createBuffer()];
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  for (let location = 0; location < attributes; location++) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 16 * attributes, 16 * location);
    gl.vertexAttribDivisor(location, 1);
  }

  /** @param {number[][]} quads @param {Record<string, number[]>} uniforms */
  function draw(quads, uniforms) {
    const floats = new Float32Array(4 * attributes * quads.length);
    for (const [at, quad] of quads.entries()) floats.set(quad, 4 * attributes * at);
    gl.useProgram(program);
    for (const [name, values] of Object.entries(uniforms)) {
      const setter = values.length === 1 ? "uniform1fv" : values.length === 2 ? "uniform2fv" : "uniform4fv";
      gl[setter](gl.getUniformLocation(program, name), values);
    }
    for (const [unit, [name, texture]] of Object.entries(textures).entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    }
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.DYNAMIC_DRAW);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quads.length);
  }

  function close() {
    for (const texture of Object.values(textures)) gl.deleteTexture(texture);
    gl.deleteBuffer(buffer);
    gl.deleteVertexArray(vertexArray);
    gl.deleteProgram(program);
  }

  return { draw, close };
}

/**
 * A batch that is made again after a lost context, and draws nothing until then.
 * @param {WebGL2RenderingContext} gl @param {ReturnType<typeof makeBatch>} first @param {() => Promise<typeof first>} remake
 * @returns {typeof first}
 */
export function lasting(gl, first, remake) {
  /** @type {typeof first | undefined} */
  let batch = first;
  const open = new AbortController();
  /** @param {Event} event */
  const lose = (event) => {
    // Without this, the browser never restores it.
    event.preventDefault();
    batch = undefined;
  };
  const restore = async () => {
    batch = await remake();
    if (open.signal.aborted) batch.close();
  };
  gl.canvas.addEventListener("webglcontextlost", lose, { signal: open.signal });
  gl.canvas.addEventListener("webglcontextrestored", restore, { signal: open.signal });
  return {
    draw: (quads, uniforms) => batch?.draw(quads, uniforms),
    close() {
      open.abort();
      batch?.close();
    },
  };
}

/** A point of the table, from the pivot of a piece and along its axes. @param {Pose} pose @param {Point} point */
export function seenFrom(pose, { x, y }) {
  const [cosine, sine, right, below] = [Math.cos(pose.angle), Math.sin(pose.angle), x - pose.x, y - pose.y];
  return { x: right * cosine + below * sine, y: below * cosine - right * sine };
}

/** Whether a point, from the piece's pivot, lies on it. @param {Piece} piece @param {Point} point */
export function holds({ bounds: [left, top, width, height], outline }, { x, y }) {
  if (x < left || y < top || x > left + width || y > top + height) return false;
  const ring = outline();
  let inside = false;
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const [fromX, fromY, toX, toY] = [ring[from], ring[from + 1], ring[to], ring[to + 1]];
    if (fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX)) inside = !inside;
  }
  return inside;
}
