// For each layer: the choice of what colors it, and the legend.

/** @import { Layer } from "./api.js" */
/** @import { Frame, Sample } from "./frame.js" */
/** @import { Palette } from "./palette.js" */
import { byId, make, patch, setOptions } from "./dom.js";
import { keyLegend, rampLegend } from "./legend.js";
import { cellColors, dotColors, groundColors, plainGround } from "./palette.js";
import { comesAsCells } from "./scene.js";
import { currentLayers, onOtherWorld } from "./world.js";

class Coloring {
  choice = "auto";

  /** @param {Layer} layer @param {{ramp: Palette, classes: Palette}} colors */
  constructor(layer, colors) {
    this.layer = layer;
    this.colors = colors;
    this.color = make("select", { "aria-label": `Color of ${layer.name}` });
    this.scale = make("select", { "aria-label": `Scale of ${layer.name}` });
    this.legend = make("div", { class: "legend" });
    setOptions(this.scale, [
      ["linear", "Linear"],
      ["log", "Log"],
      ["classes", "Classes"],
    ]);
    this.color.onchange = () => (this.choice = this.color.value);
    this.element = make(
      "div",
      { class: "layer" },
      make(
        "h3",
        {},
        layer.name,
        make("span", { class: "aside" }, layer.kind === layer.name ? "" : layer.kind),
      ),
      make("div", { class: "row" }, this.color, this.scale),
      this.legend,
    );
  }

  /** @param {Sample} sample @param {string} scale What the sample was asked for with. */
  show(sample, scale) {
    const isField = sample.color.startsWith("field:");
    const palette = isField && scale !== "classes" ? this.colors.ramp : this.colors.classes;
    /** @type {[string, string][]} */
    const options = sample.fields.map((name) => [`field:${name}`, name]);
    if (this.layer.has_rule) options.unshift(["rule", "The model’s rule"]);
    setOptions(this.color, [
      ...options,
      ["behavior", "By behavior"],
      ["plain", "One color"],
      ["off", "Hidden"],
    ]);
    const shown = this.choice === "auto" ? sample.color : this.choice;
    if (this.color.value !== shown) this.color.value = shown;
    this.scale.hidden = !isField;
    patch(
      this.legend,
      palette === this.colors.ramp ? rampLegend(sample, palette) : keyLegend(sample, palette),
    );
    return sample.color === "plain" && comesAsCells(this.layer) ? plainGround : palette;
  }
}

/** By the number of the layer. @type {Map<number, Coloring>} */
let colorings = new Map();

onOtherWorld(() => {
  const layers = currentLayers();
  const dotted = layers.filter((layer) => !comesAsCells(layer));
  const forCells = dotted.length ? groundColors : cellColors;
  colorings = new Map(
    layers.map((layer) => {
      const colors = comesAsCells(layer)
        ? forCells
        : dotColors[dotted.indexOf(layer) % dotColors.length];
      return [layer.number, new Coloring(layer, colors)];
    }),
  );
  byId("layers", HTMLElement).replaceChildren(
    ...[...colorings.values()].map(({ element }) => element),
  );
});

/** The choices, as a part of a frame's query. */
export function colorQuery() {
  const all = [...colorings.values()];
  return {
    color: all.map((each) => each.choice).join(),
    scale: all.map((each) => each.scale.value).join(),
  };
}

/** Brings the legends up to a frame, and gives the palette of each of its layers.
 * @param {Frame} frame @param {{scale: string}} query */
export function showColors(frame, query) {
  const scales = query.scale.split(",");
  return frame.layers.map(
    (sample, i) => colorings.get(sample.layer)?.show(sample, scales[i]) ?? cellColors.ramp,
  );
}
