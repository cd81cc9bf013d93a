// The rules of play: groups of joined pieces on a table. Nothing here draws.

import { around, inflate, overlap, union } from "./bake.js";

/** @import { Bake, Box, Point } from "./bake.js" */
/** @typedef {{members: number[], x: number, y: number, turn: number}} Group Turned about the picture's origin, then moved. */

/** @template T @param {T[]} items */
export function shuffle(items) {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(Math.random() * (at + 1));
    [items[at], items[other]] = [items[other], items[at]];
  }
  return items;
}

/**
 * A square of each side, in rows on the table and clear of `taken`. Nothing if they do not all fit.
 * @param {number[]} sides @param {Box} table @param {Box} taken
 */
function inRows(sides, table, taken) {
  const places = [];
  let [x, y, bottom] = [table.x, table.y, table.y];
  for (const side of sides) {
    for (;;) {
      if (overlap({ x, y, width: side, height: side }, taken)) x = taken.x + taken.width;
      if (x + side <= table.x + table.width) break;
      bottom = bottom > y ? bottom : y + side / 4;
      [x, y] = [table.x, bottom];
      if (y > table.y + table.height) return undefined;
    }
    places.push({ x, y, width: side, height: side });
    [x, bottom] = [x + side, Math.max(bottom, y + side)];
  }
  return bottom <= table.y + table.height ? places : undefined;
}

export class Game {
  /** By turn and piece. @type {Box[][]} */
  #boxes = [];
  /** From the bottom of the pile to the top. @type {Group[]} */
  groups = [];
  /** By piece. @type {Group[]} */
  groupOf = [];
  turning = false;

  /** @param {Bake} bake */
  constructor(bake) {
    this.bake = bake;
    /** No piece leaves it. */
    this.table = bake.picture;
    this.turns = bake.manifest.lattice === "hex" ? 6 : 4;
  }

  /** Placed groups lie lowest and large ones next, so that no piece is lost under one. @param {Group[]} groups */
  lay(groups) {
    this.groups = groups.sort((a, b) => +this.isHome(b) - +this.isHome(a) || b.members.length - a.members.length);
    for (const group of groups) for (const id of group.members) this.groupOf[id] = group;
  }

  /** Deals the pieces out round the picture's place. @param {number} aspect The table's width over its height. */
  scatter(aspect) {
    const { picture, pieces, manifest } = this.bake;
    const room = 0.14 * manifest.cell_size;
    const dealt = shuffle(
      pieces.map(({ id }) => {
        const group = { members: [id], x: 0, y: 0, turn: this.turning ? Math.floor(Math.random() * this.turns) : 0 };
        const box = this.#turnedBox(id, group.turn);
        return { group, box, side: Math.max(box.width, box.height) + room };
      }),
    );
    // Pieces of about one size share a row, in any order.
    const mean = dealt.reduce((sum, { side }) => sum + side, 0) / dealt.length;
    const size = (/** @type {number} */ side) => Math.round(Math.log2(side / mean));
    dealt.sort((a, b) => size(b.side) - size(a.side));

    const taken = inflate(picture, room);
    /** @type {Box[] | undefined} */
    let places;
    for (let height = mean; !places; height *= 1.02) {
      const table = {
        x: (picture.width - height * aspect) / 2,
        y: (picture.height - height) / 2,
        width: height * aspect,
        height,
      };
      places = inRows(
        dealt.map(({ side }) => side),
        table,
        taken,
      );
    }
    this.table = places.map((place) => inflate(place, 2 * room)).reduce(union, taken);
    for (const [at, { group, box }] of dealt.entries()) {
      const { x, y, width, height } = places[at];
      group.x = x - box.x + (width - box.width) * (0.3 + 0.4 * Math.random());
      group.y = y - box.y + (height - box.height) * (0.3 + 0.4 * Math.random());
    }
    this.lay(shuffle(dealt.map(({ group }) => group)));
  }

  /** Moves a loose group the least way that puts all of it on the table. @param {Group} group */
  keepOnTable(group) {
    if (this.isHome(group)) return;
    const [box, { x, y, width, height }] = [this.box(group), this.table];
    group.x += Math.max(x - box.x, Math.min(0, x + width - box.x - box.width));
    group.y += Math.max(y - box.y, Math.min(0, y + height - box.y - box.height));
  }

  /** Turns each loose group at random, or back upright, where it lies. @param {boolean} turning */
  setTurning(turning) {
    this.turning = turning;
    for (const group of this.groups.filter((group) => !this.isHome(group))) {
      const { x, y, width, height } = this.box(group);
      const steps = turning ? Math.floor(Math.random() * this.turns) : this.turns - group.turn;
      this.turn(group, { x: x + width / 2, y: y + height / 2 }, steps);
      this.keepOnTable(group);
    }
  }

  /** @param {Group} group */
  angle({ turn }) {
    return (2 * Math.PI * turn) / this.turns;
  }

  /** Where a point of the picture lies when it moves with `group`. @param {Group} group @param {Point} point */
  toTable(group, { x, y }) {
    const [cosine, sine] = [Math.cos(this.angle(group)), Math.sin(this.angle(group))];
    return { x: group.x + x * cosine - y * sine, y: group.y + x * sine + y * cosine };
  }

  /** @param {number} id */
  center(id) {
    return this.toTable(this.groupOf[id], this.bake.pieces[id].center);
  }

  /** A piece's true bounds when it is turned about the picture's origin. @param {number} id @param {number} turn */
  #turnedBox(id, turn) {
    const group = { members: [], x: 0, y: 0, turn };
    this.#boxes[turn] ??= [];
    this.#boxes[turn][id] ??= this.bake.outlines[id][0]
      .map(([x, y]) => around(this.toTable(group, { x, y }), 0))
      .reduce(union);
    return this.#boxes[turn][id];
  }

  /** @param {number} id @returns {Box} */
  pieceBox(id) {
    const { x, y, turn } = this.groupOf[id];
    const box = this.#turnedBox(id, turn);
    return { ...box, x: box.x + x, y: box.y + y };
  }

  /** @param {Group} group */
  box({ members }) {
    return members.map((id) => this.pieceBox(id)).reduce(union);
  }

  /** @param {Group} group @param {Point} point */
  #toPicture(group, { x, y }) {
    return this.toTable({ members: [], x: 0, y: 0, turn: -group.turn }, { x: x - group.x, y: y - group.y });
  }

  /** The topmost group whose outline holds a point of the table. @param {Point} point */
  pick(point) {
    return this.groups.findLast((group) => {
      const inPicture = this.#toPicture(group, point);
      return group.members.some((id) => this.bake.holds(id, inPicture));
    });
  }

  /** @param {Group} group @param {Point} about A point of the table that stays where it is. */
  turn(group, about, steps = 1) {
    const inPicture = this.#toPicture(group, about);
    group.turn = (group.turn + steps) % this.turns;
    const moved = this.toTable(group, inPicture);
    group.x += about.x - moved.x;
    group.y += about.y - moved.y;
  }

  /** @param {Group} group */
  isHome({ x, y, turn }) {
    return x === 0 && y === 0 && turn === 0;
  }

  /**
   * Puts a group down. Within `reach` of a true neighbour or of its place in the picture, it snaps there.
   * @param {Group} group @param {number} reach
   */
  drop(group, reach) {
    /** @param {Group} other */
    const fits = (other) => other.turn === group.turn && Math.hypot(other.x - group.x, other.y - group.y) <= reach;
    const beside = new Set(group.members.flatMap((id) => this.bake.neighbors[id].map((other) => this.groupOf[other])));
    const joined = [group, ...[...beside].filter((other) => other !== group && fits(other))];
    const home = { members: [], x: 0, y: 0, turn: 0 };
    const members = joined.flatMap((other) => other.members);
    const isWhole = members.length === this.bake.pieces.length && joined.length > 1;
    const anchor = isWhole || fits(home) || joined.some(this.isHome) ? home : (joined[1] ?? group);
    Object.assign(group, { members, x: anchor.x, y: anchor.y, turn: anchor.turn });
    this.lay([...this.groups.filter((other) => !joined.includes(other)), group]);
    this.keepOnTable(group);
    return anchor !== group;
  }

  /** From 0 to 1: each join counts, and so does finding the picture's place. */
  progress() {
    return 1 - this.groups.filter((group) => !this.isHome(group)).length / this.bake.pieces.length;
  }

  /**
   * Pushes each loose piece whose outline is within `radius` straight away from `point`.
   * @param {Point} point @param {number} radius @param {number} push How far one at the very point would go.
   * @returns {Box[]} Where the table has changed.
   */
  sweep(point, radius, push) {
    return this.groups.flatMap((group) => {
      if (group.members.length > 1 || this.isHome(group)) return [];
      const [before, { x, y }] = [this.box(group), this.center(group.members[0])];
      if (!overlap(before, around(point, radius))) return [];
      const distance = this.bake.distance(group.members[0], this.#toPicture(group, point));
      const strength = (radius - distance) / radius;
      if (strength < 0.005) return [];
      const away = Math.atan2(y - point.y, x - point.x);
      group.x += Math.cos(away) * strength * push;
      group.y += Math.sin(away) * strength * push;
      this.keepOnTable(group);
      const after = this.box(group);
      return Math.hypot(after.x - before.x, after.y - before.y) < 0.001 * push ? [] : [union(before, after)];
    });
  }

  /** Takes back a saved game, if it holds each piece once. @param {{groups?: Group[], table?: Box}} saved */
  restore({ groups = [], table = this.table }) {
    const ids = groups.flatMap((group) => group.members).sort((a, b) => a - b);
    if (ids.length !== this.bake.pieces.length || ids.some((id, at) => id !== at)) return;
    this.table = table;
    this.lay(groups);
    for (const group of groups) this.keepOnTable(group);
  }
}
