// The form that sends the selected actor a message, and shows the reply.

/** @import { Json, Message, Receipt } from "./api.js" */
import { causeOf, get, post } from "./api.js";
import { byId, field, make, setOptions } from "./dom.js";
import { parseNumber } from "./numbers.js";
import { paced } from "./pacing.js";
import { onStatus } from "./run.js";
import { onSelection, selection } from "./selection.js";
import { showMessage } from "./values.js";

const form = byId("composer", HTMLFormElement);
const type = byId("message-type", HTMLSelectElement);
const needsReply = byId("needs-reply", HTMLInputElement);
const outcome = byId("outcome", HTMLElement);

/** @type {Message[]} */
let accepted = [];
/** @type {{input: HTMLInputElement, sample: Json}[]} */
let entries = [];
/** The id of the message whose reply is awaited. @type {number | null} */
let awaited = null;

function fill() {
  const fields = accepted.find((message) => message.type === type.value)?.fields ?? {};
  const made = Object.entries(fields).map(([name, sample]) => {
    const isPlain = typeof sample === "string" || typeof sample === "boolean";
    return { ...field(name, isPlain ? sample : JSON.stringify(sample)), sample };
  });
  entries = made;
  byId("message-fields", HTMLElement).replaceChildren(...made.map(({ row }) => row));
}

/** An input's value, as the same kind of thing as its sample. @param {(typeof entries)[number]} entry */
function read({ input, sample }) {
  if (typeof sample === "boolean") return input.checked;
  if (typeof sample === "string") return input.value;
  if (typeof sample === "number") return parseNumber(input.value);
  try {
    return JSON.parse(input.value);
  } catch {
    throw new SyntaxError(`${input.name} must be JSON.`);
  }
}

/** @param {string} text */
function say(text, className = "hint") {
  outcome.replaceChildren(make("p", { class: className }, text));
}

/** @param {Receipt} receipt */
function receive({ id, reply }) {
  if (!reply || id !== awaited) return;
  awaited = null;
  outcome.replaceChildren(showMessage(reply));
}

const askAgain = paced(
  async () => {
    // A failure is the status's to report, and the next status asks again.
    if (awaited !== null) await get(`messages/${awaited}`).then(receive, () => {});
  },
  () => 100,
);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  awaited = null;
  const isRequest = needsReply.checked;
  try {
    const fields = Object.fromEntries(entries.map((entry) => [entry.input.name, read(entry)]));
    const to = selection.actor?.address;
    const receipt = await post("messages", {
      to,
      type: type.value,
      fields,
      needs_reply: isRequest,
      wait: 0,
    });
    say(`Sent. It arrives in the next step${isRequest ? ", and the reply will show here" : ""}.`);
    if (isRequest) awaited = receipt.id;
    receive(receipt);
  } catch (error) {
    say(error instanceof SyntaxError ? error.message : causeOf(error), "error");
  }
});

type.onchange = fill;
onStatus(askAgain);

onSelection((isAnother) => {
  const accepts = selection.actor?.accepts ?? [];
  form.hidden = accepts.length === 0 || selection.problem !== "";
  if (isAnother) {
    awaited = null;
    outcome.replaceChildren();
  }
  // Unless `become` has changed what it accepts, what is being typed stays.
  if (JSON.stringify(accepts) === JSON.stringify(accepted)) return;
  accepted = accepts;
  setOptions(
    type,
    accepts.map((message) => [message.type, message.type]),
  );
  fill();
});
