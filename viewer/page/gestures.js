// Turns the mouse, the wheel and fingers into pans, zooms and taps.

/**
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x: number, y: number) => void} zoom
 * @property {(x: number, y: number) => void} tap
 */

/** A press that strays no further than so many pixels is a tap. */
const tapSlack = 5;

/** @param {HTMLElement} surface @param {Gestures} gestures */
export function listenForGestures(surface, gestures) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let isTap = false;

  /** The middle of all pointers, and their distance from it. */
  function grip() {
    const all = [...pointers.values()];
    const x = all.reduce((sum, each) => sum + each.x, 0) / all.length;
    const y = all.reduce((sum, each) => sum + each.y, 0) / all.length;
    return { x, y, spread: all.reduce((sum, each) => sum + Math.hypot(each.x - x, each.y - y), 0) };
  }

  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    isTap = pointers.size === 1;
  };

  surface.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pointers.get(pointerId);
    if (!last || (isTap && Math.hypot(x - last.x, y - last.y) <= tapSlack)) return;
    isTap = false;
    const before = grip();
    pointers.set(pointerId, { x, y });
    const after = grip();
    gestures.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread)
      gestures.zoom(after.spread / before.spread, after.x, after.y);
  };

  surface.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && isTap) gestures.tap(event.offsetX, event.offsetY);
  };

  surface.onpointercancel = (event) => pointers.delete(event.pointerId);

  surface.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel with Control held.
    gestures.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 300)), event.offsetX, event.offsetY);
  };
}
