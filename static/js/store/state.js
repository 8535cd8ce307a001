// What the page knows. Views read these signals; only the other modules of store/ write them.
import { computed } from "../../vendor/ui.js";
import { readOnlySignal, set } from "./signals.js";

/**
 * One pattern on its way through the network.
 * @typedef {object} Walk
 * @property {Api.Trace} trace
 * @property {Api.Frame} after the experiment once the pattern is done
 * @property {import("./moments.js").Moment[]} moments
 * @property {number} index the moment on show
 * @property {boolean} animate false when the moment was not reached by going forward
 * @property {{from: number, to: number}} [switched] its index before and after the last change of form
 * @property {ChosenRow} [row] it is no part of the run, so `after` is the frame before it
 */

/**
 * A row that the user chose, in original units. Nothing is learned from it. With no targets it goes forward only.
 * @typedef {{inputs: number[], targets?: number[]}} ChosenRow
 */

/** @param {{row?: ChosenRow} | null | undefined} walked */
export const lacksTargets = (walked) => !!walked?.row && !walked.row.targets;

/** The experiment between patterns; during a walk, as it was before the pattern. */
export const present = readOnlySignal(/** @type {Api.Frame} */ (/** @type {unknown} */ (null)));
export const walk = readOnlySignal(/** @type {Walk | null} */ (null));
export const playing = readOnlySignal(false);

export const pause = () => set(playing, false);
/** For a caller that paces the training itself, as a slide does. @param {boolean} on */
export const markPlaying = (on) => set(playing, on);

export const moment = computed(() => walk.value?.moments[walk.value.index]);
export const finished = computed(() => !!walk.value && !walk.value.moments[walk.value.index + 1]);

/** The frame to draw: a pattern's new weights count from its last moment on. */
export const shown = computed(() =>
  walk.value && finished.value ? walk.value.after : present.value,
);
export const experiment = computed(() => shown.value.experiment);

/**
 * A signal that wakes its readers only when the part differs, not on every frame of play.
 * @template T
 * @param {() => T} read
 */
export function steady(read) {
  const json = computed(() => JSON.stringify(read()));
  return computed(() => /** @type {T} */ (JSON.parse(json.value)));
}

export const data = computed(() => experiment.value.data);
export const outline = steady(() => shown.value.outline);
export const training = steady(() => experiment.value.training);
/** The layers without their weights. */
export const shape = steady(() =>
  experiment.value.network.layers.map(({ size, activation, slope, dropout }) => ({
    size,
    activation,
    slope,
    dropout,
  })),
);

/** The unit or the weight that the user picked on the diagram. */
export const focus = readOnlySignal(
  /** @type {{unit: {layer: number, unit: number}, weight?: Api.Weight} | null} */ (null),
);

export const clearFocus = () => set(focus, null);

/** @param {number} layer @param {number} unit */
export function focusUnit(layer, unit) {
  set(focus, { unit: { layer, unit } });
}

/** @param {Api.Weight} weight */
export function focusWeight(weight) {
  set(focus, { unit: { layer: weight.layer, unit: weight.to }, weight });
}

/** @param {Api.Weight | null | undefined} a @param {Api.Weight | null | undefined} b */
export const sameWeight = (a, b) =>
  !!a && !!b && a.layer === b.layer && a.to === b.to && (a.from ?? null) === (b.from ?? null);

/** @param {Api.State} state @param {Api.Weight} weight */
export const valueOf = (state, { layer, to, from }) =>
  from == null ? state.biases[layer][to] : state.weights[layer][to][from];

/** The path under which `edit` sets a weight's present value. @param {Api.Weight} weight */
export const pathOf = ({ layer, to, from }) =>
  from == null ? `biases.${layer}.${to}` : `weights.${layer}.${to}.${from}`;

/** @typedef {{text: string, failed?: boolean, action?: {label: string, run: () => void}}} Notice */

/** A message for the user, shown until it is dismissed or the next action succeeds. */
export const notice = readOnlySignal(/** @type {Notice | null} */ (null));

/** @param {Notice | null} next */
export const showNotice = (next) => set(notice, next);
/** Says why something failed. @param {string} text */
export const showProblem = (text) => set(notice, { text, failed: true });
export const dismissNotice = () => set(notice, null);
