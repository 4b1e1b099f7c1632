// The actor that is being inspected, kept current.

/** @import { Actor, Query } from "./api.js" */
import { causeOf, get, Refusal } from "./api.js";
import { paced } from "./pacing.js";
import { isReady, moment, onStatus } from "./run.js";

/** When there is a `problem`, `actor` is the last that was seen of it, if anything was. */
export const selection = {
  actor: /** @type {Actor | null} */ (null),
  problem: "",
  isFollowed: false,
};

/** @type {((isAnother: boolean) => void)[]} */
const listeners = [];
/** @type {Query | null} */
let wanted = null;
let isAnother = false;
let knownAt = "";

/** `isAnother` holds when the user's choice has just been answered.
 * @param {(typeof listeners)[number]} listener */
export function onSelection(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof selection>} change */
function publish(change, isNew = false) {
  Object.assign(selection, change);
  for (const listener of listeners) listener(isNew);
}

const refresh = paced(
  async () => {
    const [query, now] = [wanted, moment()];
    if (!query || !isReady() || (!isAnother && now === knownAt)) return;
    const answer = await get("actor", query).catch((error) => error);
    if (query !== wanted) return;
    const isNew = isAnother;
    knownAt = now;
    isAnother = false;
    if (!(answer instanceof Error)) {
      // A position or a name may pass to another actor.
      wanted = { address: answer.bits };
      publish({ actor: answer, problem: "" }, isNew);
    } else if (isNew) {
      wanted = null;
      publish({ actor: null, problem: causeOf(answer) }, isNew);
    } else if (answer instanceof Refusal && answer.status === 404) {
      wanted = null;
      publish({ problem: "This actor has died.", isFollowed: false });
    }
  },
  () => 50,
);

/** @param {Query | null} query As `api/actor` takes it. */
export function select(query) {
  wanted = query;
  isAnother = true;
  if (query) refresh();
  else publish({ actor: null, problem: "", isFollowed: false });
}

/** @param {boolean} isFollowed */
export function follow(isFollowed) {
  if (isFollowed !== selection.isFollowed) publish({ isFollowed });
}

onStatus((_, isNewRun) => (isNewRun ? select(null) : refresh()));
