// Color maps. They are drawn through Oklch, in which equal steps look equal, and all grow lighter
// with the value, so they can be read without telling hues apart.

import { clamp } from "./numbers.js";

/** @typedef {[lightness: number, chroma: number, hue: number]} Oklch */
/** @typedef {Uint32Array} Palette The pixel for each shade. Shade 0 is for no value. */

/** A pixel as it lies in ImageData, by Ottosson's matrices. @param {Oklch} color */
function pixel([lightness, chroma, hue]) {
  const a = chroma * Math.cos((hue * Math.PI) / 180);
  const b = chroma * Math.sin((hue * Math.PI) / 180);
  const l = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  const m = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  const s = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  const [red, green, blue] = [
    4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
    -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
    -0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s,
  ].map((linear) => {
    const encoded = linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;
    return Math.round(255 * clamp(encoded, 0, 1));
  });
  return ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/** @param {(shade: number) => Oklch} colorOf @returns {Palette} */
function tabulate(colorOf) {
  return Uint32Array.from({ length: 256 }, (_, shade) => shade && pixel(colorOf(shade)));
}

/** A curve from the first color to the last that bends towards the middle one.
 * @param {Oklch} first @param {Oklch} middle @param {Oklch} last */
function ramp(first, middle, last) {
  return tabulate((shade) => {
    const t = (shade - 1) / 254;
    const mix = (/** @type {number} */ i) =>
      (1 - t) ** 2 * first[i] + 2 * t * (1 - t) * middle[i] + t ** 2 * last[i];
    return [mix(0), mix(1), mix(2)];
  });
}

/** Hues a golden angle apart. @param {number} lightness @param {number} chroma @param {number} hue */
function classes(lightness, chroma, hue) {
  return tabulate((shade) => [lightness - 0.05 * (shade % 3), chroma, hue + 137.5 * (shade - 1)]);
}

/** For cells that have the stage to themselves. */
export const cellColors = {
  ramp: ramp([0.22, 0.035, 270], [0.55, 0.2, 235], [0.88, 0.12, 160]),
  classes: classes(0.76, 0.12, 180),
};

/** For cells under dots, which must stand out from all of them. */
export const groundColors = {
  ramp: ramp([0.22, 0.03, 265], [0.37, 0.08, 225], [0.6, 0.1, 180]),
  classes: classes(0.44, 0.06, 180),
};

/** For cells that are all alike, and so no more than a backdrop. */
export const plainGround = tabulate(() => [0.24, 0.025, 265]);

/** A cell without a value is left clear, but a dot is still there to be seen. */
const noValue = pixel([0.48, 0.025, 265]);

/** For each layer of dots in turn. */
export const dotColors = [
  {
    ramp: ramp([0.62, 0.17, 300], [0.77, 0.19, 400], [0.93, 0.13, 460]),
    classes: classes(0.82, 0.14, 65),
  },
  {
    ramp: ramp([0.7, 0.14, 250], [0.83, 0.13, 215], [0.96, 0.03, 190]),
    classes: classes(0.86, 0.11, 230),
  },
  {
    ramp: ramp([0.68, 0.16, 155], [0.81, 0.19, 135], [0.94, 0.14, 115]),
    classes: classes(0.84, 0.15, 340),
  },
];

for (const { ramp, classes } of dotColors) ramp[0] = classes[0] = noValue;

/** @param {number} packed A pixel of a palette. */
export function cssColor(packed) {
  const [red, green, blue, alpha] = [0, 8, 16, 24].map((shift) => (packed >>> shift) & 255);
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}
