// The bake: its manifest, its outlines and its images.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{file?: string, rect: Box, frame?: Box & {page: number}}} Placed */
/**
 * @typedef {Placed & {id: number, center: Point, uv: Box, edge_codes: number[], name?: string, figure?: string,
 *   edges: {neighbor: number | null}[], layers?: Record<string, Placed>}} Piece
 */
/**
 * @typedef {object} Manifest
 * @property {{width: number, height: number}} picture
 * @property {string} lattice
 * @property {boolean} [cut_lines]
 * @property {{columns: number, rows: number}} [grid]
 * @property {number} seed
 * @property {number} cell_size
 * @property {{name: string}} masks
 * @property {Record<string, object>} [layers]
 * @property {{pages: {file: string}[], layers?: Record<string, {file: string}[]>}} [atlas]
 * @property {Piece[]} pieces
 */

/** @param {Box} box @param {number} by @returns {Box} */
export function inflate({ x, y, width, height }, by) {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** @param {Point} point @param {number} reach @returns {Box} */
export function around({ x, y }, reach) {
  return inflate({ x, y, width: 0, height: 0 }, reach);
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/** The part of `a` in `b`, if there is one. @param {Box} a @param {Box} b @returns {Box | undefined} */
export function overlap(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : undefined;
}

/** In cells: how far right and down the foot of a wall lies, and how far past its piece a shadow reaches. */
const WALL = { x: 0.014, y: 0.048 };
export const REACH = 0.12;
/** From the bottom up, each as a colour and how many walls away it lies. */
const SHADOW = /** @type {const} */ ([
  ["#00000016", 2],
  ["#0000001e", 1.65],
  ["#00000030", 1.3],
]);
const CARD = /** @type {const} */ ([
  ["#8f816b", 1],
  ["#ab9a80", 0.68],
  ["#dcd9d2", 0.34],
]);

/**
 * Draws what lies under the faces of one piece, or of joined ones: their shadow on whatever is there, and their wall.
 * @param {CanvasRenderingContext2D} context @param {Path2D} path @param {number} cell
 */
export function drawUnderside(context, path, cell, hasShadow = true) {
  for (const [color, walls] of hasShadow ? [...SHADOW, ...CARD] : CARD) {
    context.save();
    context.translate(WALL.x * walls * cell, WALL.y * walls * cell);
    context.fillStyle = color;
    context.fill(path);
    context.restore();
  }
}

export class Bake {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();

  /**
   * @param {{name: string, photo: string, cut: string, images: string, shifts: number[][], manifest: Manifest,
   *   outlines: number[][][][]}} data
   */
  constructor({ name, photo, cut, images, shifts, manifest, outlines }) {
    this.name = name;
    /** Digests of the picture, of the whole cut and of all images. */
    this.photo = photo;
    this.cut = cut;
    this.version = images;
    /** How far each piece moves when it is exploded. */
    this.shifts = shifts;
    this.manifest = manifest;
    this.pieces = manifest.pieces;
    this.outlines = outlines;
    /** @type {Box} */
    this.picture = { x: 0, y: 0, ...manifest.picture };
    this.neighbors = this.pieces.map(({ edges }) => [...new Set(edges.flatMap(({ neighbor }) => neighbor ?? []))]);
    /** How far each piece reaches from its centre, however it is turned. */
    this.radii = this.pieces.map(({ center }, id) =>
      outlines[id][0].reduce((most, [x, y]) => Math.max(most, Math.hypot(x - center.x, y - center.y) + 2), 0),
    );
    this.paths = outlines.map((rings) => new Path2D(rings.map((ring) => `M${ring.join(" ")}Z`).join("")));
  }

  /** @param {Placed} placed @param {string} layer */
  #file({ file, frame }, layer) {
    const { atlas } = this.manifest;
    return (frame ? (layer ? atlas?.layers?.[layer] : atlas?.pages)?.[frame.page].file : file) ?? "";
  }

  /** @param {number} id @param {string} layer The empty name is the sprite's. @returns {Placed} */
  placed(id, layer) {
    return this.pieces[id].layers?.[layer] ?? this.pieces[id];
  }

  /** Loads one layer's images, and gives the names of any that are missing. @param {string} layer */
  async load(layer) {
    const files = new Set(this.pieces.map(({ id }) => this.#file(this.placed(id, layer), layer)));
    const waiting = [...files].filter((file) => !this.#images.has(file));
    const queue = waiting.values();
    // A browser refuses many thousands of requests at once.
    const lane = async () => {
      for (const file of queue) {
        // A browser's cache may hold another bake's file of this name.
        const image = Object.assign(new Image(), { src: `${file}?${this.version}` });
        await new Promise((done) => Object.assign(image, { onload: done, onerror: done }));
        if (image.naturalWidth > 0) this.#images.set(file, image);
      }
    };
    await Promise.all(Array.from({ length: 64 }, lane));
    return waiting.filter((file) => !this.#images.has(file));
  }

  /** Draws a piece where it lies in the solved picture. @param {CanvasRenderingContext2D} context @param {number} id */
  draw(context, id, layer = "") {
    const placed = this.placed(id, layer);
    const image = this.#images.get(this.#file(placed, layer));
    const [{ x, y, width, height }, from] = [placed.rect, placed.frame ?? { x: 0, y: 0 }];
    if (image) context.drawImage(image, from.x, from.y, width, height, x, y, width, height);
  }

  /** From a point of the solved picture to a piece, and 0 within it. @param {number} id @param {Point} point */
  distance(id, point) {
    if (this.holds(id, point)) return 0;
    let least = Infinity;
    for (const ring of this.outlines[id]) {
      for (const [at, [x, y]] of ring.entries()) {
        const [toX, toY] = ring[(at + 1) % ring.length];
        const along = ((point.x - x) * (toX - x) + (point.y - y) * (toY - y)) / ((toX - x) ** 2 + (toY - y) ** 2 || 1);
        const share = Math.min(Math.max(along, 0), 1);
        least = Math.min(least, Math.hypot(x + (toX - x) * share - point.x, y + (toY - y) * share - point.y));
      }
    }
    return least;
  }

  /** Whether a point of the solved picture lies in a piece's outline. @param {number} id @param {Point} point */
  holds(id, { x, y }) {
    const { center } = this.pieces[id];
    if (Math.hypot(x - center.x, y - center.y) > this.radii[id]) return false;
    let inside = false;
    for (const ring of this.outlines[id]) {
      let [fromX, fromY] = ring[ring.length - 1];
      for (const [toX, toY] of ring) {
        if (fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX)) inside = !inside;
        [fromX, fromY] = [toX, toY];
      }
    }
    return inside;
  }
}
