// The sentence and the arithmetic of a moment.
import { subjectOf } from "../diagram/scene.js";
import { backwardWorking } from "./backward.js";
import { errorWorking, forwardWorking, inputWorking } from "./forward.js";
import { layerPhrase } from "./matrix/passes.js";
import { matrixWorking } from "./matrix/working.js";
import { pocketSentence, VERDICTS } from "./rules.js";
import { notableWeight, updateWorking } from "./update.js";

/** @import {Source} from "./quantities.js" */

/**
 * @param {Source} source
 * @param {import("../../store/moments.js").Moment} moment of a whole layer: its most notable unit is written out
 * @param {Api.Weight} [weight] the weight to write out in an update; else the most notable
 * @returns {import("./tex.js").Working}
 */
export function workingOf(source, moment, weight) {
  const verdict = moment.phase === "error" && VERDICTS[source.experiment.training.rule];
  const working = verdict ? verdict(source) : usualWorking(source, moment, weight);
  if (source.row && moment.phase === "update")
    return { ...working, sentence: unlearnedSentence(source, moment) };
  const pocket = moment.phase === "update" && source.trace.pocket;
  return pocket ? { ...working, sentence: pocketSentence(pocket) } : working;
}

/** @param {Source} source @param {import("../../store/moments.js").Moment} moment */
function unlearnedSentence(source, moment) {
  const { layer = 0, unit = 0 } =
    subjectOf({ trace: source.trace, moments: [moment], index: 0 }) ?? {};
  const who = moment.matrix ? layerPhrase(source, layer) : source.names.unitPhrase(layer, unit);
  return `How ${who} would change, if it learned from this row alone`;
}

/** @type {typeof workingOf} */
function usualWorking(source, moment, weight) {
  // What a rule without a gradient makes of the outputs is no matrix product.
  const verdict = moment.phase === "error" && !source.trace.input_gradients;
  if (moment.matrix && !verdict) return matrixWorking(source, moment);
  const subject = subjectOf({ trace: source.trace, moments: [moment], index: 0 });
  if (!subject) return (moment.phase === "input" ? inputWorking : errorWorking)(source);
  const { layer, unit } = subject;
  if (moment.phase === "update")
    return updateWorking(source, weight ?? notableWeight(source.trace, layer, unit));
  return (moment.phase === "forward" ? forwardWorking : backwardWorking)(source, layer, unit);
}
