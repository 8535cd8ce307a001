// Changing the experiment, and opening another.
import { batch } from "../../vendor/ui.js";
import { call } from "../base/transport.js";
import { offered } from "./display.js";
import { ask, inTurn } from "./requests.js";
import {
  clearFocus,
  experiment,
  finished,
  moment,
  pause,
  present,
  showNotice,
  walk,
} from "./state.js";
import { sideEffects } from "./sideEffects.js";
import { beginWalk, byHand, goingOnFrom, settle, undo } from "./stepping.js";
import { changesRows, reaches, recordEdit, restart } from "./timeline.js";
import { remember } from "./undo.js";
import { load } from "./work.js";

export { redo, undo } from "./stepping.js";
export { snapshot } from "./work.js";

/** Edits of the same fields closer together than this, such as a held key's, undo as one. */
const GESTURE_MS = 600;

/** @param {Api.Experiment} edited */
const structureOf = ({ network, state }) =>
  `${state.weights[0][0].length} ${network.layers.map(({ size }) => size)}`;

/** @param {Api.Changes} changes @param {boolean} sameGesture */
async function apply(changes, sameGesture) {
  // A pattern under way is worked out anew, unless a weight that may have just moved is typed over.
  const cutShort =
    moment.value?.phase === "update" &&
    !finished.value &&
    Object.keys(changes).some((path) => /^(weights|biases)\./.test(path));
  const done = cutShort || finished.value || walk.value?.row;
  const index = done ? undefined : walk.value?.index;
  const base = walk.value && done ? await goingOnFrom(walk.value.after) : present.value;
  const frame = await ask("edit", base.experiment, { changes, rows: changesRows(changes) });
  const reshaped = structureOf(frame.experiment) !== structureOf(base.experiment);
  const { epoch, pattern } = frame.experiment.state;
  const stays = index !== undefined && !reshaped && pattern === base.experiment.state.pattern;

  if (!sameGesture) remember();
  const news = [
    cutShort && "The pattern's update was finished first.",
    epoch > base.experiment.state.epoch && "The rest of that epoch was left out.",
    offered("rule") && sideEffects(base.experiment, frame.experiment, changes),
  ].filter(Boolean);
  batch(() => {
    showNotice(
      news.length ? { text: news.join(" "), action: { label: "Undo it", run: undo } } : null,
    );
    if (reshaped) clearFocus();
    recordEdit(frame, base.experiment);
    if (!stays) settle(frame);
  });
  if (stays) await beginWalk(frame, index);
}

/** @type {{gesture: unknown, time: number, changes: Api.Changes, turn: Promise<boolean> | null}} */
let last = { gesture: null, time: 0, changes: {}, turn: null };

/**
 * Edits the experiment, also while it plays; engine/editing/edits.py lists the paths.
 * @param {Api.Changes} changes
 * @param {{drag?: boolean | object}} [how] `drag`: one of a stream of values, of which the last
 *   counts; an object stands for one gesture, however long it takes
 * @returns {Promise<boolean>} whether the engine took it
 */
export function edit(changes, { drag = false } = {}) {
  const gesture = drag === true ? Object.keys(changes).join() : drag;
  const time = performance.now();
  const sameGesture =
    !!drag && gesture === last.gesture && (drag !== true || time - last.time < GESTURE_MS);
  if (sameGesture && last.turn) {
    Object.assign(last, { changes, time });
    return last.turn;
  }
  /** @type {typeof last} */
  const mine = { gesture, time, changes, turn: null };
  last = mine;
  mine.turn = inTurn(() => {
    mine.turn = null;
    return apply(mine.changes, sameGesture);
  });
  return mine.turn;
}

/**
 * An edit that depends on the experiment as it is when the edit's turn comes, such as "one more".
 * @param {(experiment: Api.Experiment) => Api.Changes} changesFor
 */
export const editFrom = (changesFor) => inTurn(() => apply(changesFor(experiment.value), false));

export const reset = () =>
  byHand(async () => {
    const frame = await ask("reset", experiment.value);
    batch(() => {
      if (reaches({ epoch: 0, pattern: 1 })) remember();
      restart(frame);
      settle(frame);
    });
  });

/**
 * Goes back to the start, and says so, if training has left it.
 * @param {Api.Changes | null} changes made at the start; one Undo takes back both
 */
export async function resetAloud(changes) {
  const { epoch, pattern } = experiment.value.state;
  const trained = epoch + pattern > 0;
  if (trained || walk.value) await reset();
  if (changes) await inTurn(() => apply(changes, trained));
  if (!trained) return;
  showNotice({
    text: "An exercise starts from the starting weights.",
    action: { label: "Keep the training", run: undo },
  });
}

export const initialiseWeights = () =>
  editFrom(({ network, seed }) => ({
    "network.seed": ((network.seed ?? seed) + 1) % 2 ** 32,
    weights: null,
  }));

/**
 * Opens a work or an experiment. A bad one changes nothing.
 * @param {object} work
 * @param {import("./undo.js").Source} [source]
 * @returns {Promise<boolean>} whether it opened
 */
export function open(work, source = "own") {
  pause();
  return inTurn(() => load(work, source));
}

/** @param {string} name */
export const openExample = (name) =>
  byHand(async () => load(await call(`examples/${name}`), "example"));
