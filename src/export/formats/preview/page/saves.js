// What the browser keeps between visits, which all tabs of one page share.

/** @import { Bake, Box } from "./bake.js" */
/** @import { Group } from "./game.js" */
/** @typedef {{mode?: string, guide?: boolean, turning?: boolean, groups?: Group[], table?: Box}} Saved */

export class Saves {
  /** Whether the last write failed, as it does where storage is off or full. */
  hasFailed = false;

  /** @param {Bake} bake */
  constructor(bake) {
    // Frozen, since players' games are kept under it. Each photo and cut in one folder has a game of its own.
    this.key = `jigsaw-bake ${location.pathname} ${bake.photo} ${bake.cut}`;
    try {
      this.#migrate(bake);
    } catch {
      // The first write says so.
    }
  }

  /** Takes over a game that version 0.2.0 or 0.1.0 saved. @param {Bake} bake */
  #migrate({ manifest: { grid, lattice, picture, masks, seed }, pieces, photo }) {
    const count = `${pieces.length} piece${pieces.length === 1 ? "" : "s"}`;
    const cells = grid ? `${grid.columns} × ${grid.rows} grid` : lattice;
    const facts = [count, cells, `${picture.width} × ${picture.height} px`, masks.name, `seed ${seed}`].join(" · ");
    const key = `jigsaw-bake ${location.pathname} ${facts} ${JSON.stringify(pieces[0].edges.slice(0, 8))}`;
    const saved = localStorage.getItem(key);
    if (!saved || (JSON.parse(saved).photo ?? photo) !== photo || localStorage.getItem(this.key)) return;
    localStorage.setItem(this.key, saved);
    localStorage.removeItem(key);
  }

  /** @returns {Saved} */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "{}");
    } catch {
      return {};
    }
  }

  /** Leaves all else as it is, since another tab may have written that. @param {Saved} changes */
  write(changes) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ ...this.read(), ...changes }));
      this.hasFailed = false;
    } catch {
      this.hasFailed = true;
    }
  }
}
