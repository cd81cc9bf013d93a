// What the browser keeps between visits, which all tabs of one page share.

/** @import { Bake, Box } from "./bake.js" */
/** @import { Group } from "./game.js" */
/** @typedef {{mode?: string, guide?: boolean, turning?: boolean, groups?: Group[], table?: Box}} Saved */

export class Saves {
  /** @param {Bake} bake @param {string} facts */
  constructor(bake, facts) {
    // Frozen, since players' games are kept under it. Another cut in the same folder starts afresh.
    this.key = `jigsaw-bake ${location.pathname} ${facts} ${JSON.stringify(bake.pieces[0].edges.slice(0, 8))}`;
    this.photo = bake.photo;
  }

  /** A game of another photo counts as none. @returns {Saved} */
  read() {
    try {
      const saved = JSON.parse(localStorage.getItem(this.key) ?? "{}");
      return (saved.photo ?? this.photo) === this.photo ? saved : {};
    } catch {
      return {};
    }
  }

  /** Leaves all else as it is, since another tab may have written that. @param {Saved} changes */
  write(changes) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ ...this.read(), ...changes, photo: this.photo }));
    } catch {
      // Storage is off or full. The game goes on without it.
    }
  }
}
