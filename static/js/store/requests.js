// Every action takes its turn in one queue, so no reply can overtake an edit or undo it.
import { batch, effect, untracked, useEffect } from "../../vendor/ui.js";
import { sendExperiment } from "../base/calls.js";
import { engineIsReady } from "../base/loading.js";
import { Refusal } from "../base/refusal.js";
import { SERVERLESS } from "../base/site.js";
import { readOnlySignal, set } from "./signals.js";
import { sketch } from "./sketches.js";
import { pause, present, showProblem, walk } from "./state.js";
import { sendForTrace } from "./traces.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** How many actions are waiting or running. */
export const waiting = readOnlySignal(0);

/**
 * Runs a job after all earlier ones. A refusal stops play, is shown, and gives false.
 * @param {() => unknown} job
 * @param {{keepsSketch?: boolean}} [how] else a sketch on screen first gives way to a whole frame
 * @returns {Promise<boolean>}
 */
export function inTurn(job, { keepsSketch = false } = {}) {
  set(waiting, waiting.peek() + 1);
  const turn = queue
    .then(() => {
      if (!keepsSketch) sketch.value?.end();
      return job();
    })
    .then(
      () => true,
      (error) => {
        pause();
        showProblem(error.message);
        if (!(error instanceof Refusal)) reportError(error);
        return false;
      },
    )
    .finally(() => set(waiting, waiting.value - 1));
  queue = turn;
  return turn;
}

/** @type {Set<Api.ViewRequest>} */
const wishes = new Set();
/** The views that each frame was asked for, as JSON. @type {WeakMap<Api.Frame, string>} */
const askedFor = new WeakMap();

/** Unless a panel shows the metrics, a step need not measure every row. @returns {Api.ViewRequest} */
const wanted = () => Object.assign({ metrics: false }, ...wishes);

/**
 * Sends an experiment to the engine and gives the frame that comes back, with the wanted views.
 * @param {"reset" | "step" | "epoch" | "view" | "edit"} name
 * @param {Api.Experiment} experiment
 * @param {{rows?: boolean} & Record<string, unknown>} [options] `rows`: the data may change
 * @returns {Promise<Api.Frame>}
 */
export async function ask(name, experiment, options = {}) {
  const [views, complete] = [wanted(), engineIsReady.peek()];
  const send = name === "step" ? sendForTrace : sendExperiment;
  const last = await send(name, experiment, { rows: false, views, ...options });
  for (const frame of [...(last.earlier ?? []), last]) {
    if (!options.rows) frame.experiment.data = experiment.data;
    if (complete) askedFor.set(frame, JSON.stringify(views));
  }
  return last;
}

/**
 * Whether a view has been asked for. If so, and the frame lacks it, it does not apply.
 * @param {Api.Frame} frame
 * @param {keyof Api.ViewRequest} view
 */
export const wasAsked = (frame, view) => view in JSON.parse(askedFor.get(frame) ?? "{}");

/**
 * A frame of flat-out play that was not measured. Until `withViews`, it shows an earlier one's figures.
 * @param {Api.Frame} earlier
 * @param {Api.State} state
 * @returns {Api.Frame}
 */
export function glimpseOf(earlier, state) {
  const experiment = { ...earlier.experiment, state };
  return { ...earlier, experiment, status: "ok", history: undefined, glimpse: true };
}

/** A frame with the views that are wanted now. @param {Api.Frame} frame */
export async function withViews(frame) {
  if (!engineIsReady.peek() || askedFor.get(frame) === JSON.stringify(wanted())) return frame;
  const fresh = await ask("view", frame.experiment);
  const { views, metrics, test_metrics } = fresh;
  return frame.glimpse ? fresh : Object.assign(fresh, frame, { views, metrics, test_metrics });
}

/** Fetches the views that the frames on show lack. Call it in turn. */
export async function completeViews() {
  const before = present.value && (await withViews(present.value));
  const after = walk.value && (await withViews(walk.value.after));
  batch(() => {
    set(present, before);
    if (walk.value && after && after !== walk.value.after) set(walk, { ...walk.value, after });
  });
}

// A static site starts on stored frames, which get their views once its engine has loaded.
effect(() => {
  if (engineIsReady.value && SERVERLESS) untracked(() => inTurn(completeViews));
});

/**
 * While the calling component is on the page, every frame carries these views.
 * @param {Api.ViewRequest} request
 */
export function useViews(request) {
  useEffect(() => {
    wishes.add(request);
    if (Object.keys(request).length) inTurn(completeViews);
    return () => wishes.delete(request);
  }, [JSON.stringify(request)]);
}
