// Which part of the table the stage shows.

/** @import { Box, Point } from "./bake.js" */

export class Camera {
  /** The point of the table at the stage's middle. */
  x = 0;
  y = 0;
  /** Screen pixels for one of the picture. */
  zoom = 1;
  width = 1;
  height = 1;
  /** Whether the view is still the one that shows everything. */
  isFitted = true;

  /** @param {Point} point On the stage. @returns {Point} */
  toTable({ x, y }) {
    return { x: this.x + (x - this.width / 2) / this.zoom, y: this.y + (y - this.height / 2) / this.zoom };
  }

  /** @param {Point} point On the table. @returns {Point} */
  toStage({ x, y }) {
    return { x: (x - this.x) * this.zoom + this.width / 2, y: (y - this.y) * this.zoom + this.height / 2 };
  }

  /** @returns {Box} */
  view() {
    return { ...this.toTable({ x: 0, y: 0 }), width: this.width / this.zoom, height: this.height / this.zoom };
  }

  /** Goes `share` of the way to showing all of `box`. @param {Box} box */
  fit({ x, y, width, height }, share = 1) {
    const margin = 0.08 * Math.min(this.width, this.height);
    const zoom = Math.min((this.width - margin) / width, (this.height - margin) / height);
    this.x += (x + width / 2 - this.x) * share;
    this.y += (y + height / 2 - this.y) * share;
    this.zoom *= (zoom / this.zoom) ** share;
    this.isFitted = true;
  }

  /** @param {number} right @param {number} down Screen pixels that the table moves by. */
  pan(right, down) {
    this.x -= right / this.zoom;
    this.y -= down / this.zoom;
    this.isFitted = false;
  }

  /** @param {number} factor @param {Point} about A point of the stage that keeps showing the same spot. */
  magnify(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const spot = this.toTable(about);
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.002), 32);
    const moved = this.toStage(spot);
    this.pan(about.x - moved.x, about.y - moved.y);
  }
}
