// The canvas: joins the camera, the frames, the pointer and the selection.

/** @import { Scene } from "./scene.js" */
import { Arrangement } from "./arrangement.js";
import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { startFeed } from "./feed.js";
import { listenForGestures } from "./gestures.js";
import { onStatus, run } from "./run.js";
import { comesAsCells } from "./scene.js";
import { follow, onSelection, select, selection } from "./selection.js";
import { currentLayers, currentPlane, goTo, onOtherWorld } from "./world.js";

const canvas = byId("canvas", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const camera = new Camera();
let arrangement = new Arrangement();
/** @type {Scene | null} */
let scene = null;
let isPaintDue = false;
let wasFollowing = false;

const refresh = startFeed(camera, (next) => {
  scene = next;
  byId("unplaced", HTMLElement).hidden = !next.isUnplaced;
  if (
    currentLayers().some((layer) => layer.kind === "vertices" && !layer.has_positions) &&
    !next.region
  ) {
    arrangement.adopt(next.frame);
  }
  repaint();
});

/** Where the selected actor is, if it is in this world. The frame knows best, as it is what shows. */
function markedSpot() {
  const { actor, problem } = selection;
  const layer = currentLayers().find(({ number }) => number === actor?.layer);
  if (!scene || !actor?.position || !layer || problem) return null;
  const dot = scene.dotOf(actor);
  if (dot || arrangement.isInForce) return dot;
  const [x, y = 0, z] = actor.position;
  const isCell = comesAsCells(layer);
  if (isCell && (currentPlane().z ?? z) !== z) return null;
  return scene.hasCells
    ? { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, isCell }
    : { x, y, isCell };
}

function paint() {
  isPaintDue = false;
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  Object.assign(camera, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  canvas.setAttribute("aria-busy", `${!scene || arrangement.isMoving}`);
  if (!scene || !across || !down) return;

  if (arrangement.isMoving) repaint();
  arrangement.apply(scene.frame);
  camera.bounds = scene.frame.bounds;
  const spot = markedSpot();
  if (spot && selection.isFollowed) camera.lookAt(spot.x, spot.y);
  else if (camera.isFitted) camera.fit();
  scene.paint(context, camera);
  if (spot) scene.paintMark(context, camera, spot);
  refresh();
}

function repaint() {
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

function clear() {
  scene = null;
  arrangement = new Arrangement();
  camera.isFitted = true;
  repaint();
}

/** @param {number} dx @param {number} dy */
export function pan(dx, dy) {
  follow(false);
  camera.pan(dx, dy);
  repaint();
}

/** @param {number} factor @param {number} [x] @param {number} [y] */
function zoom(factor, x, y) {
  camera.zoom(factor, x, y);
  repaint();
}

/** @param {number} x @param {number} y */
function tap(x, y) {
  const query = scene?.pick(camera, x, y);
  if (query) select("layer" in query ? { ...query, ...currentPlane() } : query);
  else if (scene?.isCrowded) zoom(3, x, y);
  else select(null);
}

listenForGestures(canvas, { pan, zoom, tap });
byId("zoom-in", HTMLElement).onclick = () => zoom(2);
byId("zoom-out", HTMLElement).onclick = () => zoom(1 / 2);
byId("fit", HTMLElement).onclick = () => {
  follow(false);
  camera.fit();
  repaint();
};
byId("layers", HTMLElement).addEventListener("change", refresh);
byId("z", HTMLElement).addEventListener("input", repaint);
byId("z", HTMLElement).addEventListener("input", refresh);
new ResizeObserver(repaint).observe(canvas);
// A move to a screen of another density resizes the window, and may not resize the canvas.
addEventListener("resize", repaint);

onStatus((_, isNewRun) => {
  // Another graph, or another drawing of it, may lie anywhere.
  if (isNewRun && scene?.isGraph) clear();
  refresh();
});

onOtherWorld(clear);

onSelection(() => {
  const { actor, isFollowed } = selection;
  const layer = run.status?.layers[actor?.layer ?? -1];
  if (isFollowed && layer) goTo(layer.world, actor?.position?.[2]);
  // From afar there would be nothing to see of one actor.
  if (isFollowed && !wasFollowing) {
    const close = Math.max(2.5 * camera.fittingScale, scene?.hasCells ? 16 : 0);
    camera.zoom(Math.max(1, close / camera.scale));
  }
  wasFollowing = isFollowed;
  repaint();
});
