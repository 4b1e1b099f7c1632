// Which world is on the stage, and which plane of it.

import { byId, setOptions, setText } from "./dom.js";
import { onStatus, run } from "./run.js";

const chooser = byId("world", HTMLSelectElement);
const slider = byId("z", HTMLInputElement);

/** @type {(() => void)[]} */
const listeners = [];
let shape = "";

export function currentWorld() {
  return Number(chooser.value);
}

/** The layers of the world, lowest first, each with its number in the status. */
export function currentLayers() {
  const all = run.status?.layers.map((layer, number) => ({ ...layer, number })) ?? [];
  return all.filter((layer) => layer.world === currentWorld());
}

/** The plane as a part of a query, if there is depth. @returns {Record<string, number>} */
export function currentPlane() {
  return Number(slider.max) > 0 ? { z: slider.valueAsNumber } : {};
}

/** Tells of another world, or one of another shape. A restart that keeps the shape keeps the view.
 * @param {() => void} listener */
export function onOtherWorld(listener) {
  listeners.push(listener);
}

/** @param {number} world @param {number} [z] */
export function goTo(world, z) {
  chooser.value = `${world}`;
  enter();
  if (z !== undefined) setPlane(z);
}

/** @param {number} z */
function setPlane(z) {
  slider.value = `${z}`;
  slider.dispatchEvent(new Event("input"));
}

function enter() {
  const layers = currentLayers();
  const nextShape = JSON.stringify(
    layers.map(({ number, name, kind, width, height, depth }) =>
      // These two change size as they run.
      kind === "actors" || kind === "vertices"
        ? [number, name]
        : [number, name, width, height, depth],
    ),
  );
  if (nextShape === shape) return;
  shape = nextShape;
  const depth = Math.max(
    1,
    ...layers.filter(({ kind }) => kind === "places").map((layer) => layer.depth),
  );
  slider.max = `${depth - 1}`;
  byId("plane", HTMLElement).hidden = depth === 1;
  byId("nothing", HTMLElement).hidden = layers.length > 0;
  for (const listener of listeners) listener();
  setPlane(Math.floor(depth / 2));
}

onStatus(({ layers, state }) => {
  if (state === "building") return;
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const { world, name } of layers) {
    const others = names.get(`${world}`);
    names.set(`${world}`, others ? `${others}, ${name}` : name);
  }
  setOptions(chooser, [...names]);
  chooser.hidden = names.size < 2;
  enter();
});

chooser.onchange = enter;
slider.oninput = () => setText(byId("z-value", HTMLElement), slider.value);
