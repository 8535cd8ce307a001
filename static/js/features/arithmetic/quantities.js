// The values of a trace, under the names and signs that the notation gives them.
import { hasBiases } from "../../base/biases.js";
import { isThreshold } from "../../base/catalog.js";
import { UNWRITTEN_ONE } from "./expressions.js";
import { quantity, setting, signed, tex } from "./tex.js";

/**
 * All that a piece of arithmetic is written from.
 * @typedef {object} Source
 * @property {Api.Experiment} experiment as it was before the pattern
 * @property {Api.Trace} trace
 * @property {import("../../store/state.js").ChosenRow} [row] one that the user chose
 * @property {import("../../base/names.js").Names} names
 */

/** @param {Source} source @param {number} layer @param {number} unit */
export function unitQuantities({ experiment, trace, names }, layer, unit) {
  const own = trace.layers[layer];
  const { activation, slope } = experiment.network.layers[layer];
  const threshold = isThreshold({ activation });
  const padded = !threshold;
  /** @param {string} letter */
  const symbol = (letter) => names.unitTex(letter, layer, unit);
  const target = trace.targets.length > 1 ? symbol("t") : names.letters.t;
  const output = quantity(symbol("o"), own.outputs[unit], { tone: "activation", padded });
  return {
    activation,
    threshold,
    slope: slope === 1 ? UNWRITTEN_ONE : setting(names.letters.slope, slope),
    layerNets: own.nets,
    netLetter: names.letters.u,
    net: quantity(symbol("u"), own.nets[unit], { padded }),
    output,
    /** f(u), which is the output until dropout multiplies it by `mask`. */
    activated: own.undropped
      ? quantity(`f(${symbol("u")})`, own.undropped[unit], { tone: "activation", padded })
      : output,
    mask: own.mask ? quantity(symbol("m"), own.mask[unit]) : null,
    derivative: quantity(`f'(${symbol("u")})`, own.derivatives?.[unit] ?? 0, {
      tone: "activation",
    }),
    delta: quantity(symbol(tex`\delta`), names.deltaSign * own.deltas[unit], {
      tone: "delta",
      padded,
    }),
    /** For an output unit only, like `difference`. */
    target: quantity(target, trace.targets[unit] ?? 0),
    difference: quantity(`${target} - ${symbol("o")}`, trace.differences[unit] ?? 0, {
      tone: "delta",
      padded,
    }),
  };
}

/**
 * What a weight is multiplied by: an input, an earlier output, or a bias's fixed input.
 * @param {Source} source
 * @param {Api.Weight} weight
 */
export function inputQuantity({ trace, names }, { layer, from }) {
  if (from == null) return quantity("x_0", names.biasSign);
  const value = trace.layers[layer].inputs[from];
  return quantity(names.unitTex(layer ? "o" : "x", layer - 1, from), value, { tone: "activation" });
}

/** A weight before the update. @param {Source} source @param {Api.Weight} weight */
export function weightQuantity({ trace, names }, weight) {
  const { weights, biases } = trace.layers[weight.layer];
  const value = weight.from == null ? biases[weight.to] : weights[weight.to][weight.from];
  return signed(names.weightTex(weight), names.signOf(weight) * value);
}

/**
 * A unit's weights, then its bias if the network has any.
 * @param {Source} source
 * @param {number} layer
 * @param {number} to
 * @returns {Api.Weight[]}
 */
export const weightsOf = ({ trace, experiment }, layer, to) => [
  ...trace.layers[layer].inputs.map((_, from) => ({ layer, to, from })),
  ...(hasBiases(experiment) ? [{ layer, to }] : []),
];
