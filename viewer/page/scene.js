// A frame made ready to be painted and pointed at, from wherever the camera is.

/** @import { Actor, Layer, Query } from "./api.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Box, Frame, Sample } from "./frame.js" */
/** @import { Palette } from "./palette.js" */
import { isCells, isDots } from "./frame.js";
import { clamp } from "./numbers.js";
import { imageOf, paintCells } from "./paint-cells.js";
import { paintDots, project } from "./paint-dots.js";

/** @param {Layer} layer */
export function comesAsCells(layer) {
  return layer.kind !== "agents" && layer.kind !== "vertices";
}

/** @param {Sample} sample @param {Palette} palette */
function pixelsOf({ colors, shades = new Uint8Array() }, palette) {
  if (colors) return colors;
  const pixels = new Uint32Array(shades.length);
  for (let i = 0; i < shades.length; ++i) pixels[i] = palette[shades[i]];
  return pixels;
}

export class Scene {
  /**
   * @param {Frame} frame
   * @param {Box | null} region What was asked for, if not all.
   * @param {Layer[]} layers Those of the frame's world.
   * @param {Palette[]} palettes One for each of them.
   */
  constructor(frame, region, layers, palettes) {
    const colored = (/** @type {Sample} */ sample) =>
      pixelsOf(sample, palettes[frame.layers.indexOf(sample)]);
    this.frame = frame;
    this.region = region;
    this.hasCells = layers.some(comesAsCells);
    this.isGraph = layers.some((layer) => layer.kind === "vertices");
    this.cells = frame.layers
      .filter(isCells)
      .filter(({ columns, rows }) => columns && rows)
      .map((cells) => ({ cells, image: imageOf(cells, colored(cells)) }));
    this.dots = frame.layers.filter(isDots).map((dots) => ({ dots, pixels: colored(dots) }));
  }

  /** Dots fill most of a place, or else a share of the room between them.
   * @param {Camera} camera */
  #radius({ scale }) {
    if (this.hasCells) return Math.max(0.34 * scale, 0.6);
    const [left, top, right, bottom] = this.region ?? this.frame.bounds;
    const count = Math.max(1, ...this.dots.map(({ dots }) => dots.count * dots.thinning));
    const spacing = scale * Math.sqrt(((right - left || 1) * (bottom - top || 1)) / count);
    return clamp(0.62 * spacing ** 0.56, Math.min(0.6, spacing), 11);
  }

  /** @param {CanvasRenderingContext2D} context @param {Camera} camera */
  paint(context, camera) {
    const [left, top, right, bottom] = this.frame.bounds;
    const [x, y] = camera.toScreen(left, top);
    if (!this.isGraph) {
      context.save();
      context.beginPath();
      context.rect(x, y, (right - left) * camera.scale, (bottom - top) * camera.scale);
      context.strokeStyle = "#262c3a";
      context.lineWidth = 2;
      context.stroke();
      context.fillStyle = "#10141d";
      context.fill();
      context.clip();
      for (const { cells, image } of this.cells) paintCells(context, camera, cells, image);
      context.restore();
    }
    let radius = this.#radius(camera);
    for (const { dots, pixels } of this.dots) {
      paintDots(context, camera, dots, pixels, radius);
      // Agents on vertices leave a rim of them to be seen.
      if (dots.edges) radius *= 0.6;
    }
  }

  /** Rings a dot or frames a cell.
   * @param {CanvasRenderingContext2D} context @param {Camera} camera
   * @param {{x: number, y: number, isCell: boolean}} spot */
  paintMark(context, camera, spot) {
    const [x, y] = camera.toScreen(spot.x, spot.y);
    const size = Math.max(spot.isCell ? camera.scale / 2 + 1 : this.#radius(camera) * 1.4 + 4, 6);
    context.beginPath();
    context.roundRect(x - size, y - size, 2 * size, 2 * size, spot.isCell ? 3 : size);
    for (const [width, color] of /** @type {const} */ ([
      [5, "#090b10"],
      [2, "#fff"],
    ])) {
      context.lineWidth = width;
      context.strokeStyle = color;
      context.stroke();
    }
  }

  /** Where an actor's dot is in this very frame. @param {Actor} actor */
  dotOf(actor) {
    for (const { dots } of this.dots) {
      const i = dots.addresses?.indexOf(BigInt(actor.bits)) ?? -1;
      if (i >= 0) return { x: dots.left + dots.xs[i], y: dots.top + dots.ys[i], isCell: false };
    }
    return null;
  }

  /**
   * How to ask for the actor at a point of the screen: the nearest dot, or else the cell.
   * @param {Camera} camera @param {number} x @param {number} y
   * @returns {Query | null}
   */
  pick(camera, x, y) {
    // Near a dot is enough, unless that would take a click from a place that can be seen.
    let reach = Math.max(this.#radius(camera), this.cells.length ? 4 : 20);
    let address;
    for (const { dots } of this.dots) {
      const { xs, ys } = project(camera, dots);
      dots.addresses?.forEach((each, i) => {
        const distance = Math.hypot(xs[i] - x, ys[i] - y);
        if (distance <= reach) [reach, address] = [distance, `${each}`];
      });
    }
    if (address) return { address };

    const [column, row] = camera.toWorld(x, y).map(Math.floor);
    const [left, top, right, bottom] = this.frame.bounds;
    const uppermost = this.cells.at(-1);
    if (!uppermost || column < left || column >= right || row < top || row >= bottom) return null;
    return { layer: uppermost.cells.layer, x: column, y: row };
  }

  /** Whether it is a graph whose vertices have yet to get positions. */
  get isUnplaced() {
    return this.isGraph && !this.region && this.dots[0]?.dots.count === 0;
  }

  /** Whether there are dots too many to have come with their addresses. */
  get isCrowded() {
    return this.dots.some(({ dots }) => dots.count && !dots.addresses);
  }
}
