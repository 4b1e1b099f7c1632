// Small sums, and numbers as text.

const exact = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** Integers in full, and others to four digits. @param {number} value */
export function readable(value) {
  if (Number.isSafeInteger(value)) return exact.format(value);
  const size = Math.abs(value);
  if (size < 1e-3 || size >= 1e15) return value.toExponential(2);
  return size < 1e4 ? rounded.format(value) : exact.format(Math.round(value));
}

/** For tight places: 1.05M. @param {number} value */
export function brief(value) {
  const size = Math.abs(value);
  return (size >= 1e4 && size < 1e15) || (size >= 1e-3 && size < 1)
    ? compact.format(value)
    : readable(value);
}

/** @param {number} bytes */
export function memory(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = clamp(Math.floor(Math.log2(bytes) / 10), 0, units.length - 1);
  return `${Number((bytes / 1024 ** power).toPrecision(3))} ${units[power]}`;
}

/** Typed text as a JSON number. What a double would round, and what is no number, stays text for
 * the gateway to read or refuse. @param {string} text */
export function parseNumber(text) {
  const value = Number(text);
  const isRounded = /^\s*-?\d+\s*$/.test(text) && !Number.isSafeInteger(value);
  return Number.isFinite(value) && !isRounded ? value : text.trim();
}
