/** @import { Camera } from "./camera.js" */
/** @import { Cells } from "./frame.js" */
import { clamp } from "./numbers.js";

/** The samples as an image with a pixel for each.
 * @param {Cells} cells @param {Uint32Array} pixels */
export function imageOf({ columns, rows }, pixels) {
  const image = new OffscreenCanvas(columns, rows);
  const data = new ImageData(columns, rows);
  new Uint32Array(data.data.buffer).set(pixels);
  image.getContext("2d")?.putImageData(data, 0, 0);
  return image;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Cells} cells
 * @param {OffscreenCanvas} image
 */
export function paintCells(context, camera, cells, image) {
  const [left, top] = camera.toScreen(cells.left, cells.top);
  const side = cells.stride * camera.scale;
  // Samples of under two pixels would come out in uneven sizes unless they were blended.
  context.imageSmoothingEnabled = side * devicePixelRatio < 2;
  context.drawImage(image, left, top, cells.columns * side, cells.rows * side);
  if (cells.stride === 1 && side > 7) paintBorders(context, camera);
}

/** They fade in as the cells grow. @param {CanvasRenderingContext2D} context @param {Camera} camera */
function paintBorders(context, camera) {
  const [left, top, right, bottom] = camera.visible;
  const width = Math.max(1, Math.round(camera.scale / 20));
  const snap = (/** @type {number} */ at) =>
    Math.round((at - width / 2) * devicePixelRatio) / devicePixelRatio;
  context.fillStyle = `rgb(9 11 16 / ${clamp((camera.scale - 7) / 32, 0, 0.85)})`;
  for (let x = Math.ceil(left); x < right; ++x) {
    context.fillRect(snap(camera.toScreen(x, 0)[0]), 0, width, camera.height);
  }
  for (let y = Math.ceil(top); y < bottom; ++y) {
    context.fillRect(0, snap(camera.toScreen(0, y)[1]), camera.width, width);
  }
}
