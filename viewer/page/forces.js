// A force-directed arrangement of a small graph. Edges pull, all vertices push each other apart,
// and a weak pull to the middle holds the components together.

import { boxAround } from "./frame.js";

/** @typedef {{x: number, y: number, mass: number, side: number, parts: Cluster[]}} Cluster */

const rounds = 160;
const gravity = 0.002;

/** Each vertex weighs one more than its degree, which keeps hubs from overshooting. */
export class Forces {
  round = 0;

  /** @param {Float32Array} xs @param {Float32Array} ys @param {Uint32Array} edges */
  constructor(xs, ys, edges) {
    this.edges = edges;
    this.masses = new Float32Array(xs.length).fill(1);
    for (const end of edges) ++this.masses[end];
    this.joined = Array.from(xs.keys()).filter((i) => this.masses[i] > 1);
    this.lone = Array.from(xs.keys()).filter((i) => this.masses[i] === 1);
    // The nudge parts vertices that would start on one point or one line.
    this.xs = this.#untangled(xs).map((x, i) => x + Math.cos(i));
    this.ys = this.#untangled(ys).map((y, i) => y + Math.sin(i));
    this.vxs = new Float32Array(xs.length);
    this.vys = new Float32Array(xs.length);
  }

  get isSettled() {
    return this.round >= rounds;
  }

  advance() {
    const { xs, ys, vxs, vys, joined } = this;
    const heat = 0.05 ** ((this.round++ / rounds) ** 2);
    const all = this.#cluster(joined);
    for (const i of joined) this.#repel(i, all, heat);
    for (const [places, speeds] of [
      [xs, vxs],
      [ys, vys],
    ]) {
      this.#pull(places, speeds, heat);
      for (const i of joined) {
        speeds[i] = 0.85 * (speeds[i] - heat * gravity * places[i]);
        places[i] += speeds[i];
      }
    }
    this.#ringWithLone(all, this.#reinIn(all));
  }

  /** Small components would be pushed far out. Gives how far any vertex now is from the middle.
   * @param {Cluster} middle */
  #reinIn({ x, y }) {
    const { xs, ys, joined } = this;
    const distances = Float32Array.from(joined, (i) => Math.hypot(xs[i] - x, ys[i] - y));
    const sorted = distances.slice().sort();
    const limit = 1.6 * sorted[Math.floor(0.9 * sorted.length)];
    joined.forEach((i, n) => {
      if (distances[n] <= limit) return;
      xs[i] = x + ((xs[i] - x) * limit) / distances[n];
      ys[i] = y + ((ys[i] - y) * limit) / distances[n];
    });
    return Math.min(limit, sorted[sorted.length - 1]) || 1;
  }

  /** Left to the forces, vertices without edges would take most of the picture.
   * @param {Cluster} rest @param {number} reach */
  #ringWithLone({ x, y }, reach) {
    const { xs, ys, lone } = this;
    const goldenAngle = Math.PI * (3 - Math.sqrt(5));
    lone.forEach((i, n) => {
      const radius = reach * Math.sqrt(1.2 + n / xs.length);
      xs[i] = x + radius * Math.cos(n * goldenAngle);
      ys[i] = y + radius * Math.sin(n * goldenAngle);
    });
  }

  /** Adds the pull of the edges along one axis.
   * @param {Float32Array} places @param {Float32Array} sums @param {number} strength */
  #pull(places, sums, strength) {
    const { edges, masses } = this;
    for (let e = 0; e < edges.length; e += 2) {
      const force = strength * (places[edges[e + 1]] - places[edges[e]]);
      sums[edges[e]] += force / masses[edges[e]];
      sums[edges[e + 1]] -= force / masses[edges[e + 1]];
    }
  }

  /** Folds cannot pass through each other against the push, so at first the edges pull alone.
   * @param {Float32Array} given */
  #untangled(given) {
    const places = given.slice();
    const times = Math.min(places.length / 4, 3e7 / this.edges.length);
    for (let i = 0; i < times; ++i) this.#pull(places, places, 1);
    const [least, , most] = boxAround(places, places);
    const span = 6 * Math.sqrt(places.length);
    return places.map((place) => span * ((place - least) / (most - least || 1) - 0.5));
  }

  /** A quadtree, so that far vertices can push as one. @param {number[]} members @returns {Cluster} */
  #cluster(members) {
    const { xs, ys, masses } = this;
    let [x, y, mass, reach] = [0, 0, 0, 0];
    for (const i of members) {
      x += masses[i] * xs[i];
      y += masses[i] * ys[i];
      mass += masses[i];
    }
    x /= mass;
    y /= mass;
    for (const i of members) reach = Math.max(reach, Math.abs(xs[i] - x), Math.abs(ys[i] - y));
    if (!(reach > 1e-3)) return { x, y, mass, side: 0, parts: [] };
    /** @type {number[][]} */
    const quarters = [[], [], [], []];
    for (const i of members) quarters[(xs[i] > x ? 1 : 0) + (ys[i] > y ? 2 : 0)].push(i);
    const parts = quarters.filter((each) => each.length).map((each) => this.#cluster(each));
    return { x, y, mass, side: 2 * reach, parts };
  }

  /** @param {number} i @param {Cluster} cluster @param {number} heat */
  #repel(i, cluster, heat) {
    const dx = this.xs[i] - cluster.x;
    const dy = this.ys[i] - cluster.y;
    const squared = dx * dx + dy * dy;
    if (cluster.side * cluster.side > squared) {
      for (const part of cluster.parts) this.#repel(i, part, heat);
      return;
    }
    // Falling with the square of the distance, it does not crush the rim of the drawing.
    const push = (6 * heat * cluster.mass) / ((squared + 4) * Math.sqrt(squared + 4));
    this.vxs[i] += push * dx;
    this.vys[i] += push * dy;
  }
}
