// The form that restarts the model with other parameters.

/** @import { Status } from "./api.js" */
import { causeOf } from "./api.js";
import { byId, field, setText } from "./dom.js";
import { parseNumber } from "./numbers.js";
import { control, isReady, onGone, onStatus } from "./run.js";

const form = byId("parameters", HTMLFormElement);
const restart = byId("restart", HTMLButtonElement);
const complaint = byId("restart-error", HTMLElement);

/** @type {HTMLInputElement[]} */
let parameters = [];
/** The seed and the steps. @type {HTMLInputElement[]} */
let settings = [];
let refusal = "";

/** @param {Status} status */
function fill(status) {
  const own = status.parameters.map((parameter) => {
    const { name, kind, value, help } = parameter;
    const made = field(name, kind ? value : value === "true", help);
    made.input.placeholder = parameter.default;
    return made;
  });
  const common = [field("seed", `${status.seed}`), field("steps", `${status.last_step ?? ""}`)];
  for (const { input } of common)
    Object.assign(input, { inputMode: "numeric", placeholder: "default" });
  parameters = own.map(({ input }) => input);
  settings = common.map(({ input }) => input);
  byId("parameter-fields", HTMLElement).replaceChildren(
    ...[...own, ...common].map(({ row }) => row),
  );
}

/**
 * What the user has changed. An emptied input asks for its default.
 * @param {HTMLInputElement[]} inputs @param {(text: string) => unknown} parse
 */
function changes(inputs, parse) {
  const entries = inputs
    .filter((input) =>
      input.type === "checkbox"
        ? input.checked !== input.defaultChecked
        : input.value !== input.defaultValue,
    )
    .map(({ name, type, value, checked }) => {
      if (type === "checkbox") return [name, `${checked}`];
      return [name, value.trim() ? parse(value) : null];
    });
  return Object.fromEntries(entries);
}

onStatus((status, isNewRun) => {
  if (isNewRun) fill(status);
  const obstacle = status.can_restart === true ? "" : status.can_restart;
  restart.disabled = !isReady() || obstacle !== "";
  setText(byId("restart-obstacle", HTMLElement), obstacle);
  setText(complaint, refusal || (status.notice ?? ""));
});

onGone(() => (restart.disabled = true));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  refusal = "";
  await control({
    action: "restart",
    parameters: changes(parameters, String),
    ...changes(settings, parseNumber),
  }).catch((error) => setText(complaint, (refusal = causeOf(error))));
});
