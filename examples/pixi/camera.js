// What part of the table fills the screen.

import { Graphics, Rectangle } from "pixi.js";

/** @import { Point, Puzzle } from "./game.js" */

/** In screen pixels: the most that a cell may take, and the room round a table that fits. */
const [LARGEST_CELL, MARGIN] = [320, 56];

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

export class Camera {
  /** Starts out showing every piece. @param {Puzzle} puzzle @param {Rectangle} screen */
  constructor({ view, pieces, width, height, cellSize }, screen) {
    this.view = view;
    this.screen = screen;
    this.cellSize = cellSize;
    this.picture = new Rectangle(0, 0, width, height);
    this.table = this.picture.clone();
    for (const { x, y } of pieces) this.table.enlarge(new Rectangle(x, y, 0, 0).pad(cellSize / 2));
    this.board = new Graphics().rect(0, 0, width, height).fill({ color: 0, alpha: 0.25 });
    view.parent?.addChildAt(this.board, 0);
    view.once("destroyed", () => this.board.destroy());
    this.showTable();
  }

  showTable() {
    this.#approach(this.table, 1);
  }

  /** @param {number} share How much of the way to go. */
  approachPicture(share) {
    this.#approach(this.picture, share);
  }

  /** Brings what is at one point of the screen to another. @param {Point} from @param {Point} to */
  move(from, to, factor = 1) {
    const { view, screen, table } = this;
    const zoom = clamp(
      view.scale.x * factor,
      this.#fit(table) / 2,
      Math.max(LARGEST_CELL / this.cellSize, this.#fit(this.picture)),
    );
    const { x, y } = view.toLocal(from);
    const middle = { x: x + (screen.width / 2 - to.x) / zoom, y: y + (screen.height / 2 - to.y) / zoom };
    this.#show(clamp(middle.x, table.left, table.right), clamp(middle.y, table.top, table.bottom), zoom);
  }

  /** @param {Rectangle} rect */
  #fit({ width, height }) {
    return Math.min((this.screen.width - MARGIN) / width, (this.screen.height - 2 * MARGIN) / height);
  }

  /** @param {Rectangle} rect @param {number} share */
  #approach(rect, share) {
    const { x, y } = this.view.toLocal({ x: this.screen.width / 2, y: this.screen.height / 2 });
    /** @param {number} from @param {number} to */
    const mix = (from, to) => from + (to - from) * share;
    this.#show(
      mix(x, rect.x + rect.width / 2),
      mix(y, rect.y + rect.height / 2),
      mix(this.view.scale.x, this.#fit(rect)),
    );
  }

  /** Puts a point of the table in the middle of the screen. @param {number} x @param {number} y @param {number} zoom */
  #show(x, y, zoom) {
    for (const shown of [this.view, this.board]) {
      shown.scale.set(zoom);
      shown.position.set(this.screen.width / 2 - x * zoom, this.screen.height / 2 - y * zoom);
    }
  }
}
