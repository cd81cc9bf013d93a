// A grid's pieces: where they belong, what they touch, and their shapes. Nothing here draws.

/** @import { Piece } from "./web.js" */
/** @typedef {{start: number, end: number, points: number[]}} Tab One theme's rigid span and line, in cells. */
/** @typedef {{width: number, height: number, cell_size: number, columns: number, rows: number, edge_codes: string}} Level */

/** The width and height of a cell. @param {Level} level */
export function cellOf({ width, height, columns, rows }) {
  return [width / columns, height / rows];
}

/** @param {Level} level @param {Tab[]} tabs @returns {(Piece & {codes: number[]})[]} */
export function piecesOf(level, tabs) {
  const [{ columns, rows, edge_codes }, [width, height]] = [level, cellOf(level)];
  const bytes = atob(edge_codes);
  return Array.from({ length: columns * rows }, (_, id) => {
    const codes = [0, 1, 2, 3].map((side) => bytes.charCodeAt(4 * id + side));
    return {
      id,
      home: { x: ((id % columns) + 0.5) * width, y: (Math.floor(id / columns) + 0.5) * height },
      neighbors: [id - columns, id + 1, id + columns, id - 1]
        .filter((_, side) => codes[side] > 0)
        .sort((a, b) => a - b),
      isBorder: codes.includes(0),
      bounds: [-width / 1.2, -height / 1.2, width / 0.6, height / 0.6],
      codes,
      outline: () => codes.flatMap((code, side) => sideLine(code, side, width, height, tabs)),
    };
  });
}

/** @param {number} code @param {number} side @param {number} width @param {number} height @param {Tab[]} tabs */
function sideLine(code, side, width, height, tabs) {
  const cell = Math.min(width, height);
  const [length, depth] = side % 2 === 0 ? [width, height] : [height, width];
  const { start, end, points } = code === 0 ? { start: 0.5, end: 0.5, points: [0, 0, 1, 0] } : tabs[code % 100];
  const [middle, sign] = [(start + end) / 2, code >= 200 ? -1 : 1];
  /** @param {number} share */
  const ease = (share) => share * (2 - share);
  const line = [];
  for (let at = 0; at < points.length; at += 2) {
    const x = points[at];
    const share =
      x < start ? middle * ease(x / start) : x > end ? 1 - (1 - middle) * ease((1 - x) / (1 - end)) : middle;
    // A blank is its tab, turned about the middle of the side.
    let point = [sign * (x * cell + share * (length - cell) - length / 2), sign * points[at + 1] * cell - depth / 2];
    for (let turns = 0; turns < side; turns++) point = [-point[1], point[0]];
    line.push(point);
  }
  return (sign < 0 ? line.reverse() : line).slice(1).flat();
}
