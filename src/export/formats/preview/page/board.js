// The three canvases. The table is repainted only where it changes, and what is in the hand is
// painted once and then only moved, so a drag costs the same however many pieces there are.

import { inflate, overlap, union } from "./bake.js";
import { Camera } from "./camera.js";

/** @import { Box, Point } from "./bake.js" */
/** @typedef {(context: CanvasRenderingContext2D, box: Box) => void} Painting Paints what lies in a box of the table. */
/**
 * @typedef {object} Scene What one mode shows and does. Points are on the table.
 * @property {() => Box} bounds
 * @property {Painting} paint
 * @property {(context: CanvasRenderingContext2D) => void} mark Draws what lies above the pieces.
 * @property {(seconds: number) => void} step Called before each frame is painted.
 * @property {(pointer: number, point: Point) => boolean} press Whether it takes the pointer, which otherwise pans.
 * @property {(pointer: number, point: Point) => void} move
 * @property {(pointer: number, tapped: boolean) => void} release
 * @property {(key: string, arrow: Point | undefined) => boolean} key Whether it takes the key.
 */

export const ACCENT = "#ffc24b";

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind @returns {T} */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} named ${id}`);
}

export class Board {
  camera = new Camera();
  stage = element("stage", HTMLElement);
  table = element("table", HTMLCanvasElement);
  hand = element("hand", HTMLCanvasElement);
  marks = element("marks", HTMLCanvasElement);
  /** @type {Scene | undefined} */
  scene;
  /** How far past its box a piece shows, in pixels of the picture. */
  reach = 0;
  /** Called once the camera has its new size, and before it is fitted. */
  onResize = () => {};
  #density = 0;
  /** @type {Box | undefined} */
  #stale;
  #marksAreStale = false;
  /** The camera that the table was last painted with. */
  #painted = "";
  /** When the last frame was, while frames follow one another. @type {number | undefined} */
  #lastFrame;
  #isAwake = false;

  constructor() {
    this.#resize();
    // Resizing clears the canvases after this frame's turn to paint has passed.
    new ResizeObserver(() => {
      this.#resize();
      this.#paint();
    }).observe(this.stage);
    this.#watchDensity();
  }

  /** A window that moves to another screen may keep its size. */
  #watchDensity() {
    const changed = () => {
      this.repaint();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  #resize() {
    Object.assign(this.camera, { width: this.stage.clientWidth || 1, height: this.stage.clientHeight || 1 });
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.round(side * devicePixelRatio));
    for (const canvas of [this.table, this.marks]) Object.assign(canvas, { width, height });
    this.#density = devicePixelRatio;
    this.onResize();
    if (this.scene && this.camera.isFitted) this.camera.fit(this.scene.bounds());
    this.repaint();
  }

  fit() {
    if (this.scene) this.camera.fit(this.scene.bounds());
    this.wake();
  }

  /** Asks for a frame. */
  wake() {
    if (!this.#isAwake) requestAnimationFrame((time) => this.#frame(time));
    this.#isAwake = true;
  }

  /** @param {Box} [box] All of the table, if left out. */
  repaint(box) {
    if (box) this.#stale = this.#stale ? union(this.#stale, box) : box;
    else this.#painted = "";
    this.wake();
  }

  remark() {
    this.#marksAreStale = true;
    this.wake();
  }

  /** @param {number} time */
  #frame(time) {
    this.#isAwake = false;
    this.scene?.step(Math.min((time - (this.#lastFrame ?? time - 16)) / 1000, 0.1));
    this.#lastFrame = this.#isAwake ? time : undefined;
    this.#paint();
  }

  #paint() {
    if (this.#density !== devicePixelRatio) this.#resize();
    const { camera, scene } = this;
    const shown = `${camera.x} ${camera.y} ${camera.zoom}`;
    if (shown !== this.#painted) {
      [this.#painted, this.#stale, this.#marksAreStale] = [shown, camera.view(), true];
      element("zoom", HTMLElement).textContent = `${Math.round(camera.zoom * 100)}%`;
    }
    // Resting shadows and soft rims reach a little past a piece's box.
    const stale = this.#stale && overlap(inflate(this.#stale, this.reach + 8 / camera.zoom), camera.view());
    if (stale) this.#paintOn(this.table, camera.view(), stale, (context, box) => scene?.paint(context, box));
    if (this.#marksAreStale) this.#paintOn(this.marks, camera.view(), camera.view(), (context) => scene?.mark(context));
    [this.#stale, this.#marksAreStale] = [undefined, false];
  }

  /** @param {HTMLCanvasElement} canvas @param {Point} origin @param {Box} box @param {Painting} painting */
  #paintOn(canvas, origin, box, painting) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const scale = this.camera.zoom * devicePixelRatio;
    const [left, top] = [Math.floor((box.x - origin.x) * scale), Math.floor((box.y - origin.y) * scale)];
    const [width, height] = [Math.ceil(box.width * scale) + 1, Math.ceil(box.height * scale) + 1];
    context.save();
    context.beginPath();
    context.rect(left, top, width, height);
    context.clip();
    context.clearRect(left, top, width, height);
    context.setTransform(scale, 0, 0, scale, -origin.x * scale, -origin.y * scale);
    context.imageSmoothingQuality = scale < 0.5 ? "medium" : "low";
    painting(context, inflate(box, this.reach + 8 / this.camera.zoom));
    context.restore();
  }

  /**
   * Paints what is lifted, as far as half a stage beyond the stage.
   * @param {Box} bounds @param {Painting} painting @returns {Point} Where on the table the hand's top left is.
   */
  lift(bounds, painting) {
    const { zoom, width, height } = this.camera;
    const box = overlap(
      inflate(bounds, this.reach + 40 / zoom),
      inflate(this.camera.view(), Math.min(width, height) / 2 / zoom),
    );
    this.hand.hidden = !box;
    if (!box) return bounds;
    this.hand.width = Math.ceil(box.width * zoom * devicePixelRatio);
    this.hand.height = Math.ceil(box.height * zoom * devicePixelRatio);
    this.hand.style.width = `${this.hand.width / devicePixelRatio}px`;
    this.#paintOn(this.hand, box, box, painting);
    return box;
  }

  /** @param {Point} point */
  moveHand(point) {
    const { x, y } = this.camera.toStage(point);
    const [left, top] = [x, y].map((at) => Math.round(at * devicePixelRatio) / devicePixelRatio);
    this.hand.style.transform = `translate(${left}px, ${top}px)`;
  }

  /** A line that shows on any picture. @param {CanvasRenderingContext2D} context @param {Path2D} path */
  outline(context, path, color = ACCENT) {
    for (const [strokeStyle, pixels] of /** @type {const} */ ([
      ["#0008", 4],
      [color, 2],
    ])) {
      Object.assign(context, { strokeStyle, lineWidth: pixels / this.camera.zoom, lineJoin: "round" });
      context.stroke(path);
    }
  }
}
