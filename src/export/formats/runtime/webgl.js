// Draws a bake's pieces in WebGL 2 with one draw call. It loads the files that lie beside it.

/**
 * @typedef {object} RuntimeManifest The part of `manifest.json` that is read here.
 * @property {{width: number, height: number}} picture
 * @property {string} uv_origin
 * @property {number} bevel
 * @property {number} groove
 * @property {number} light
 * @property {number} overlap
 * @property {{width: number, color: string}} [stroke]
 * @property {Record<string, string>} runtime
 * @property {{center: {x: number, y: number}, edge_codes: number[], uv: Record<string, number>}[]} pieces
 */

/** @typedef {{id: number, x: number, y: number, angle: number}} Pose A centre, and a clockwise turn in radians. */

const TEXTURES = ["picture", "flat", "tab", "blank", "distance"];
const FLOATS_PER_PIECE = 11;

/** @param {string} file */
async function fetchBeside(file) {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** @param {WebGL2RenderingContext} gl */
async function loadProgram(gl) {
  const program = gl.createProgram();
  for (const [file, kind] of Object.entries({ "piece.vert": gl.VERTEX_SHADER, "piece.frag": gl.FRAGMENT_SHADER })) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, await (await fetchBeside(file)).text());
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${file}: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** @param {WebGL2RenderingContext} gl @param {string} file @param {boolean} isPicture */
async function loadTexture(gl, file, isPicture) {
  const blob = await (await fetchBeside(`../${file}`)).blob();
  const image = await createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  if (isPicture) gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, isPicture ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** @param {WebGL2RenderingContext} gl */
export async function loadPuzzle(gl) {
  /** @type {RuntimeManifest} */
  const manifest = await (await fetchBeside("../manifest.json")).json();
  const { picture, stroke } = manifest;
  const textures = await Promise.all(TEXTURES.map((name, unit) => loadTexture(gl, manifest.runtime[name], unit === 0)));
  const program = await loadProgram(gl);
  /** @param {string} name */
  const uniform = (name) => gl.getUniformLocation(program, name);

  gl.useProgram(program);
  for (const [unit, name] of TEXTURES.entries()) gl.uniform1i(uniform(unit === 0 ? name : `${name}_mask`), unit);
  gl.uniform2f(uniform("picture_size"), picture.width, picture.height);
  gl.uniform1f(uniform("bevel"), manifest.bevel);
  gl.uniform1f(uniform("groove"), manifest.groove);
  gl.uniform1f(uniform("light_angle"), manifest.light);
  gl.uniform1f(uniform("overlap"), manifest.overlap);
  gl.uniform1f(uniform("stroke_width"), stroke?.width ?? 0);
  const strokeColor = [1, 3, 5, 7].map((at) => Number.parseInt(stroke?.color.slice(at, at + 2) ?? "0", 16) / 255);
  gl.uniform4fv(uniform("stroke_color"), strokeColor);

  const [vertexArray, buffer] = [gl.createVertexArray(), gl.createBuffer()];
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  for (const [location, floats] of [4, 4, 3].entries()) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, floats, gl.FLOAT, false, 4 * FLOATS_PER_PIECE, 16 * location);
    gl.vertexAttribDivisor(location, 1);
  }

  /**
   * @param {Pose[]} poses From the bottom of the pile to the top.
   * @param {number[]} view The left, top, width and height of what fills the viewport, in picture pixels.
   */
  function draw(poses, view = [0, 0, picture.width, picture.height]) {
    const floats = poses.flatMap(({ id, x, y, angle }) => {
      const { uv, edge_codes } = manifest.pieces[id];
      const top = manifest.uv_origin === "top-left" ? uv.y : 1 - uv.y - uv.height;
      return [uv.x, top, uv.width, uv.height, ...edge_codes, x, y, angle];
    });
    gl.useProgram(program);
    gl.uniform4fv(uniform("view"), view);
    for (const [unit, texture] of textures.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    }
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(floats), gl.DYNAMIC_DRAW);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, poses.length);
  }

  return { manifest, draw, solved: manifest.pieces.map(({ center }, id) => ({ id, ...center, angle: 0 })) };
}
