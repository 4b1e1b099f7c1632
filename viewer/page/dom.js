// Making and changing elements. Strings become text nodes, so no model text is ever parsed.

/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Like `replaceChildren`, but keeps the nodes that it can. Focus, selected text and a click in
 * progress then outlast a live update.
 * @param {Node} parent @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(fresh);
    else if (old.cloneNode().isEqualNode(fresh.cloneNode())) patch(old, [...fresh.childNodes]);
    else old.replaceWith(fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {HTMLSelectElement} select @param {[value: string, label: string][]} options */
export function setOptions(select, options) {
  patch(
    select,
    options.map(([value, label]) => make("option", { value }, label)),
  );
}

/** A list of names and values. @param {[string, Child][]} pairs */
export function facts(pairs, className = "facts") {
  const rows = pairs.map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  );
  return make("dl", { class: className }, ...rows);
}

/** A labelled input: a checkbox for a boolean, and otherwise text.
 * @param {string} name @param {string | boolean} value @param {string} [help] */
export function field(name, value, help = "") {
  const input = make("input", {
    name,
    "aria-label": name,
    autocomplete: "off",
    spellcheck: "false",
  });
  if (typeof value === "boolean") Object.assign(input, { type: "checkbox", defaultChecked: value });
  else input.defaultValue = value;
  const row = make("label", { class: "field" }, make("span", {}, name), input);
  if (help) {
    input.setAttribute("aria-description", help);
    row.append(make("small", {}, help));
  }
  return { row, input };
}
