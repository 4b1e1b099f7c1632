// The bar at the top: pause, step, speed and progress. It also says what state the run is in.

/** @import { Status } from "./api.js" */
import { causeOf } from "./api.js";
import { byId, setOptions, setText } from "./dom.js";
import { readable } from "./numbers.js";
import { control, onGone, onStatus } from "./run.js";

const speeds = [1, 2, 5, 10, 20, 60, 200, 1000];
const watchableSpeed = 20;

const play = byId("play", HTMLButtonElement);
const step = byId("step", HTMLButtonElement);
const quit = byId("quit", HTMLButtonElement);
const speed = byId("speed", HTMLSelectElement);
const progress = byId("progress", HTMLProgressElement);
const state = byId("state", HTMLElement);
const complaint = byId("control-error", HTMLElement);

/** @param {Parameters<typeof control>[0]} command */
async function steer(command) {
  setText(complaint, "");
  await control(command).catch((error) => setText(complaint, causeOf(error)));
}

/** @param {Status["state"] | "gone"} name @param {string} news */
function announce(name, news) {
  document.body.dataset.state = name;
  setText(state, name);
  setText(byId("news", HTMLElement), news);
  setText(byId("play-label", HTMLElement), name === "running" ? "Pause" : "Continue");
  play.disabled = name !== "running" && name !== "paused";
  step.disabled = play.disabled;
  speed.disabled = name === "gone";
  quit.hidden = name !== "finished";
}

/** @param {number | null} limit */
function showSpeed(limit) {
  const offered = [...new Set([...speeds, limit ?? 1])].sort((a, b) => a - b);
  setOptions(speed, [
    ...offered.map(
      (n) => /** @type {[string, string]} */ ([`${n}`, `${n} ${n === 1 ? "step" : "steps"}/s`]),
    ),
    ["", "Full speed"],
  ]);
  speed.value = `${limit ?? ""}`;
}

/** @type {Status["speed"] | undefined} */
let shownSpeed;
let hasSeenRun = false;

onStatus((status, isNewRun) => {
  const { model, last_step: lastStep } = status;
  document.title = `${model} · Throng`;
  setText(byId("model", HTMLElement), model);
  setText(byId("step-count", HTMLElement), readable(status.step));
  setText(byId("last-step", HTMLElement), lastStep === null ? "" : `of ${readable(lastStep)}`);
  progress.value = status.state === "finished" ? 1 : lastStep ? status.step / lastStep : 0;
  const news = {
    building: "Building the model…",
    finished: `The run has finished at step ${readable(status.step)}.`,
    paused: "",
    running: "",
  };
  announce(status.state, news[status.state]);
  // Only on a change, or it would undo a choice that is being made.
  if (status.speed !== shownSpeed) showSpeed((shownSpeed = status.speed));

  if (!isNewRun || hasSeenRun) return;
  hasSeenRun = true;
  // At full speed, a small model would be over before its first frame.
  if (status.state === "paused" && status.step === 0 && status.speed === null) {
    void steer({ action: "speed", speed: watchableSpeed });
  }
});

onGone(() => announce("gone", "The process has gone. This is the last that was seen of it."));

play.onclick = () =>
  steer({ action: document.body.dataset.state === "running" ? "pause" : "continue" });
step.onclick = () => steer({ action: "step" });
speed.onchange = () => steer({ action: "speed", speed: Number(speed.value) || null });
// The process may exit before it answers, and the next poll tells of that.
quit.onclick = () => control({ action: "quit" }).catch(() => {});
