// Gives a small graph without positions a shape, and moves the dots of its frames there.

/** @import { Dots, Frame } from "./frame.js" */
import { Forces } from "./forces.js";
import { boxAround, isDots } from "./frame.js";

const mostVertices = 5000;
const mostEdges = 100_000;
/** How long the forces may take of each picture. */
const budgetMs = 12;

/** @param {Dots} dots @param {number} i */
function spotOf(dots, i) {
  return `${(dots.left + dots.xs[i]).toFixed(2)} ${(dots.top + dots.ys[i]).toFixed(2)}`;
}

export class Arrangement {
  /** @type {Forces | null} */
  #forces = null;
  /** The index in the forces of each vertex, by its address. @type {Map<bigint, number>} */
  #indexes = new Map();
  /** The layers of the current frame, with the vertex under each dot.
   * @type {{dots: Dots, vertices: number[]}[]} */
  #layers = [];

  get isMoving() {
    return this.#layers.length > 0 && !this.#forces?.isSettled;
  }

  /** Whether the dots of the current frame are away from where the gateway has them. */
  get isInForce() {
    return this.#layers.length > 0;
  }

  /** Takes over the dots of a frame, if it has all of a small graph. @param {Frame} frame */
  adopt(frame) {
    const layers = frame.layers.filter(isDots);
    const graph = layers.find((dots) => dots.edges);
    this.#layers = [];
    if (!graph?.addresses || !graph.edges?.length) return;
    if (graph.count > mostVertices || graph.edges.length > 2 * mostEdges) return;

    const addresses = [...graph.addresses];
    const known = addresses.map((address) => this.#indexes.get(address) ?? -1);
    const isSameGraph = this.#indexes.size === graph.count && !known.includes(-1);
    if (!isSameGraph) {
      this.#forces = new Forces(graph.xs, graph.ys, graph.edges);
      this.#indexes = new Map(addresses.map((address, i) => [address, i]));
    }
    // An agent comes at the spot of its vertex.
    const spots = new Map(known.map((index, i) => [spotOf(graph, i), isSameGraph ? index : i]));
    this.#layers = layers.map((dots) => ({
      dots,
      vertices: Array.from(dots.xs.keys(), (i) => spots.get(spotOf(dots, i)) ?? -1),
    }));
  }

  /** Lets the forces act a little, and puts the frame's dots and bounds where they have got to.
   * @param {Frame} frame */
  apply(frame) {
    const forces = this.#forces;
    if (!forces || !this.isInForce) return;
    const deadline = performance.now() + budgetMs;
    while (!forces.isSettled && performance.now() < deadline) forces.advance();
    frame.bounds = boxAround(forces.xs, forces.ys);
    for (const { dots, vertices } of this.#layers) {
      dots.left = dots.top = 0;
      dots.xs = Float32Array.from(vertices, (vertex) => forces.xs[vertex]);
      dots.ys = Float32Array.from(vertices, (vertex) => forces.ys[vertex]);
    }
  }
}
