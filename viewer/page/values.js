// Shows the state of an actor or the content of a message.

/** @import { Json, Message } from "./api.js" */
import { facts, make } from "./dom.js";

/** A button that inspects another actor. @param {string} address */
export function link(address, label = address) {
  return make("button", { type: "button", class: "link", "data-address": address }, label);
}

/** @param {string} text */
export function looksLikeAddress(text) {
  return /^(space|keeper)?\d+(\.\d+){1,2}$/.test(text);
}

/** @param {Json} value @returns {HTMLElement} */
export function showValue(value) {
  if (typeof value === "string" && looksLikeAddress(value)) return link(value);
  if (value === null || typeof value !== "object") {
    const isLong = typeof value === "number" && !Number.isInteger(value);
    const text = `${isLong ? Number(value.toPrecision(7)) : value}`;
    return make("span", { class: `value ${typeof value}` }, text);
  }
  const entries = Object.entries(value);
  if (!entries.length) return make("span", { class: "value object" }, "empty");
  if (Array.isArray(value)) return make("div", { class: "list" }, ...value.map(showValue));
  return facts(entries.map(([name, each]) => [name, showValue(each)]));
}

/** @param {Message} message */
export function showMessage({ type, sender, step, fields }) {
  const origin = make("span", { class: "aside" });
  if (sender) origin.append("from ", showValue(sender));
  if (step !== undefined) origin.append(` in step ${step}`);
  const card = make("div", { class: "message" }, make("h4", {}, type, origin));
  if (Object.keys(fields ?? {}).length) card.append(showValue(fields));
  return card;
}
