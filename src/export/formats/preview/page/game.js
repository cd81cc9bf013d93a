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

export class Game {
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
    const { picture, pieces, radii } = this.bake;
    const step = (1.88 * radii.reduce((sum, radius) => sum + radius)) / radii.length;
    const taken = inflate(picture, 0.1 * step);
    /** @type {Point[]} */
    let places = [];
    for (let height = step; places.length < pieces.length; height *= 1.02) {
      const [columns, rows] = [Math.floor((height * aspect) / step), Math.floor(height / step)];
      places = Array.from({ length: columns * rows }, (_, index) => ({
        x: picture.width / 2 + ((index % columns) - (columns - 1) / 2) * step,
        y: picture.height / 2 + (Math.floor(index / columns) - (rows - 1) / 2) * step,
      })).filter((place) => !overlap(around(place, step / 2), taken));
    }
    this.table = places.map((place) => around(place, 0.75 * step)).reduce(union, taken);
    shuffle(places);
    const jitter = () => (Math.random() - 0.5) * 0.12 * step;
    const groups = pieces.map(({ id, center }) => {
      const group = { members: [id], x: 0, y: 0, turn: this.turning ? Math.floor(Math.random() * this.turns) : 0 };
      const turned = this.toTable(group, center);
      return { ...group, x: places[id].x - turned.x + jitter(), y: places[id].y - turned.y + jitter() };
    });
    this.lay(shuffle(groups));
    for (const group of groups) this.keepOnTable(group);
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

  /** @param {number} id @returns {Box} */
  pieceBox(id) {
    return around(this.center(id), this.bake.radii[id]);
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
   * Pushes each loose piece within `radius` straight away from `point`.
   * @param {Point} point @param {number} radius @param {number} push How far one at the very point would go.
   * @returns {Box[]} Where the table has changed.
   */
  sweep(point, radius, push) {
    return this.groups.flatMap((group) => {
      if (group.members.length > 1 || this.isHome(group)) return [];
      const { x, y } = this.center(group.members[0]);
      const distance = Math.hypot(x - point.x, y - point.y);
      const strength = (radius - distance) / radius;
      if (strength < 0.005) return [];
      const away = Math.atan2(y - point.y, x - point.x);
      const before = this.box(group);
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
