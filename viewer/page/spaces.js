// A card for each space.

/** @import { Space, Status } from "./api.js" */
import { byId, facts, make, patch } from "./dom.js";
import { brief, clamp, memory } from "./numbers.js";
import { isReady, onStatus } from "./run.js";

/** Rates are taken over about so many seconds, which keeps them steady enough to read. */
const rateWindow = 2;

/** @type {Status[]} */
let history = [];

/** @param {Space} now @param {Space} before @param {number} seconds */
function card(now, before, seconds) {
  const rate = (/** @type {"messages" | "barrier_seconds"} */ key) =>
    seconds > 0 ? Math.max(now[key] - before[key], 0) / seconds : 0;
  const threads = `${now.threads} ${now.threads === 1 ? "thread" : "threads"}`;
  return make(
    "div",
    { role: "group", "aria-label": `Space ${now.space}` },
    make("h3", {}, `Space ${now.space}`, make("span", { class: "aside" }, threads)),
    facts(
      [
        ["live", brief(now.live)],
        ["parked", brief(now.parked)],
        ["memory", memory(now.memory_bytes)],
        ["messages/s", brief(Math.round(rate("messages")))],
        ["barrier wait", `${Math.round(100 * clamp(rate("barrier_seconds"), 0, 1))}%`],
      ],
      "figures",
    ),
  );
}

onStatus((status, isNewRun) => {
  if (!isReady()) return;
  if (isNewRun || status.state !== "running") history = [];
  if (status.seconds !== history.at(-1)?.seconds) history.push(status);
  while (history.length > 2 && status.seconds - history[1].seconds >= rateWindow) history.shift();
  const [{ spaces, seconds }] = history;
  patch(
    byId("spaces", HTMLElement),
    status.spaces.map((now, i) => card(now, spaces[i] ?? now, status.seconds - seconds)),
  );
});
