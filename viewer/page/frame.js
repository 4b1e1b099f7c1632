// Reads a frame: a JSON header, and the arrays that it points to.

/** @import { Query } from "./api.js" */
import { request } from "./api.js";

/**
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 * @typedef {{run: number, step: number, bounds: Box, layers: Sample[]}} Frame
 *
 * @typedef {object} Coloring
 * @property {number} layer
 * @property {string} color
 * @property {string[]} fields
 * @property {Uint32Array} [colors]
 * @property {Uint8Array} [shades]
 * @property {number} [least]
 * @property {number} [most]
 * @property {string[]} [behaviors]
 *
 * @typedef {object} CellGeometry
 * @property {number} left
 * @property {number} top
 * @property {number} stride
 * @property {number} columns
 * @property {number} rows
 *
 * @typedef {object} DotGeometry
 * @property {number} left
 * @property {number} top
 * @property {number} count
 * @property {number} thinning
 * @property {Float32Array} xs
 * @property {Float32Array} ys
 * @property {BigUint64Array} [addresses]
 * @property {Uint8Array} [headings]
 * @property {Uint32Array} [edges]
 *
 * @typedef {Coloring & CellGeometry} Cells
 * @typedef {Coloring & DotGeometry} Dots
 * @typedef {Coloring | Cells | Dots} Sample A layer that is off has no geometry.
 */

const arrayTypes = {
  colors: Uint32Array,
  shades: Uint8Array,
  xs: Float32Array,
  ys: Float32Array,
  addresses: BigUint64Array,
  headings: Uint8Array,
  edges: Uint32Array,
};

/** @param {Query} query @returns {Promise<Frame>} */
export async function fetchFrame(query) {
  const bytes = await (await request("frame", query)).arrayBuffer();
  const headerLength = new DataView(bytes).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, headerLength)));
  for (const layer of header.layers) {
    for (const [key, Type] of Object.entries(arrayTypes)) {
      if (!layer[key]) continue;
      const [start, length] = layer[key];
      layer[key] = new Type(bytes, 4 + headerLength + start, length / Type.BYTES_PER_ELEMENT);
    }
  }
  return header;
}

/** @param {Sample} sample @returns {sample is Cells} */
export function isCells(sample) {
  return sample.color !== "off" && "columns" in sample;
}

/** @param {Sample} sample @returns {sample is Dots} */
export function isDots(sample) {
  return sample.color !== "off" && "xs" in sample;
}

/** The box around some dots. @param {ArrayLike<number>} xs @param {ArrayLike<number>} ys
 * @returns {Box} */
export function boxAround(xs, ys) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < xs.length; ++i) {
    left = Math.min(left, xs[i]);
    right = Math.max(right, xs[i]);
    top = Math.min(top, ys[i]);
    bottom = Math.max(bottom, ys[i]);
  }
  return [left, top, right, bottom];
}
