// A work is an experiment with what is on screen and with its past. Autosave, files, links and the
// ways between pages all make one with `workNow` and bring it back with `load`.
import { batch } from "../../vendor/ui.js";
import { sendDocument } from "../base/calls.js";
import { showView, viewNow } from "./display.js";
import { IN_A_FILE, pastOf, timelineOf } from "./past.js";
import { completeCurve } from "./replay.js";
import { ask, completeViews, inTurn } from "./requests.js";
import { set } from "./signals.js";
import { clearFocus, focus, focusUnit, focusWeight, present, showNotice, walk } from "./state.js";
import { beginWalk, walkOfRow } from "./stepping.js";
import { timeline, timelineAt } from "./timeline.js";
import { origin, remember } from "./undo.js";

const DAMAGED = "The experiment has opened, but its error curve and timeline were damaged.";

/** @returns {Api.View["picked"]} */
function pickedNow() {
  if (!focus.value) return undefined;
  const { unit, weight } = focus.value;
  return { ...unit, weight: weight && (weight.from ?? "bias") };
}

/** What the network does not have is passed over. @param {Api.View["picked"]} picked @param {Api.State} state */
function pick(picked, state) {
  const row = picked && state.weights[picked.layer]?.[picked.unit];
  if (!picked || !row) return clearFocus();
  const { layer, unit: to, weight } = picked;
  if (weight === "bias") focusWeight({ layer, to });
  else if (weight != null && weight < row.length) focusWeight({ layer, to, from: weight });
  else focusUnit(layer, to);
}

/** The experiment with what is on screen, and without its past. @returns {Api.Experiment} */
export function snapshot() {
  const { row, index: moment } = walk.value ?? {};
  const view = {
    ...viewNow(),
    ...(row ? { row: { ...row, moment: moment ?? 0 } } : { moment }),
    picked: pickedNow(),
    diverged: present.value.status === "diverged" || undefined,
  };
  return { ...present.value.experiment, view };
}

/** @param {import("./past.js").Room} [room] @returns {Api.Work} */
export const workNow = (room = IN_A_FILE) => ({
  ...snapshot(),
  past: pastOf(timeline.value, present.value.experiment, room),
});

/**
 * Puts a work on screen. One that the engine refuses changes nothing. Call it in turn.
 * @param {{past?: Api.Past}} work the engine checks the rest of it
 * @param {import("./undo.js").Source} source
 */
export async function load({ past, ...document }, source) {
  /** @type {Api.Frame} */
  const opened = await sendDocument("view", document);
  const { view = {}, ...experiment } = opened.experiment;
  // The engine knows that an update diverges only by trying it.
  const tried = view.diverged && (await ask("step", experiment));
  const frame = tried && tried.status === "diverged" ? tried : { ...opened, experiment };
  const { inputs, targets, moment = 0 } = view.row ?? {};
  const row = inputs && (await walkOfRow(frame, { inputs, targets }, moment, view.notation?.form));
  const run = past ? await timelineOf(past, frame).catch(() => null) : timelineAt(frame);
  batch(() => {
    if (present.value) remember(viewNow());
    set(origin, { source });
    showView(view);
    showNotice(run ? null : { text: DAMAGED });
    set(timeline, run ?? timelineAt(frame));
    set(present, frame);
    set(walk, row ?? null);
    pick(view.picked, experiment.state);
  });
  if (view.moment != null) await beginWalk(frame, view.moment);
  inTurn(completeViews);
  inTurn(completeCurve);
}
