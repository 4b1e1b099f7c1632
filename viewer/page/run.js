// The state of the run, kept current, and the means to steer it.

/** @import { Status } from "./api.js" */
import { get, post, Refusal } from "./api.js";
import { paced } from "./pacing.js";

/** `status` is the last that was heard, even once the process has gone. */
export const run = { status: /** @type {Status | null} */ (null), isGone: false };

/** @type {((status: Status, isNewRun: boolean) => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const mourners = [];
let builtRun = 0;
let commands = 0;

/** `isNewRun` holds once for each run, as soon as it is built.
 * @param {(typeof listeners)[number]} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

/** @param {() => void} listener */
export function onGone(listener) {
  mourners.push(listener);
}

/** Whether there is a model to ask about. */
export function isReady() {
  return !run.isGone && run.status !== null && run.status.state !== "building";
}

/** Changes whenever the model may have, so that a paused one is asked nothing twice. */
export function moment() {
  const { status } = run;
  return `${status?.run} ${status?.step} ${status?.state === "running" && performance.now()}`;
}

/** @param {Status} status */
function accept(status) {
  Object.assign(run, { status, isGone: false });
  const isNewRun = isReady() && status.run !== builtRun;
  if (isNewRun) builtRun = status.run;
  for (const listener of listeners) listener(status, isNewRun);
}

/** @param {{action: string, [key: string]: unknown}} command */
export async function control(command) {
  const status = await post("control", command);
  ++commands;
  accept(status);
}

export const watch = paced(
  async () => {
    watch();
    const commandsBefore = commands;
    const status = await get("status").catch((error) => {
      // A process that refuses our token is another one, which has been given the same port.
      if (error instanceof Refusal && error.status !== 403) return;
      run.isGone = true;
      for (const listener of mourners) listener();
    });
    // The answer to a command that overtook this request is the newer one.
    if (status && commands === commandsBefore) accept(status);
  },
  () => (run.isGone ? 3000 : 250),
);
