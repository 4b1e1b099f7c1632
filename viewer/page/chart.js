import { make, setText } from "./dom.js";
import { brief, clamp, readable } from "./numbers.js";

/** @import { Json } from "./api.js" */

/** One observation: its latest value, and a line of those before. Pointing at it reads one off. */
export class Chart {
  /** @type {[step: number, value: number][]} */
  #points = [];
  #latest = "";
  /** How far across the pointer is, from 0 to 1. @type {number | null} */
  #pointer = null;

  /** @param {string} name @param {HTMLTemplateElement} template */
  constructor(name, template) {
    this.element = make(
      "figure",
      { class: "chart", "aria-label": name },
      template.content.cloneNode(true),
    );
    setText(this.#part("name"), name);
    const plot = this.#part("plot");
    plot.onpointermove = ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.#point(clamp((clientX - left) / width, 0, 1));
    };
    plot.onpointerleave = () => this.#point(null);
  }

  /** @param {Json} value */
  setLatest(value) {
    this.#latest =
      typeof value === "number"
        ? readable(value)
        : typeof value === "string"
          ? value
          : JSON.stringify(value);
    this.#point(this.#pointer);
  }

  /** @param {number[]} steps @param {Json[]} values */
  setSeries(steps, values) {
    this.#points = values.flatMap((value, i) =>
      typeof value === "number" ? [[steps[i], value]] : [],
    );
    this.#part("graph").hidden = this.#points.length === 0;
    if (!this.#points.length) return;

    const numbers = this.#points.map(([, value]) => value);
    const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
    // What is conserved but for rounding is level.
    const isLevel = most - least <= 1e-9 * Math.abs(most);
    const heightOf = (/** @type {number} */ value) =>
      isLevel ? 0.5 : (most - value) / (most - least);
    const corners = this.#points.map(
      ([step, value]) =>
        `${(100 * this.#across(step)).toFixed(2)} ${(100 * heightOf(value)).toFixed(2)}`,
    );
    const line = `M${corners.join("L")}H100`;
    this.#part("line").setAttribute("d", line);
    this.#part("area").setAttribute("d", `${line}V100H0Z`);
    setText(this.#part("most"), isLevel ? "" : brief(most));
    setText(this.#part("least"), isLevel ? "" : brief(least));
    setText(this.#part("first"), readable(this.#points[0][0]));
    setText(this.#part("last"), `step ${readable(this.#points[numbers.length - 1][0])}`);
    this.#point(this.#pointer);
  }

  /** @param {number} step */
  #across(step) {
    const [first, last] = [this.#points[0][0], this.#points[this.#points.length - 1][0]];
    return (step - first) / (last - first || 1);
  }

  /** @param {number | null} pointer */
  #point(pointer) {
    this.#pointer = pointer;
    const point =
      pointer === null ? undefined : this.#points.find(([step]) => this.#across(step) >= pointer);
    setText(this.#part("reading"), point ? readable(point[1]) : this.#latest);
    setText(this.#part("when"), point ? `step ${readable(point[0])}` : "");
    this.#part("cursor").setAttribute("d", point ? `M${100 * this.#across(point[0])} 0V100` : "");
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.element.querySelector(`.${name}`));
  }
}
