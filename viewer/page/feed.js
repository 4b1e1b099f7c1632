// Asks for the frames that the stage needs, and no others.

/** @import { Camera } from "./camera.js" */
/** @import { Box } from "./frame.js" */
import { causeOf, Refusal } from "./api.js";
import { colorQuery, showColors } from "./colors.js";
import { byId, setText } from "./dom.js";
import { fetchFrame, isDots } from "./frame.js";
import { clamp } from "./numbers.js";
import { paced } from "./pacing.js";
import { isReady, moment, onStatus, run } from "./run.js";
import { Scene } from "./scene.js";
import { currentLayers, currentPlane, currentWorld, onOtherWorld } from "./world.js";

const mostSamples = 2 ** 20;
const frameMs = 50;
/** Pixels asked for beyond each edge, so that a slow pan shows no gap. */
const apron = 48;

/** What is in sight, as far as the world reaches. @param {Camera} camera @returns {Box} */
function regionOf({ visible, bounds, scale }) {
  const extra = apron / scale;
  return [
    Math.max(visible[0] - extra, Math.floor(bounds[0] - 1)),
    Math.max(visible[1] - extra, Math.floor(bounds[1] - 1)),
    Math.min(visible[2] + extra, Math.ceil(bounds[2] + 1)),
    Math.min(visible[3] + extra, Math.ceil(bounds[3] + 1)),
  ];
}

/** Strides are whole numbers, so it takes up to two samples a pixel to be sure of one.
 * @param {Box} box @param {number} scale */
function resolutionOf([left, top, right, bottom], scale) {
  const [across, down] = [right - left || 1, bottom - top || 1];
  const density = Math.min(2 * scale * devicePixelRatio, Math.sqrt(mostSamples / (across * down)));
  const samples = (/** @type {number} */ length) => clamp(Math.ceil(length * density), 1, 4096);
  return { width: samples(across), height: samples(down) };
}

/**
 * Gives a function to call whenever another frame may be needed.
 * @param {Camera} camera @param {(scene: Scene) => void} show
 */
export function startFeed(camera, show) {
  const complaint = byId("frame-error", HTMLElement);
  let shown = "";
  /** Counts worlds and runs, so that a late frame of an earlier one is dropped. */
  let epoch = 0;
  let isFirst = true;
  /** A graph that fits in a frame always comes whole, with the edges that leave the screen. */
  let isSmallGraph = false;

  function startOver() {
    ++epoch;
    isFirst = true;
  }
  onOtherWorld(startOver);
  onStatus((_, isNewRun) => isNewRun && startOver());

  const refresh = paced(
    async () => {
      const layers = currentLayers();
      if (!isReady() || !layers.length) return;
      const region = isFirst || isSmallGraph || camera.isFitted ? null : regionOf(camera);
      const query = {
        world: currentWorld(),
        ...currentPlane(),
        ...colorQuery(),
        ...(region && { left: region[0], top: region[1], right: region[2], bottom: region[3] }),
        ...(isFirst || isSmallGraph
          ? { width: 1024, height: 1024 }
          : resolutionOf(region ?? camera.bounds, camera.scale)),
      };
      const wanted = JSON.stringify([epoch, moment(), query]);
      if (wanted === shown) return;

      const epochBefore = epoch;
      const frame = await fetchFrame(query).catch((error) => {
        // The status tells of a restart, or of a process that has gone.
        if (error instanceof Refusal && error.status !== 409) setText(complaint, causeOf(error));
      });
      if (!frame || epoch !== epochBefore) return;
      setText(complaint, "");
      shown = wanted;
      if (!region)
        isSmallGraph = frame.layers.filter(isDots).some((dots) => dots.edges && dots.addresses);
      show(new Scene(frame, region, layers, showColors(frame, query)));
      if (isFirst || run.status?.state === "running") refresh();
      isFirst = false;
    },
    () => frameMs,
  );
  return refresh;
}
