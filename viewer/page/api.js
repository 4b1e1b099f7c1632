// The gateway's requests, and the shapes of its answers. See docs/gateway.md.

/**
 * @typedef {null | boolean | number | string | object} Json
 * @typedef {{name: string, kind: string, help: string, default: string, value: string}} Parameter
 * @typedef {{type: string, fields: Json, sender?: string, step?: number}} Message
 * @typedef {{id: number, reply: Message | null}} Receipt
 * @typedef {{run: number, steps: number[], observations: Record<string, Json[]>}} Series
 *
 * @typedef {object} Layer
 * @property {string} name
 * @property {"grid" | "places" | "actors" | "agents" | "vertices"} kind
 * @property {number} world
 * @property {number} width
 * @property {number} height
 * @property {number} depth
 * @property {boolean} has_rule
 * @property {boolean} has_positions
 *
 * @typedef {object} Space
 * @property {number} space
 * @property {number} threads
 * @property {number} live
 * @property {number} parked
 * @property {number} memory_bytes
 * @property {number} messages
 * @property {number} barrier_seconds
 *
 * @typedef {object} Status
 * @property {string} model
 * @property {number | string} seed
 * @property {number} run
 * @property {"building" | "paused" | "running" | "finished"} state
 * @property {number} step
 * @property {number | null} last_step
 * @property {number | null} speed
 * @property {string | null} notice
 * @property {true | string} can_restart
 * @property {Parameter[]} parameters
 * @property {Record<string, Json>} observations
 * @property {Layer[]} layers
 * @property {number} seconds
 * @property {Space[]} spaces
 *
 * @typedef {object} Actor
 * @property {string} address
 * @property {string | number} bits
 * @property {string} behavior
 * @property {number} space
 * @property {boolean} is_parked
 * @property {number | null} layer
 * @property {number[] | null} position
 * @property {Json} fields
 * @property {{timeout: Json, idle: Json, period: Json}} timers
 * @property {number} waiting
 * @property {Message[]} waiting_mail
 * @property {Message[]} accepts
 * @property {{address: string, behavior: string}[]} [agents]
 * @property {{label: Json, is_awake: boolean, degree: number, neighbors: string[]}} [vertex]
 *
 * @typedef {Record<string, string | number>} Query
 */

/** The gateway answered, and said no. Any other failure means that it did not answer. */
export class Refusal extends Error {
  /** @param {number} status @param {string} cause */
  constructor(status, cause) {
    super(cause);
    this.status = status;
  }
}

/** What to tell the user about a failed request. @param {unknown} error */
export function causeOf(error) {
  return error instanceof Refusal ? error.message : "The process does not answer.";
}

/** @param {string} path @param {Query} [query] @param {RequestInit} [options] */
export async function request(path, query = {}, options = {}) {
  const search = new URLSearchParams(
    Object.entries(query).map(([key, value]) => [key, `${value}`]),
  );
  const response = await fetch(`api/${path}?${search}`, options);
  if (response.ok) return response;
  const body = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(response.status, body.error);
}

/** @param {string} path @param {Query} [query] */
export async function get(path, query) {
  return (await request(path, query)).json();
}

/** @param {string} path @param {object} body */
export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, {}, { method: "POST", headers, body: JSON.stringify(body) })).json();
}
