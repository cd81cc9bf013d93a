// The bake: its manifest, its outlines and its images.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{file?: string, rect: Box, frame?: Box & {page: number}}} Placed */
/**
 * @typedef {Placed & {id: number, center: Point, uv: Box, edge_codes: number[],
 *   edges: {neighbor: number | null}[], layers?: Record<string, Placed>}} Piece
 */
/**
 * @typedef {object} Manifest
 * @property {{width: number, height: number}} picture
 * @property {string} lattice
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

export class Bake {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();

  /** @param {{name: string, photo: string, version: string, manifest: Manifest, outlines: number[][][][]}} data */
  constructor({ name, photo, version, manifest, outlines }) {
    this.name = name;
    /** Digests of the picture, and of all that decides the images. */
    this.photo = photo;
    this.version = version;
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
