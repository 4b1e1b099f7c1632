// Keyboard shortcuts. Most press a button, so they are off whenever that button is.

import { byId } from "./dom.js";
import { pan } from "./stage.js";
import { showPanel } from "./tabs.js";

const help = byId("help", HTMLDialogElement);
const press = (/** @type {string} */ id) => () => byId(id, HTMLElement).click();
const panPixels = 80;

/** @type {Record<string, () => void>} */
const actions = {
  " ": press("play"),
  ".": press("step"),
  "+": press("zoom-in"),
  "=": press("zoom-in"),
  "-": press("zoom-out"),
  0: press("fit"),
  f: press("follow"),
  "?": press("show-help"),
  Escape: press("deselect"),
  ArrowLeft: () => pan(panPixels, 0),
  ArrowRight: () => pan(-panPixels, 0),
  ArrowUp: () => pan(0, panPixels),
  ArrowDown: () => pan(0, -panPixels),
  "/": () => {
    showPanel("inspector");
    byId("search", HTMLElement).focus();
  },
};

document.onkeydown = (event) => {
  const action = actions[event.key];
  // A control keeps the keys that it has a use for.
  const users = event.key === " " ? "input, select, button" : "input, select";
  const isTaken = event.target instanceof Element && event.target.matches(users);
  if (!action || isTaken || help.open || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

// Or else Space would press again whichever button the mouse last did.
document.addEventListener("click", (event) => {
  if (event.detail && document.activeElement instanceof HTMLButtonElement)
    document.activeElement.blur();
});

byId("show-help", HTMLElement).onclick = () => help.showModal();
