// A pattern is walked through in moments: one unit's sum, δ or update, or a whole layer's.

import { notation } from "./display.js";

/**
 * @typedef {"input" | "forward" | "error" | "backward" | "update"} Phase
 *
 * @typedef {object} Moment
 * @property {Phase} phase
 * @property {number} [layer] the inputs are −1, and only the matrix form goes back to them
 * @property {number} [unit] left out: the whole layer
 * @property {boolean} [matrix] it belongs to the matrix form
 * @property {boolean} [gradient] there, it follows the layer's δ and works out its outer product
 */

/** With more units than this, a moment takes a whole layer. */
const MOST_UNITS_ONE_BY_ONE = 10;

/** @param {Api.Experiment["network"]} network */
export const goesUnitByUnit = ({ layers }) =>
  layers.reduce((sum, { size }) => sum + size, 0) <= MOST_UNITS_ONE_BY_ONE;

/**
 * @param {Api.Experiment} experiment
 * @param {Api.Trace} trace
 * @param {Api.Notation["form"]} [form]
 * @returns {Moment[]}
 */
export function momentsOf({ network, training }, trace, form = notation.value.form) {
  const matrix = form === "matrix";
  const large = matrix || !goesUnitByUnit(network);
  /** @param {Phase} phase @returns {Moment[][]} */
  const byLayer = (phase) =>
    network.layers.map(({ size, activation }, layer) =>
      // No softmax output is known until every net input of its layer is.
      large || (activation === "softmax" && phase === "forward")
        ? [{ phase, layer }]
        : Array.from({ length: size }, (_, unit) => ({ phase, layer, unit })),
    );
  const backward = trace.learns && training.rule === "backprop" ? byLayer("backward") : [];
  if (matrix && backward.length) {
    for (const own of backward) own.push({ ...own[0], gradient: true });
    backward.unshift([{ phase: "backward", layer: -1 }]);
  }
  /** @type {Moment[]} */
  const moments = [
    { phase: "input" },
    ...byLayer("forward").flat(),
    { phase: "error" },
    ...backward.reverse().flat(),
    ...(trace.learns ? byLayer("update").reverse().flat() : []),
  ];
  return matrix ? moments.map((moment) => ({ ...moment, matrix })) : moments;
}

/**
 * A row that the user chose goes forward only if it has no targets, and stops before an update that would diverge.
 * @param {Moment[]} moments
 * @param {Pick<import("./state.js").Walk, "trace" | "row">} walk
 */
export const fittedTo = (moments, { trace, row }) =>
  moments.filter(
    ({ phase }) =>
      !row ||
      (row.targets
        ? phase !== "update" || trace.updated
        : phase === "input" || phase === "forward"),
  );

/**
 * Where a moment of the other form falls among these: at the end of its layer's part in its phase.
 * @param {Moment[]} moments
 * @param {Moment} moment
 */
export const counterpartIn = (moments, { phase, layer }) =>
  moments.findLastIndex((each) => covers(each, phase, layer && Math.max(0, layer)));

/**
 * Whether a moment works out that unit's part of that phase.
 * @param {Moment | undefined} moment
 * @param {Phase} phase
 * @param {number} [layer]
 * @param {number} [unit]
 */
export const covers = (moment, phase, layer, unit) =>
  moment?.phase === phase &&
  !moment.gradient &&
  (layer === undefined || moment.layer === layer) &&
  (unit === undefined || moment.unit === undefined || moment.unit === unit);

/**
 * Whether a walk has come to that moment, so that its values may be shown.
 * @param {{moments: Moment[], index: number} | null} walk
 * @param {Phase} phase
 * @param {number} [layer]
 * @param {number} [unit]
 */
export function reached(walk, phase, layer, unit) {
  const at = walk?.moments.findIndex((moment) => covers(moment, phase, layer, unit)) ?? -1;
  return walk !== null && at >= 0 && at <= walk.index;
}
