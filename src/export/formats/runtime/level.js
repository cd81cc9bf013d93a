// One level's pieces: where they belong, what they touch, and their shapes. Nothing here draws.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{start: number, end: number, points: number[]}} Tab One theme's rigid span and line, in cells. */
/**
 * @typedef {object} Level A level's file. The plain grid has the middle three fields, and any other cut the last two.
 * @property {number} width
 * @property {number} height
 * @property {number} cell_size
 * @property {number} [columns]
 * @property {number} [rows]
 * @property {string} [edge_codes]
 * @property {string} [atlas]
 * @property {{center: number[], rect: number[], frame: number[], neighbors: number[], border: boolean, shape: number[]}[]} [pieces]
 */
/**
 * @typedef {object} Piece
 * @property {number} id
 * @property {Point} home Its pivot in the solved picture.
 * @property {number[]} neighbors
 * @property {boolean} isBorder
 * @property {number[]} box The left, top, width and height of its quad, from its pivot.
 * @property {number[]} data What the shader takes as its place and shape.
 * @property {() => number[]} outline The x and y of each corner of its polygon, from its pivot.
 */

/** The width and height of a cell. @param {Level} level */
export function cellOf({ width, height, columns, rows, cell_size }) {
  return columns && rows ? [width / columns, height / rows] : [cell_size, cell_size];
}

/** @param {Level} level @param {Tab[]} tabs @returns {Piece[]} */
export function piecesOf(level, tabs) {
  return (
    level.pieces?.map(({ center: [x, y], rect: [left, top, width, height], frame: [u, v], ...piece }, id) => ({
      id,
      home: { x, y },
      neighbors: piece.neighbors,
      isBorder: piece.border,
      box: [left - x, top - y, width, height],
      data: [x, y, u + x - left, v + y - top, u, v, u + width, v + height],
      outline: () => piece.shape,
    })) ?? gridPieces(level, tabs)
  );
}

/** @param {Level} level @param {Tab[]} tabs @returns {Piece[]} */
function gridPieces(level, tabs) {
  const [{ columns = 1, rows = 1, edge_codes = "" }, [width, height]] = [level, cellOf(level)];
  const bytes = atob(edge_codes);
  return Array.from({ length: columns * rows }, (_, id) => {
    const codes = [0, 1, 2, 3].map((side) => bytes.charCodeAt(4 * id + side));
    const [x, y] = [((id % columns) + 0.5) * width, (Math.floor(id / columns) + 0.5) * height];
    return {
      id,
      home: { x, y },
      neighbors: [id - columns, id + 1, id + columns, id - 1]
        .filter((_, side) => codes[side] > 0)
        .sort((a, b) => a - b),
      isBorder: codes.includes(0),
      box: [-width / 1.2, -height / 1.2, width / 0.6, height / 0.6],
      data: [x, y, 0, 0, ...codes],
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

/** Whether a point, from the piece's pivot, lies on it. @param {Piece} piece @param {number} x @param {number} y */
export function holds({ box: [left, top, width, height], outline }, x, y) {
  if (x < left || y < top || x > left + width || y > top + height) return false;
  const ring = outline();
  let inside = false;
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const [fromX, fromY, toX, toY] = [ring[from], ring[from + 1], ring[to], ring[to + 1]];
    if (fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX)) inside = !inside;
  }
  return inside;
}
