/** @import { Camera } from "./camera.js" */
/** @import { Dots } from "./frame.js" */
import { clamp } from "./numbers.js";
import { cssColor } from "./palette.js";

/** Paths are slow, so more dots than this are written straight into pixels. */
const mostShapes = 6000;
/** The total length in pixels of the edges in one picture. More would only take longer. */
const mostInk = 1.5e6;

const sheet = new OffscreenCanvas(1, 1);
let sheetData = new ImageData(1, 1);

/** Where each dot is on the screen. @param {Camera} camera @param {Dots} dots */
export function project(camera, dots) {
  const [left, top] = camera.toScreen(dots.left, dots.top);
  const { scale } = camera;
  return { xs: dots.xs.map((x) => left + x * scale), ys: dots.ys.map((y) => top + y * scale) };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Dots} dots
 * @param {Uint32Array} pixels
 * @param {number} radius
 */
export function paintDots(context, camera, dots, pixels, radius) {
  const { xs, ys } = project(camera, dots);
  if (dots.edges) paintEdges(context, camera, xs, ys, dots.edges);

  const reach = 2 * radius;
  const shown = [];
  for (let i = 0; i < xs.length; ++i) {
    const isOut =
      xs[i] < -reach ||
      xs[i] > camera.width + reach ||
      ys[i] < -reach ||
      ys[i] > camera.height + reach;
    if (!isOut) shown.push(i);
  }
  if (shown.length > mostShapes) return stampDots(context, xs, ys, shown, pixels, radius);

  context.strokeStyle = "rgb(9 11 16 / 0.8)";
  context.lineWidth = Math.min(radius / 2, 2.5);
  context.lineJoin = "round";
  for (const i of shown) {
    context.beginPath();
    if (dots.headings && radius > 1.5) traceBird(context, xs[i], ys[i], radius, dots.headings[i]);
    else context.arc(xs[i], ys[i], radius, 0, 2 * Math.PI);
    if (radius > 2) context.stroke();
    context.fillStyle = cssColor(pixels[i]);
    context.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x @param {number} y @param {number} size
 * @param {number} heading In 256ths of a turn.
 */
function traceBird(context, x, y, size, heading) {
  const dx = size * Math.cos((heading * Math.PI) / 128);
  const dy = size * Math.sin((heading * Math.PI) / 128);
  for (const [ahead, aside] of [
    [1.7, 0],
    [-1.2, 1],
    [-0.6, 0],
    [-1.2, -1],
  ]) {
    context.lineTo(x + ahead * dx - aside * dy, y + ahead * dy + aside * dx);
  }
  context.closePath();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Float32Array} xs @param {Float32Array} ys @param {number[]} shown
 * @param {Uint32Array} pixels @param {number} radius
 */
function stampDots(context, xs, ys, shown, pixels, radius) {
  const { width, height } = context.canvas;
  if (sheet.width !== width || sheet.height !== height) {
    Object.assign(sheet, { width, height });
    sheetData = new ImageData(width, height);
  }
  const target = new Uint32Array(sheetData.data.buffer).fill(0);
  const ratio = devicePixelRatio;
  const side = Math.max(1, Math.round(2 * radius * ratio));
  // How far each row of a disc starts in from the edge of its square.
  const insets = Array.from({ length: side }, (_, row) =>
    Math.round(side / 2 - Math.sqrt((side / 2) ** 2 - (row + 0.5 - side / 2) ** 2)),
  );
  for (const i of shown) {
    const left = Math.round(xs[i] * ratio - side / 2);
    const top = Math.round(ys[i] * ratio - side / 2);
    for (let y = Math.max(top, 0); y < Math.min(top + side, height); ++y) {
      const end = Math.min(left + side - insets[y - top], width);
      for (let x = Math.max(left + insets[y - top], 0); x < end; ++x)
        target[y * width + x] = pixels[i];
    }
  }
  sheet.getContext("2d")?.putImageData(sheetData, 0, 0);
  context.drawImage(sheet, 0, 0, width / ratio, height / ratio);
}

/**
 * The more edges there are the fainter each is, so that a dense graph shows its density.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera
 * @param {Float32Array} xs @param {Float32Array} ys @param {Uint32Array} edges
 */
function paintEdges(context, { width, height }, xs, ys, edges) {
  const shown = [];
  let ink = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const [x0, y0, x1, y1] = [xs[edges[i]], ys[edges[i]], xs[edges[i + 1]], ys[edges[i + 1]]];
    if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > width) continue;
    if (Math.max(y0, y1) < 0 || Math.min(y0, y1) > height) continue;
    shown.push(i);
    ink += Math.min(Math.abs(x1 - x0) + Math.abs(y1 - y0), width);
  }
  const stride = Math.ceil(ink / mostInk) || 1;
  const opacity = clamp((0.1 * width * height * stride) / ink, 0.05, 0.42);
  context.strokeStyle = `rgb(150 172 214 / ${opacity})`;
  // A line of one device pixel is drawn many times faster than any other.
  context.lineWidth = shown.length > mostShapes ? 1 / devicePixelRatio : 1;
  const batch = 256 * stride;
  for (let first = 0; first < shown.length; first += batch) {
    context.beginPath();
    for (let n = first; n < Math.min(first + batch, shown.length); n += stride) {
      const i = shown[n];
      context.moveTo(xs[edges[i]], ys[edges[i]]);
      context.lineTo(xs[edges[i + 1]], ys[edges[i + 1]]);
    }
    context.stroke();
  }
}
