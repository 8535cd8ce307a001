// Moving through a run: by moment, by pattern, by epoch, and back in time.
import { batch, computed, effect, untracked } from "../../vendor/ui.js";
import { notation } from "./display.js";
import { counterpartIn, covers, fittedTo, momentsOf } from "./moments.js";
import { frameAt } from "./replay.js";
import { ask, inTurn } from "./requests.js";
import { set } from "./signals.js";
import {
  clearFocus,
  dismissNotice,
  experiment,
  finished,
  pause,
  present,
  shown,
  showNotice,
  walk,
} from "./state.js";
import { compare, editsBy, keepsPath, placeBefore, reaches, record, timeline } from "./timeline.js";
import { completeTrace, lacksNumbers, sendForTrace } from "./traces.js";
import { redos, remember, restore, undos } from "./undo.js";

/**
 * Presents the pattern that follows a frame, and shows one of its moments. Call it in turn.
 * @param {Api.Frame} before
 * @param {number} index past the end: the last moment
 * @param {{animate?: boolean}} [how]
 */
export async function beginWalk(before, index, { animate = false } = {}) {
  const after = await ask("step", before.experiment);
  const { trace } = after;
  batch(() => {
    if (!trace) {
      showNotice({ text: "The next update would diverge. Change a setting, or press Reset." });
      return settle(after);
    }
    const moments = momentsOf(before.experiment, trace);
    set(present, before);
    set(walk, { trace, after, moments, index: Math.min(index, moments.length - 1), animate });
    if (finished.value) recordWalk();
  });
}

/** A pattern that is only being seen again leaves what came after it alone. */
function recordWalk() {
  const { after, row } = walk.value ?? {};
  if (after && !row && !reaches(after.experiment.state))
    record(after, present.value.experiment.state);
}

/** @param {Api.Frame} frame */
const editsIn = (frame) => editsBy(frame.experiment.state).length;

/**
 * The frame to go on from. After Back, that includes any edit made at this point the first time.
 * @param {Api.Frame} [frame]
 */
export async function goingOnFrom(frame = shown.value) {
  const again = frame === walk.value?.after && editsIn(frame) > editsIn(present.value);
  return again ? frameAt(frame.experiment.state) : frame;
}

/** Shows a frame between patterns. @param {Api.Frame} frame */
export function settle(frame) {
  batch(() => {
    set(present, frame);
    set(walk, null);
  });
}

/** @param {number} index @param {boolean} animate */
function showMoment(index, animate) {
  const now = walk.value;
  if (!now) return;
  batch(() => {
    set(walk, { ...now, index: Math.min(index, now.moments.length - 1), animate });
    if (finished.value) recordWalk();
  });
}

/**
 * Cuts the pattern under way into the other form's moments, and keeps its place.
 * @param {import("./state.js").Walk} now
 */
function switchForm(now) {
  const moments = fittedTo(momentsOf(present.value.experiment, now.trace), now);
  const { index: from, switched } = now;
  const to = switched?.to === from ? switched.from : counterpartIn(moments, now.moments[from]);
  set(walk, { ...now, moments, switched: { from, to } });
  showMoment(to, false);
}

// The form can change under a walk, and Undo or a slide can bring back a walk of the other form.
effect(() => {
  const now = walk.value;
  if (now && !!now.moments[0].matrix !== (notation.value.form === "matrix"))
    untracked(() => switchForm(now));
});

effect(() => {
  if (lacksNumbers.value) untracked(() => inTurn(completeTrace));
});

/** One moment on. Call it in turn. */
export async function advanceMoment() {
  if (walk.value && !finished.value) showMoment(walk.value.index + 1, true);
  else await beginWalk(await goingOnFrom(), 0, { animate: true });
}

/** To the end of this pattern, or of the next. Call it in turn. */
export async function advancePattern() {
  if (walk.value && !finished.value) showMoment(Infinity, false);
  else await beginWalk(await goingOnFrom(), Infinity);
}

/**
 * Trains for whole epochs. Call it in turn.
 * @param {number} count
 * @param {{budget_ms?: number, history?: number}} [options]
 * @param {() => boolean} [stillWanted] false drops the reply
 */
export async function advanceEpochs(count, options = {}, stillWanted = () => true) {
  const from = (await goingOnFrom()).experiment;
  const frame = await ask("epoch", from, { count, path: keepsPath(from.state), ...options });
  if (stillWanted()) arriveAt(frame, from.state);
}

/** Shows a frame that training led to. @param {Api.Frame} frame @param {import("./timeline.js").Place} from */
export function arriveAt(frame, from) {
  batch(() => {
    if (
      editsBy(from).length < timeline.value.edits.length &&
      compare(from, frame.experiment.state)
    ) {
      remember();
      const text = "Training from here has replaced the edits that you made later.";
      showNotice({ text, action: { label: "Undo it", run: undo } });
    }
    record(frame, from);
    settle(frame);
  });
}

/** An action of the user's own: it ends play and clears the last message. @param {() => unknown} job */
export function byHand(job) {
  pause();
  return inTurn(() => {
    batch(() => {
      dismissNotice();
      clearFocus();
    });
    return job();
  });
}

export const undo = () => byHand(() => restore(undos, redos));
export const redo = () => byHand(() => restore(redos, undos));

export const next = () => byHand(advanceMoment);
export const step = () => byHand(advancePattern);

/** Trains for whole epochs, over as many requests as that takes. @param {number} [count] */
export const epoch = (count = 1) =>
  byHand(async () => {
    const goal = experiment.value.state.epoch + count;
    do await advanceEpochs(goal - experiment.value.state.epoch);
    while (shown.value.status === "ok" && experiment.value.state.epoch < goal);
  });

/**
 * A row that the user chose, on its way through the network.
 * @param {Api.Frame} frame
 * @param {import("./state.js").ChosenRow} row
 * @param {number} index past the end: the last moment
 * @param {Api.Notation["form"]} [form] in which `index` counts
 * @returns {Promise<import("./state.js").Walk>}
 */
export async function walkOfRow(frame, row, index, form) {
  const { trace } = await sendForTrace("try", frame.experiment, row);
  const moments = fittedTo(momentsOf(frame.experiment, trace, form), { trace, row });
  const at = Math.min(index, moments.length - 1);
  return { trace, after: frame, moments, index: at, animate: false, row };
}

/** @param {import("./state.js").ChosenRow} row @param {number} [index] the moment to show */
export const tryRow = (row, index = 0) =>
  byHand(async () => {
    const frame = await goingOnFrom();
    const under = await walkOfRow(frame, row, index);
    batch(() => {
      set(present, frame);
      set(walk, { ...under, animate: index === 0 });
    });
  });

export const canGoBack = computed(
  () => !!walk.value || !!placeBefore(present.value.experiment.state),
);

export const back = () =>
  byHand(async () => {
    if (walk.value && walk.value.index > 0) return showMoment(walk.value.index - 1, false);
    const from = present.value;
    const place = placeBefore(from.experiment.state);
    if (walk.value?.row || !place) return settle(from);
    await beginWalk(await frameAt(place), Infinity);
    if (editsIn(present.value) < editsIn(from))
      showNotice({ text: "This pattern came before your edit. Next brings the edit back." });
  });

/**
 * Jumps to a moment of this pattern, or of the next when none is under way. The focus stays.
 * @param {import("./moments.js").Moment} wanted
 */
export function goToMoment({ phase, layer, unit }) {
  pause();
  return inTurn(async () => {
    if (!walk.value) await beginWalk(present.value, 0);
    const index = walk.value?.moments.findIndex((moment) => covers(moment, phase, layer, unit));
    if (index !== undefined && index >= 0) showMoment(index, true);
  });
}

let rewindGoal = 0;

/** Goes to the end of an epoch on the timeline. Of a drag's many calls, the last counts. @param {number} to */
export function rewind(to) {
  rewindGoal = to;
  return byHand(async () => {
    if (rewindGoal === to) settle(await frameAt({ epoch: to, pattern: 0 }));
  });
}
