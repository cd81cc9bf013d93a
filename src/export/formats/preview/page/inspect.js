// Inspect: the solved puzzle, drawn apart by any amount, with the facts of one piece.

import { drawUnderside, inflate, overlap, union } from "./bake.js";
import { showCard } from "./card.js";

/** @import { Bake, Box, Point } from "./bake.js" */
/** @import { Board, Scene } from "./board.js" */

/** @implements {Scene} */
export class Inspect {
  /** From 0, solved, to 1. */
  explode = 0;
  layer = "";
  /** @type {number | undefined} */
  chosen;
  /** Whether a click or a key chose it, so that pointing at another leaves it chosen. */
  isPinned = false;
  /** The piece under the last press. @type {number | undefined} */
  #pressed;
  #view = "";

  /** @param {Bake} bake @param {Board} board */
  constructor(bake, board) {
    this.bake = bake;
    this.board = board;
  }

  /** The backs lie as the puzzle does when turned over. @param {Point} point */
  #seen({ x, y }) {
    return { x: this.layer === "back" ? this.bake.picture.width - x : x, y };
  }

  /** @param {string} layer */
  show(layer) {
    const { camera } = this.board;
    const middle = this.#seen(camera);
    this.layer = layer;
    Object.assign(camera, this.#seen(middle));
    if (camera.isFitted) this.board.fit();
    this.choose(this.chosen, this.isPinned);
  }

  /** A view that is zoomed in goes with its piece. @param {number} explode */
  drawApart(explode) {
    const { camera } = this.board;
    const followed = this.chosen ?? this.#at(camera);
    const shift = () => (followed === undefined ? { x: 0, y: 0 } : this.shift(followed));
    const before = shift();
    this.explode = explode;
    if (camera.isFitted) this.board.fit();
    else Object.assign(camera, { x: camera.x + shift().x - before.x, y: camera.y + shift().y - before.y });
    this.choose(this.chosen, this.isPinned);
  }

  /** How far a piece has moved from its place. @param {number} id */
  shift(id) {
    const [x, y] = this.bake.shifts[id];
    return { x: x * this.explode * (this.layer === "back" ? -1 : 1), y: y * this.explode };
  }

  /** @param {number} id @returns {Box} */
  #box(id) {
    const [{ rect }, { x, y }] = [this.bake.placed(id, this.layer), this.shift(id)];
    return { ...rect, x: rect.x + x, y: rect.y + y };
  }

  bounds() {
    return this.bake.pieces.map(({ id }) => this.#box(id)).reduce(union);
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box */
  paint(context, box) {
    // Close up, each texel shows as it is.
    context.imageSmoothingEnabled = this.board.camera.zoom < 4;
    // The data layers are opaque, and would hide their neighbours.
    if (this.layer === "mask" || this.layer === "sdf") context.globalCompositeOperation = "lighten";
    const shown = this.bake.pieces.filter(({ id }) => overlap(this.#box(id), box));
    if (this.layer === "" && this.explode > 0 && context.imageSmoothingEnabled) {
      const all = new Path2D();
      for (const { id } of shown) all.addPath(this.bake.paths[id], { e: this.shift(id).x, f: this.shift(id).y });
      drawUnderside(context, all, this.bake.manifest.cell_size);
    }
    for (const { id } of shown) {
      const { x, y } = this.shift(id);
      context.save();
      context.translate(x, y);
      if (this.layer === "normal" && this.explode < 1) context.clip(this.bake.paths[id]);
      this.bake.draw(context, id, this.layer);
      context.restore();
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  mark(context) {
    if (this.chosen === undefined) return;
    const { x, y } = this.shift(this.chosen);
    context.translate(x, y);
    if (this.layer === "back") context.transform(-1, 0, 0, 1, this.bake.picture.width, 0);
    // Close up, dashes leave the texels of its rim in sight.
    const { zoom } = this.board.camera;
    if (zoom >= 4) context.setLineDash([6 / zoom, 18 / zoom]);
    this.board.outline(context, this.bake.paths[this.chosen]);
  }

  /** The card keeps clear of its piece as the view moves. */
  step() {
    const view = JSON.stringify(this.board.camera.view());
    if (view !== this.#view) this.choose(this.chosen, this.isPinned);
    this.#view = view;
  }

  /** @param {number | undefined} id */
  choose(id, pins = false) {
    [this.chosen, this.isPinned] = [id, pins && id !== undefined];
    this.board.remark();
    if (id === undefined) return showCard();
    const [{ camera }, box] = [this.board, this.#box(id)];
    const onStage = { ...camera.toStage(box), width: box.width * camera.zoom, height: box.height * camera.zoom };
    showCard({ piece: this.bake.pieces[id], onStage, isPinned: this.isPinned });
  }

  /** Brings a piece into view and chooses it. @param {number} id */
  goTo(id) {
    const [{ camera }, box] = [this.board, this.#box(id)];
    if (!overlap(inflate(box, -Math.min(box.width, box.height) / 3), camera.view())) {
      Object.assign(camera, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }
    this.choose(id, true);
  }

  /** @param {Point} point */
  #at(point) {
    return this.bake.pieces.findLast(({ id }) => {
      const { x, y } = this.shift(id);
      return this.bake.holds(id, this.#seen({ x: point.x - x, y: point.y - y }));
    })?.id;
  }

  /** @param {number} _pointer @param {Point} point */
  press(_pointer, point) {
    this.#pressed = this.#at(point);
    return false;
  }

  /** @param {number} _pointer @param {Point} point */
  move(_pointer, point) {
    const under = this.#at(point);
    if (!this.isPinned && under !== this.chosen) this.choose(under);
  }

  /** @param {number} _pointer @param {boolean} tapped */
  release(_pointer, tapped) {
    if (tapped) this.choose(this.#pressed, !(this.isPinned && this.#pressed === this.chosen));
  }

  /** @param {string} key */
  key(key) {
    const count = this.bake.pieces.length;
    if (key === "escape") this.choose(undefined);
    if (key !== "n" && key !== "p") return false;
    this.goTo(((this.chosen ?? (key === "n" ? -1 : 0)) + (key === "n" ? 1 : count - 1)) % count);
    return true;
  }
}
