// Deals the pieces out in rows round the picture's place, with none on another.

import { Rectangle } from "pixi.js";
import { QUARTER, turned } from "./game.js";

/** @import { Piece, Puzzle } from "./game.js" */

/** The side of the square that a piece needs, however it is turned. @param {Piece} piece */
const sideOf = ({ bounds }) => Math.max(bounds[2], bounds[3]);

/** @param {Puzzle} puzzle @param {number} aspect The table's width over its height. @param {boolean} turning */
export function scatter({ pieces, width, height, cellSize }, aspect, turning) {
  // Figures and other large pieces come first, so that they share their rows.
  const order = pieces.map((piece) => Math.max(Math.round(sideOf(piece) / cellSize), 2) + Math.random());
  const dealt = pieces.toSorted((a, b) => order[b.id] - order[a.id]);
  const board = new Rectangle(0, 0, width, height).pad(0.2 * cellSize);
  for (let high = cellSize; ; high *= 1.02) {
    const table = new Rectangle(width / 2, height / 2, 0, 0).pad((high * aspect) / 2, high / 2);
    const squares = inRows(dealt.map(sideOf), table, board);
    if (squares.some(({ bottom, right }) => bottom > table.bottom || right > table.right)) continue;
    for (const [at, piece] of dealt.entries()) {
      const [[left, top, wide, tall], square] = [piece.bounds, squares[at]];
      piece.rotation = turning ? Math.floor(4 * Math.random()) * QUARTER : 0;
      const middle = turned({ x: left + wide / 2, y: top + tall / 2 }, piece.rotation);
      piece.position.set(square.x + square.width / 2 - middle.x, square.y + square.height / 2 - middle.y);
    }
    return;
  }
}

/** A square of each side, clear of the board. The rows may run past the table's foot. @param {number[]} sides @param {Rectangle} table @param {Rectangle} board */
function inRows(sides, table, board) {
  let [x, y, bottom] = [table.x, table.y, table.y];
  return sides.map((side) => {
    for (;;) {
      if (new Rectangle(x, y, side, side).intersects(board)) x = board.right;
      if (x + side <= table.right || x === table.x) break;
      bottom = Math.max(bottom, y + side / 4);
      [x, y] = [table.x, bottom];
    }
    [x, bottom] = [x + side, Math.max(bottom, y + side)];
    return new Rectangle(x - side, y, side, side);
  });
}
