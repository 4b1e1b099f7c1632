/** @import { Box } from "./frame.js" */
import { clamp } from "./numbers.js";

const sideMargin = 24;
/** Above and below are the notices and the tools. */
const toolMargin = 52;

/** Which part of a world is on the stage. The screen is measured in CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** The point of the world at the middle of the screen. */
  x = 0;
  y = 0;
  /** Pixels to a unit of the world. */
  scale = 1;
  /** While this holds, the camera keeps all of the world in view as either changes size. */
  isFitted = true;
  /** @type {Box} */
  bounds = [0, 0, 1, 1];

  get fittingScale() {
    const [left, top, right, bottom] = this.bounds;
    const room = (/** @type {number} */ pixels, /** @type {number} */ margin) =>
      Math.max(pixels - 2 * margin, pixels / 2);
    return Math.min(
      room(this.width, sideMargin) / (right - left || 1),
      room(this.height, toolMargin) / (bottom - top || 1),
    );
  }

  /** @returns {Box} */
  get visible() {
    return [...this.toWorld(0, 0), ...this.toWorld(this.width, this.height)];
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toScreen(x, y) {
    return [
      (x - this.x) * this.scale + this.width / 2,
      (y - this.y) * this.scale + this.height / 2,
    ];
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toWorld(x, y) {
    return [
      (x - this.width / 2) / this.scale + this.x,
      (y - this.height / 2) / this.scale + this.y,
    ];
  }

  fit() {
    const [left, top, right, bottom] = this.bounds;
    this.lookAt((left + right) / 2, (top + bottom) / 2);
    this.scale = this.fittingScale;
    this.isFitted = true;
  }

  /** Never leaves the world, so that the user cannot lose it.
   * @param {number} x @param {number} y */
  lookAt(x, y) {
    const [left, top, right, bottom] = this.bounds;
    this.x = clamp(x, left, right);
    this.y = clamp(y, top, bottom);
    this.isFitted = false;
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.lookAt(this.x - dx / this.scale, this.y - dy / this.scale);
  }

  /** What is at (x, y) on the screen stays there. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [worldX, worldY] = this.toWorld(x, y);
    const closest = Math.max(200, this.fittingScale * 64);
    this.scale = clamp(this.scale * factor, this.fittingScale / 2, closest);
    const [movedX, movedY] = this.toScreen(worldX, worldY);
    this.pan(x - movedX, y - movedY);
  }
}
