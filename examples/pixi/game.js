// The rules: pieces snap to their neighbours and to their places, and joined ones move as one.

/** @typedef {Awaited<ReturnType<import("./menu.js").Pack["open"]>>} Puzzle */
/** @typedef {Puzzle["pieces"][number]} Piece */
/** @typedef {{x: number, y: number}} Point */

export const QUARTER = Math.PI / 2;
/** How near a piece snaps, in cells. */
const SNAP = 0.25;

/** @param {Point} point @param {number} angle */
export function turned({ x, y }, angle) {
  return { x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle) };
}

/** @param {Piece} piece */
const isPlaced = ({ x, y, rotation, home }) => x === home.x && y === home.y && rotation === 0;

/** Where a piece lies when it is joined to `anchor`. @param {Piece} piece @param {Piece} anchor */
function beside({ home }, anchor) {
  const { x, y } = turned({ x: home.x - anchor.home.x, y: home.y - anchor.home.y }, anchor.rotation);
  return { x: anchor.x + x, y: anchor.y + y };
}

export class Game {
  /** @type {Piece[]} */
  held = [];
  onMove = () => {};

  /** @param {Puzzle} puzzle @param {boolean} turning */
  constructor(puzzle, turning) {
    this.puzzle = puzzle;
    this.turning = turning;
  }

  get placed() {
    return this.puzzle.pieces.filter(isPlaced).length;
  }

  get isSolved() {
    return this.puzzle.pieces.every(isPlaced);
  }

  /** From the bottom to the top. */
  get pile() {
    return /** @type {Piece[]} */ (this.puzzle.view.children);
  }

  /** @param {Piece} piece */
  groupOf({ group }) {
    return group.map((id) => this.puzzle.pieces[id]);
  }

  /** @param {unknown} target Whatever was pressed. */
  pickUp(target) {
    const piece = this.pile.find((piece) => piece === target && !isPlaced(piece));
    this.held = piece ? this.groupOf(piece) : [];
    for (const piece of this.held) this.puzzle.view.addChild(Object.assign(piece, { lifted: true }));
  }

  /** @param {Point} by */
  drag(by) {
    for (const piece of this.held) piece.position.set(piece.x + by.x, piece.y + by.y);
  }

  /** @param {Point} about */
  turn(about) {
    for (const piece of this.turning ? this.held : []) {
      piece.position.set(about.x - (piece.y - about.y), about.y + (piece.x - about.x));
      piece.rotation = ((Math.round(piece.rotation / QUARTER) + 1) % 4) * QUARTER;
    }
  }

  putDown() {
    const [held, { pieces, cellSize, view }] = [this.held.splice(0), this.puzzle];
    if (held.length === 0) return;
    /** @param {Point} a @param {Point} b */
    const isNear = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < SNAP * cellSize;
    /** @param {Piece} other */
    const fits = (other) => other.rotation === held[0].rotation && isNear(other, beside(other, held[0]));
    const found = held.flatMap(({ neighbors }) => neighbors.map((id) => pieces[id]).filter((other) => !other.lifted));
    const body = new Set([...found.filter(fits).flatMap((other) => this.groupOf(other)), ...held]);

    const [anchor] = body;
    const isHome =
      body.size === pieces.length || [...body].some((piece) => piece.rotation === 0 && isNear(piece, piece.home));
    for (const piece of body) {
      piece.position.copyFrom(isHome ? piece.home : beside(piece, anchor));
      Object.assign(piece, { rotation: isHome ? 0 : anchor.rotation, lifted: false });
    }

    // Placed pieces lie lowest and large groups next, so that no piece is lost under one.
    const under = this.pile.filter((piece) => !body.has(piece) && (isPlaced(piece) || piece.group.length > body.size));
    view.removeChild(...body);
    for (const piece of body) view.addChildAt(piece, isHome ? 0 : under.length);
    this.onMove();
  }

  /** Lengths are in cells from a piece's place, so a save outlasts a change of the picture's size. */
  save() {
    const { cellSize } = this.puzzle;
    return this.pile.map(({ id, x, y, home, rotation }) => [
      id,
      (x - home.x) / cellSize,
      (y - home.y) / cellSize,
      rotation,
    ]);
  }

  /** False if it is no save of this puzzle. @param {number[][] | undefined} saved */
  restore(saved) {
    const { pieces, cellSize, view } = this.puzzle;
    if (saved?.length !== pieces.length) return false;
    for (const [id, x, y, rotation] of saved) {
      const { home } = pieces[id];
      view.addChild(Object.assign(pieces[id], { x: home.x + x * cellSize, y: home.y + y * cellSize, rotation }));
    }
    return true;
  }
}
