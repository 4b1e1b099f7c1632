// What the colors of a layer stand for.

/** @import { Sample } from "./frame.js" */
/** @import { Palette } from "./palette.js" */
import { make } from "./dom.js";
import { brief } from "./numbers.js";
import { cssColor } from "./palette.js";

const mostKeys = 12;

/** @param {string} background */
function swatch(background) {
  const element = make("i");
  element.style.background = background;
  return element;
}

/** @param {Sample} sample @param {Palette} palette */
export function rampLegend({ least = 0, most = 0 }, palette) {
  const stops = [1, 32, 64, 96, 128, 160, 192, 224, 255].map((shade) => cssColor(palette[shade]));
  const bar = swatch(`linear-gradient(to right, ${stops})`);
  return [make("div", { class: "ramp" }, brief(least), bar, brief(most))];
}

/** @param {Sample} sample @param {Palette} palette */
export function keyLegend({ color, behaviors = [], shades = new Uint8Array() }, palette) {
  const key = (/** @type {number} */ shade, /** @type {string} */ label) =>
    make("span", { class: "key" }, swatch(cssColor(palette[shade])), label);
  if (!color.startsWith("field:")) return behaviors.map((name, i) => key(i + 1, name));

  const isPresent = new Uint8Array(256);
  for (const shade of shades) isPresent[shade] = 1;
  const present = [...isPresent.keys()].filter((shade) => shade && isPresent[shade]);
  if (present.length > mostKeys) return [make("span", {}, `${present.length} colors in view`)];
  const keys = present.map((shade) => key(shade, `${shade - 1}`));
  return [...keys, make("span", {}, "(whole values, modulo 255)")];
}
