// A large network's trace comes in part: its most notable units, its strongest edges, and the units
// that the screen is about. When the screen moves on to others, the same call is made again.
import { computed } from "../../vendor/ui.js";
import { sendExperiment } from "../base/calls.js";
import { isExcerpt } from "../base/matrices.js";
import { notation } from "./display.js";
import { goesUnitByUnit } from "./moments.js";
import { set } from "./signals.js";
import { focus, walk } from "./state.js";

/** The matrix form writes out no more of a layer than these and its last. */
const FIRST_UNITS = 10;

/** @type {WeakMap<Api.Trace, {name: string, experiment: Api.Experiment, options: object, units: string[]}>} */
const requests = new WeakMap();

/** @param {Api.Experiment} experiment @returns {number[][]} each as [layer, unit] */
function unitsWanted({ network }) {
  const { layer = -1, unit = 0 } = focus.value?.unit ?? {};
  const picked = layer < 0 ? [] : [[layer, unit]];
  if (notation.value.form !== "matrix" && !goesUnitByUnit(network)) return picked;
  const written = network.layers.flatMap(({ size }, layer) =>
    [...Array(Math.min(size - 1, FIRST_UNITS)).keys(), size - 1].map((unit) => [layer, unit]),
  );
  return [...picked, ...written];
}

/**
 * Like `sendExperiment`, for a call whose reply has a trace.
 * @param {string} name
 * @param {Api.Experiment} experiment
 * @param {object} options
 * @param {Api.Trace} [beside] what the same call gave before
 */
export async function sendForTrace(name, experiment, options, beside) {
  const excerpt = unitsWanted(experiment);
  const reply = await sendExperiment(name, experiment, { ...options, excerpt, beside });
  if (isExcerpt(reply.trace))
    requests.set(reply.trace, { name, experiment, options, units: excerpt.map(String) });
  return reply;
}

/** Whether the walk lacks numbers that the screen is about. Until they come, show none of them. */
export const lacksNumbers = computed(() => {
  const request = walk.value && requests.get(walk.value.trace);
  return (
    !!request && unitsWanted(request.experiment).some((unit) => !request.units.includes(`${unit}`))
  );
});

/** Fetches those numbers. Call it in turn. */
export async function completeTrace() {
  while (walk.value && lacksNumbers.value) {
    const beside = walk.value.trace;
    const { name, experiment, options } = /** @type {any} */ (requests.get(beside));
    const { trace } = await sendForTrace(
      name,
      experiment,
      { ...options, views: { metrics: false } },
      beside,
    );
    if (walk.value?.trace === beside) set(walk, { ...walk.value, trace });
  }
}
