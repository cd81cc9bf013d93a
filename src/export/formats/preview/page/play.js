// Play and Sweep: the game on the board, under pointers and keys.

import { around, drawUnderside, overlap, union } from "./bake.js";
import { shuffle } from "./game.js";

/** @import { Box, Point } from "./bake.js" */
/** @import { Board, Scene } from "./board.js" */
/** @import { Game, Group } from "./game.js" */
/**
 * @typedef {object} Grip
 * @property {Group} group
 * @property {number} pointer
 * @property {Point} point Where on the table the group is held.
 * @property {{zoom: number, on: Point, corner: Point}} [painted] The hand's zoom, its place on the stage, and its corner from the group's origin.
 */

const KEYBOARD = -1;
/** In cells. A piece this near to its place snaps, and the arrows' steps cannot pass over it. */
const SNAP = 0.22;
const ARROW_STEP = 0.25;
/** The broom's radius as a share of the stage's or the table's shorter side, and how many radii a second it pushes at its middle. */
const BROOM = 0.15;
const BROOM_SPEED = 9;
const SHINE_SECONDS = 1.8;

/** @implements {Scene} */
export class Play {
  showsGuide = true;
  sweeps = false;
  /** @type {Grip | undefined} */
  grip;
  /** @type {Map<number, Point>} */
  brooms = new Map();
  /** From 0 to 1 while the shine crosses the finished picture. @type {number | undefined} */
  shine;
  /** The piece that N and P count from. */
  #cursor = -1;
  #hasSwept = false;
  /** @type {HTMLCanvasElement | undefined} */
  #solved;

  /** @param {Game} game @param {Board} board @param {() => void} onChange */
  constructor(game, board, onChange) {
    this.game = game;
    this.bake = game.bake;
    this.board = board;
    this.onChange = onChange;
    /** By piece: when N comes to it. A shuffled order does not give the solution away. */
    this.ranks = shuffle(this.bake.pieces.map(({ id }) => id));
  }

  /** Takes in images that have arrived. */
  refresh() {
    this.#solved = undefined;
  }

  bounds() {
    return this.game.progress() === 1 ? this.bake.picture : this.game.table;
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawSolved(context) {
    const { width, height } = this.bake.picture;
    if (!this.#solved) {
      const scale = Math.min(1, 1200 / Math.max(width, height));
      const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
      this.#solved = Object.assign(document.createElement("canvas"), size);
      const solved = /** @type {CanvasRenderingContext2D} */ (this.#solved.getContext("2d"));
      solved.scale(size.width / width, size.height / height);
      solved.imageSmoothingQuality = "medium";
      for (const { id } of this.bake.pieces) this.bake.draw(solved, id);
    }
    context.drawImage(this.#solved, 0, 0, width, height);
  }

  /** @param {Group} group @param {number[]} ids @returns {Path2D} On the table. */
  #path(group, ids) {
    const path = new Path2D();
    const placed = new DOMMatrix().translate(group.x, group.y).rotate((this.game.angle(group) * 180) / Math.PI);
    for (const id of ids) path.addPath(this.bake.paths[id], placed);
    return path;
  }

  /** @param {CanvasRenderingContext2D} context @param {Group} group @param {Box} box */
  #drawGroup(context, group, box) {
    const ids = group.members.filter((id) => overlap(this.game.pieceBox(id), box));
    if (ids.length === 0) return;
    const { zoom } = this.board.camera;
    const [path, isHeld] = [this.#path(group, ids), group === this.grip?.group];
    if (isHeld) {
      // The shape is filled far off the canvas, so that only its shadow shows.
      const [away, pixel] = [context.canvas.width + 200, devicePixelRatio];
      const shadow = { shadowBlur: 16 * pixel, shadowOffsetX: away + 5 * pixel, shadowOffsetY: 12 * pixel };
      context.save();
      Object.assign(context, shadow, { shadowColor: "#000a", fillStyle: "#000" });
      context.translate(-away / (zoom * pixel), 0);
      context.fill(path);
      context.restore();
    }
    drawUnderside(context, path, this.bake.manifest.cell_size, !isHeld);
    context.save();
    context.translate(group.x, group.y);
    context.rotate(this.game.angle(group));
    for (const id of ids) this.bake.draw(context, id);
    context.restore();
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box */
  paint(context, box) {
    if (this.game.progress() < 1) {
      Object.assign(context, { fillStyle: "#00000010", strokeStyle: "#8886", lineWidth: 1 / this.board.camera.zoom });
      for (const { x, y, width, height } of [this.game.table, this.bake.picture]) {
        context.fillRect(x, y, width, height);
        context.strokeRect(x, y, width, height);
      }
      context.globalAlpha = 0.18;
      if (this.showsGuide) this.#drawSolved(context);
      context.globalAlpha = 1;
    }
    for (const group of this.game.groups) if (group !== this.grip?.group) this.#drawGroup(context, group, box);
  }

  /** @param {CanvasRenderingContext2D} context */
  mark(context) {
    const { width, height } = this.bake.picture;
    if (this.shine !== undefined) {
      const [span, band] = [(width + height) / 2, (width + height) / 9];
      const at = -band + this.shine * (span + 2 * band);
      const light = context.createLinearGradient(at - band, at - band, at + band, at + band);
      for (const [stop, color] of ["#fff0", "#fff2", "#fffb", "#fff2", "#fff0"].entries())
        light.addColorStop(stop / 4, color);
      this.#drawSolved(context);
      Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: light });
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "source-over";
    }
    for (const { x, y } of this.brooms.values()) {
      const ring = new Path2D();
      ring.arc(x, y, this.broomRadius(), 0, 2 * Math.PI);
      context.fillStyle = "#ffc24b14";
      context.fill(ring);
      this.board.outline(context, ring, "#ffc24b99");
    }
  }

  broomRadius() {
    const { width, height, zoom } = this.board.camera;
    // Zoomed out, it would sweep the whole table into its corners.
    const shown = Math.min(Math.min(width, height) / zoom, this.game.table.width, this.game.table.height);
    return Math.max(BROOM * shown, 0.7 * this.bake.manifest.cell_size);
  }

  /** @param {number} seconds */
  step(seconds) {
    const { board, game } = this;
    const radius = this.broomRadius();
    const swept = [...this.brooms.values()].flatMap((point) =>
      game.sweep(point, radius, BROOM_SPEED * radius * seconds),
    );
    for (const box of swept) board.repaint(box);
    if (this.#hasSwept && swept.length === 0) this.onChange();
    this.#hasSwept = swept.length > 0;
    if (this.shine !== undefined) {
      this.shine += seconds / SHINE_SECONDS;
      board.camera.fit(this.bake.picture, Math.min(this.shine * 3, 1) ** 2);
      if (this.shine >= 1) this.shine = undefined;
      board.remark();
    }
    if (this.grip) this.#showHand(this.grip);
  }

  /** @param {Grip} grip */
  #showHand(grip) {
    const [{ group }, { camera }] = [grip, this.board];
    const on = camera.toStage(group);
    const travelled = grip.painted && Math.hypot(on.x - grip.painted.on.x, on.y - grip.painted.on.y);
    if (grip.painted?.zoom !== camera.zoom || (travelled ?? 0) > Math.min(camera.width, camera.height) / 2) {
      const { x, y } = this.board.lift(this.game.box(group), (context, box) => {
        this.#drawGroup(context, group, box);
        if (grip.pointer === KEYBOARD) this.board.outline(context, this.#path(group, group.members));
      });
      grip.painted = { zoom: camera.zoom, on, corner: { x: x - group.x, y: y - group.y } };
    }
    this.board.moveHand({ x: group.x + grip.painted.corner.x, y: group.y + grip.painted.corner.y });
  }

  /** @param {Group} group @param {number} pointer @param {Point} point */
  #take(group, pointer, point) {
    this.grip = { group, pointer, point };
    this.board.repaint(this.game.box(group));
  }

  /** Empties the hand, and changes nothing in the game. */
  letGo() {
    this.brooms.clear();
    this.grip = undefined;
    this.board.hand.hidden = true;
    this.board.remark();
  }

  putDown() {
    const [{ board, game }, group] = [this, this.grip?.group];
    this.letGo();
    if (!group) return;
    const [before, held] = [game.progress(), game.box(group)];
    const reach = Math.min(Math.max(SNAP, 12 / board.camera.zoom / this.bake.manifest.cell_size), 2 * SNAP);
    const snapped = game.drop(group, reach * this.bake.manifest.cell_size);
    board.repaint(snapped ? undefined : union(held, game.box(group)));
    if (before < 1 && game.progress() === 1) {
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) board.fit();
      else this.shine = 0;
    }
    this.onChange();
  }

  /** @param {Grip} grip */
  #turn(grip) {
    if (!this.game.turning) return;
    this.game.turn(grip.group, grip.point);
    grip.painted = undefined;
    this.board.wake();
  }

  /** What is in its place stays there, and dragging it pans. @param {Point} point */
  #loose(point) {
    const group = this.game.pick(point);
    return group && !this.game.isHome(group) ? group : undefined;
  }

  /** @param {number} pointer @param {Point} point */
  press(pointer, point) {
    if (this.sweeps) {
      this.brooms.delete(KEYBOARD);
      this.move(pointer, point);
      return true;
    }
    this.putDown();
    const group = this.#loose(point);
    if (group) this.#take(group, pointer, point);
    return Boolean(group);
  }

  /** @param {number} pointer @param {Point} point */
  move(pointer, point) {
    const { grip, board } = this;
    if (this.sweeps) {
      this.brooms.set(pointer, point);
      board.remark();
    } else if (grip?.pointer === pointer) {
      grip.group.x += point.x - grip.point.x;
      grip.group.y += point.y - grip.point.y;
      grip.point = point;
      board.wake();
    }
    board.stage.style.cursor = grip ? "grabbing" : !this.sweeps && this.#loose(point) ? "grab" : "";
  }

  /** @param {number} pointer @param {boolean} tapped */
  release(pointer, tapped) {
    if (this.brooms.delete(pointer)) this.board.remark();
    if (this.grip?.pointer !== pointer) return;
    if (tapped) this.#turn(this.grip);
    this.putDown();
  }

  /** @param {string} key @param {Point | undefined} arrow */
  key(key, arrow) {
    const { board, grip } = this;
    const from = this.sweeps ? (this.brooms.get(KEYBOARD) ?? board.camera) : grip?.pointer === KEYBOARD && grip.point;
    if (arrow && from) {
      const step = ARROW_STEP * (this.sweeps ? this.broomRadius() : this.bake.manifest.cell_size);
      this.move(KEYBOARD, this.#onTable(from, { x: arrow.x * step, y: arrow.y * step }));
      this.#follow(this.brooms.get(KEYBOARD) ?? this.grip?.point);
    } else if (key === "r" && grip) this.#turn(grip);
    else if (["enter", " ", "escape"].includes(key)) this.putDown();
    else if ((key === "n" || key === "p") && !this.sweeps) this.#takeNext(key === "n" ? 1 : -1);
    // While a pointer holds a piece, the view must not move from under it.
    else return grip !== undefined && grip.pointer !== KEYBOARD;
    return true;
  }

  /** Where a step leads, as far as the held group or the broom stays on the table. @param {Point} from @param {Point} step */
  #onTable(from, step) {
    const [box, { x, y, width, height }] = [
      this.grip ? this.game.box(this.grip.group) : around(from, 0),
      this.game.table,
    ];
    return {
      x: from.x + Math.max(x - box.x, Math.min(step.x, x + width - box.x - box.width)),
      y: from.y + Math.max(y - box.y, Math.min(step.y, y + height - box.y - box.height)),
    };
  }

  /** @param {number} direction */
  #takeNext(direction) {
    const { game } = this;
    this.putDown();
    const loose = game.groups.filter((group) => !game.isHome(group));
    /** @param {Group} group */
    const rank = (group) => group.members.reduce((least, id) => Math.min(least, this.ranks[id]), Infinity);
    loose.sort((a, b) => (rank(a) - rank(b)) * direction);
    const group = loose.find((group) => (rank(group) - this.#cursor) * direction > 0) ?? loose[0];
    if (!group) return;
    this.#cursor = rank(group);
    this.#take(group, KEYBOARD, game.center(group.members[0]));
    this.#follow(this.grip?.point);
  }

  /** Keeps what the keys move in view. @param {Point | undefined} point */
  #follow(point) {
    const { camera } = this.board;
    if (point && !overlap(around(point, 1), camera.view())) {
      camera.pan((camera.x - point.x) * camera.zoom, (camera.y - point.y) * camera.zoom);
    }
  }
}
