// The panel that describes the selected actor, and finds one by name or address.

/** @import { Actor } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { get } from "./api.js";
import { byId, facts, make, patch, setText } from "./dom.js";
import { readable } from "./numbers.js";
import { run } from "./run.js";
import { follow, onSelection, select, selection } from "./selection.js";
import { link, looksLikeAddress, showMessage, showValue } from "./values.js";

const search = byId("search", HTMLInputElement);
const followButton = byId("follow", HTMLButtonElement);

/** @param {string} title @param {string} aside @param {Child[]} content */
function part(title, aside, ...content) {
  const heading = make("h3", {}, title, make("span", { class: "aside" }, aside));
  return make("div", { role: "group", "aria-label": title }, heading, ...content);
}

/** @param {Actor} actor */
function whereabouts({ layer, position, space, is_parked: isParked, vertex }) {
  /** @type {[string, Child][]} */
  const pairs = [["space", `${space}, ${isParked ? "parked" : "not parked"}`]];
  // Other layers have positions only so that they can be drawn.
  const shownBy = run.status?.layers[layer ?? -1];
  const isMadeUp =
    shownBy?.kind === "actors" || (shownBy?.kind === "vertices" && !shownBy.has_positions);
  if (position && !isMadeUp)
    pairs.unshift(["position", position.map((at) => Number(at.toFixed(2))).join(", ")]);
  if (vertex) pairs.push(["vertex", `${vertex.label}, ${vertex.is_awake ? "awake" : "asleep"}`]);
  return facts(pairs);
}

/** @param {Actor} actor */
function timers({ timers: { timeout, idle, period } }) {
  /** @type {[string, Child][]} */
  const pairs = [];
  if (timeout !== null) pairs.push(["timeout", `at step ${timeout}`]);
  if (idle !== null) pairs.push(["idle", `at step ${idle}`]);
  if (period !== null)
    pairs.push(["period", period === 1 ? "every step" : `every ${period} steps`]);
  return part("Timers", pairs.length ? "" : "none", facts(pairs));
}

/** @param {Actor} actor */
function describe(actor) {
  const { agents, vertex, waiting } = actor;
  const hasFields = Object.keys(actor.fields ?? {}).length > 0;
  const fields = hasFields ? part("Fields", "", showValue(actor.fields)) : part("Fields", "none");
  const parts = [whereabouts(actor), fields];
  if (agents) {
    const links = agents.map(({ address, behavior }) => link(address, `${behavior} ${address}`));
    parts.push(
      part("Agents here", links.length ? "" : "none", make("div", { class: "list" }, ...links)),
    );
  }
  if (vertex) {
    const links = vertex.neighbors.map((address) => link(address));
    parts.push(
      part("Neighbors", readable(vertex.degree), make("div", { class: "list" }, ...links)),
    );
  }
  const mail = actor.waiting_mail.map(showMessage);
  return [
    ...parts,
    timers(actor),
    part("Waiting mail", waiting ? readable(waiting) : "none", ...mail),
  ];
}

onSelection(() => {
  const { actor, problem, isFollowed } = selection;
  setText(byId("actor-error", HTMLElement), problem);
  byId("no-actor", HTMLElement).hidden = actor !== null;
  byId("actor", HTMLElement).hidden = actor === null;
  followButton.disabled = !actor?.position || problem !== "";
  followButton.setAttribute("aria-pressed", `${isFollowed}`);
  if (!actor) return;
  setText(byId("behavior", HTMLElement), actor.behavior);
  setText(byId("address", HTMLElement), actor.address);
  patch(byId("description", HTMLElement), describe(actor));
});

followButton.onclick = () => follow(!selection.isFollowed);
byId("deselect", HTMLElement).onclick = () => select(null);

document.addEventListener("click", ({ target }) => {
  const address = target instanceof HTMLElement && target.dataset.address;
  if (address) select({ address });
});

byId("finder", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const text = search.value.trim();
  if (text)
    select(looksLikeAddress(text) || /^\d+$/.test(text) ? { address: text } : { name: text });
};

search.onfocus = async () => {
  // Suggestions are a courtesy, and a search will say what is wrong.
  const names = await get("names").catch(() => ({}));
  patch(
    byId("names", HTMLElement),
    Object.keys(names).map((value) => make("option", { value })),
  );
};
