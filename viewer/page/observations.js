// Keeps a chart of each observation current.

/** @import { Series } from "./api.js" */
import { get } from "./api.js";
import { Chart } from "./chart.js";
import { byId } from "./dom.js";
import { paced } from "./pacing.js";
import { isReady, moment, onStatus } from "./run.js";

const panel = byId("charts", HTMLElement);

/** @type {Map<string, Chart>} */
const charts = new Map();
let knownAt = "";

const refresh = paced(
  async () => {
    const now = moment();
    if (!isReady() || !charts.size || now === knownAt) return;
    // A failure is the status's to report, and the next status asks again.
    /** @type {Series | null} */
    const series = await get("series").catch(() => null);
    if (!series) return;
    knownAt = now;
    for (const [name, chart] of charts)
      chart.setSeries(series.steps, series.observations[name] ?? []);
  },
  () => 400,
);

onStatus(({ observations }, isNewRun) => {
  if (!isReady()) return;
  if (isNewRun) {
    charts.clear();
    panel.replaceChildren();
  }
  for (const [name, value] of Object.entries(observations)) {
    const chart = charts.get(name) ?? new Chart(name, byId("chart", HTMLTemplateElement));
    if (!charts.has(name)) panel.append(chart.element);
    charts.set(name, chart);
    chart.setLatest(value);
  }
  byId("no-charts", HTMLElement).hidden = charts.size > 0;
  refresh();
});
