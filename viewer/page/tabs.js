// Where there is room for only one panel, a row of buttons picks it.

import { byId } from "./dom.js";
import { onSelection } from "./selection.js";

const buttons = [...byId("tabs", HTMLElement).querySelectorAll("button")];

/** @param {string | null} id */
export function showPanel(id) {
  byId("panels", HTMLElement).scrollTop = 0;
  for (const button of buttons) {
    const panel = button.getAttribute("aria-controls") ?? "";
    button.setAttribute("aria-pressed", `${panel === id}`);
    byId(panel, HTMLElement).classList.toggle("chosen", panel === id);
  }
}

for (const button of buttons)
  button.onclick = () => showPanel(button.getAttribute("aria-controls"));
onSelection((isAnother) => isAnother && showPanel("inspector"));
showPanel("observations");
