// Inspect: the solved puzzle, drawn apart by any amount, with the facts of one piece.

import { inflate, overlap, union } from "./bake.js";
import { element } from "./board.js";

/** @import { Bake, Box, Point } from "./bake.js" */
/** @import { Board, Scene } from "./board.js" */

/** At the slider's end, pieces lie this much further from the middle again. */
const WIDEST = 0.75;

/** @implements {Scene} */
export class Inspect {
  /** From 0, solved, to 1. */
  explode = 0;
  layer = "";
  /** @type {number | undefined} */
  chosen;

  /** @param {Bake} bake @param {Board} board */
  constructor(bake, board) {
    this.bake = bake;
    this.board = board;
  }

  /** The backs lie as the puzzle does when turned over. @param {Point} point */
  #seen({ x, y }) {
    return { x: this.layer === "back" ? this.bake.picture.width - x : x, y };
  }

  /** How far a piece has moved from its place. @param {number} id */
  shift(id) {
    const [{ x, y }, { width, height }] = [this.#seen(this.bake.pieces[id].center), this.bake.picture];
    return { x: (x - width / 2) * this.explode * WIDEST, y: (y - height / 2) * this.explode * WIDEST };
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
    for (const { id } of this.bake.pieces) {
      if (!overlap(this.#box(id), box)) continue;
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
    if (this.chosen === undefined || this.board.camera.zoom >= 4) return;
    const { x, y } = this.shift(this.chosen);
    context.translate(x, y);
    if (this.layer === "back") context.transform(-1, 0, 0, 1, this.bake.picture.width, 0);
    this.board.outline(context, this.bake.paths[this.chosen]);
  }

  step() {}

  /** @param {number | undefined} id */
  choose(id) {
    if (id === this.chosen) return;
    const card = element("card", HTMLElement);
    this.chosen = id;
    this.board.remark();
    card.hidden = id === undefined;
    if (id === undefined) return;
    const { uv, edge_codes, edges } = this.bake.pieces[id];
    const facts = {
      "piece-id": `Piece ${id}`,
      "piece-neighbors": edges.map(({ neighbor }) => neighbor ?? "–").join(", "),
      "piece-codes": edge_codes.join(", "),
      "piece-uv": `${uv.x.toFixed(5)}, ${uv.y.toFixed(5)}`,
      "piece-uv-size": `${uv.width.toFixed(5)} × ${uv.height.toFixed(5)}`,
    };
    for (const [name, text] of Object.entries(facts)) element(name, HTMLElement).textContent = text;
    const { camera } = this.board;
    card.classList.toggle("below", camera.toStage(this.#box(id)).y < camera.height / 3);
  }

  /** @param {number} pointer @param {Point} point */
  press(pointer, point) {
    this.move(pointer, point);
    return false;
  }

  /** @param {number} _pointer @param {Point} point */
  move(_pointer, point) {
    const under = this.bake.pieces.find(({ id }) => {
      const { x, y } = this.shift(id);
      return this.bake.holds(id, this.#seen({ x: point.x - x, y: point.y - y }));
    });
    this.choose(under?.id);
  }

  release() {}

  /** @param {string} key */
  key(key) {
    const count = this.bake.pieces.length;
    if (key === "escape") this.choose(undefined);
    if (key !== "n" && key !== "p") return false;
    const id = ((this.chosen ?? (key === "n" ? -1 : 0)) + (key === "n" ? 1 : count - 1)) % count;
    const { camera } = this.board;
    const box = this.#box(id);
    if (!overlap(inflate(box, -Math.min(box.width, box.height) / 3), camera.view())) {
      Object.assign(camera, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }
    this.choose(id);
    return true;
  }
}
