// The numbers behind the unit or the weight in focus, fetched when the walk does not hold them.
import { effect, signal } from "../../vendor/ui.js";
import { isThreshold } from "../base/catalog.js";
import { sendExperiment } from "../base/calls.js";
import { Refusal } from "../base/refusal.js";
import { focus, playing, present, shape, walk } from "./state.js";

/**
 * @typedef {object} Inspection
 * @property {Api.Experiment} experiment
 * @property {NonNullable<typeof focus.value>} focus
 * @property {Api.Trace} [trace] of the next pattern, for a unit
 * @property {Api.Schemas["WeightCheck"]} [check] for a weight
 * @property {string} [problem] why there is neither
 */

const latest = signal(/** @type {Inspection | null} */ (null));

/** Null until the reply for just what is on screen has come. */
export const inspection = () =>
  latest.value?.experiment === present.value.experiment && latest.value.focus === focus.value
    ? latest.value
    : null;

effect(() => {
  const picked = focus.value;
  if (!picked || playing.value || (picked.weight ? shape.value.some(isThreshold) : walk.value))
    return;
  const { experiment } = present.value;
  const request = new AbortController();
  const reply = picked.weight
    ? sendExperiment("weight", experiment, { weight: picked.weight }, request.signal).then(
        (check) => ({ check }),
      )
    : sendExperiment(
        "step",
        experiment,
        {
          rows: false,
          excerpt: picked.unit.layer < 0 ? [] : [[picked.unit.layer, picked.unit.unit]],
        },
        request.signal,
      ).then(({ trace }) => ({
        trace,
      }));
  reply.then(
    (found) => (latest.value = { experiment, focus: picked, ...found }),
    (error) =>
      error instanceof Refusal &&
      (latest.value = { experiment, focus: picked, problem: error.message }),
  );
  return () => request.abort();
});
