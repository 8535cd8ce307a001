// The numbers behind the unit or the weight in focus, fetched when the walk does not hold them.
import { computed, effect, signal } from "../../vendor/ui.js";
import { isThreshold } from "../base/catalog.js";
import { sendExperiment } from "../base/calls.js";
import { Refusal } from "../base/refusal.js";
import { focus, playing, present, shape, walk } from "./state.js";

/**
 * @typedef {object} Inspection
 * @property {Api.Experiment} experiment
 * @property {NonNullable<typeof focus.value>} focus
 * @property {import("./state.js").ChosenRow} [row] the one that is being walked
 * @property {Api.Trace} [trace] of the next pattern, for a unit
 * @property {Api.Schemas["WeightCheck"]} [check] for a weight
 * @property {string} [problem] why there is neither
 */

const latest = signal(/** @type {Inspection | null} */ (null));

const chosen = computed(() => walk.value?.row);

/** Null until the reply for just what is on screen has come. */
export const inspection = () =>
  latest.value?.experiment === present.value.experiment &&
  latest.value.focus === focus.value &&
  latest.value.row === chosen.value
    ? latest.value
    : null;

effect(() => {
  const picked = focus.value;
  if (!picked || playing.value || (picked.weight ? shape.value.some(isThreshold) : walk.value))
    return;
  const { experiment } = present.value;
  const request = new AbortController();
  const [{ unit, weight }, row] = [picked, chosen.value];
  /** @param {string} name @param {object} options */
  const send = (name, options) => sendExperiment(name, experiment, options, request.signal);
  const reply = !weight
    ? send("step", { rows: false, excerpt: unit.layer < 0 ? [] : [[unit.layer, unit.unit]] }).then(
        ({ trace }) => ({ trace }),
      )
    : row
      ? send("try", { ...row, weight, excerpt: [] }).then(({ check }) => ({ check }))
      : send("weight", { weight }).then((check) => ({ check }));
  reply.then(
    (found) => (latest.value = { experiment, focus: picked, row, ...found }),
    (error) =>
      error instanceof Refusal &&
      (latest.value = { experiment, focus: picked, row, problem: error.message }),
  );
  return () => request.abort();
});
