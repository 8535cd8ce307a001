// The way forward and the way back as matrices, a layer at a time.
import { activationOf, catalog, isThreshold, named } from "../../../base/catalog.js";
import { lacksTargets } from "../../../store/state.js";
import { capital } from "../../../base/names.js";
import { typed } from "../../../base/numbers.js";
import { constant, filled, minus, pencil, plus } from "../expressions.js";
import { errorFormula, errorWorking, inputWorking } from "../forward.js";
import { after, plain, quantity, setting, stressed, tex } from "../tex.js";
import {
  add,
  around,
  bracketed,
  equals,
  hadamard,
  isBlock,
  multiply,
  negated,
  scaled,
  subtract,
} from "./algebra.js";
import { blocksOf, operand, result, vector } from "./blocks.js";

/** @import {Source} from "../quantities.js" */
/** @import {Block, Item, Term} from "./algebra.js" */
/** @typedef {{sentence: string, lines: Item[][]}} Lines */

/** "layer 2", or "the layer" if there is no other. @param {Source} source @param {number} layer */
export const layerPhrase = ({ trace }, layer) =>
  trace.layers.length > 1 ? `layer ${layer + 1}` : "the layer";

/** @param {Source} source */
const targetsOf = ({ trace, names }) =>
  vector(names.letters.t, trace.layers.length - 1, trace.targets);

/**
 * Of ten classes, the one whose target is 1 explains the error, so its row is always written.
 * @param {Source} source
 * @param {Item[]} items whose blocks have a row for each output
 */
function withTargetRow({ trace: { targets } }, items) {
  const keyRow = targets.indexOf(Math.max(...targets));
  return items.map((item) => (isBlock(item) ? { ...item, keyRow } : item));
}

/** The engine's δ is −∂E/∂u. @param {Source} source @param {Term} term made with δ in the notation's sign */
const asGradient = ({ names }, term) => (names.deltaSign > 0 ? negated(term) : term);

/** @param {Source} source @returns {Lines} */
export function inputLines(source) {
  const targets = lacksTargets(source)
    ? []
    : withTargetRow(source, [tex`\qquad`, targetsOf(source)]);
  return {
    sentence: inputWorking(source).sentence,
    lines: [[blocksOf(source, 0).inputs(), ...targets]],
  };
}

/** @param {Source} source @param {number} layer @returns {Lines} */
export function forwardLines(source, layer) {
  const { names, experiment } = source;
  const { own, biased, folded, weights, inputs, biases, nets, outputs, mask } = blocksOf(
    source,
    layer,
  );
  const settings = experiment.network.layers[layer];
  const { label, has_slope } = activationOf(settings);
  const who = capital(layerPhrase(source, layer));
  const sums = multiply(operand(weights(true)), operand(inputs(), 2));
  const relation = experiment.network.fires_at_threshold ? "≥" : ">";

  if (biased && names.biasMark === "θ" && isThreshold(settings)) {
    const compared = result(vector(nets.symbol, layer, own.sums), "edges");
    const arrow = `${names.letters.u} ${relation} θ?`;
    return {
      sentence: `${who} weighs its inputs and compares each sum with θ`,
      lines: [[...equals(sums, compared), tex`\quad`, operand(biases), { arrow }, result(outputs)]],
    };
  }
  const apart = biased && !folded;
  const net = apart ? (names.biasSign > 0 ? add : subtract)(sums, operand(biases, 2)) : sums;
  const slope = has_slope && settings.slope !== 1 ? `, slope ${typed(settings.slope)}` : "";
  const arrow = isThreshold(settings) ? `${names.letters.u} ${relation} 0?` : "f";
  const undropped = vector(`f(${nets.symbol})`, layer, own.undropped ?? [], "activation");
  const last = mask
    ? equals(hadamard(result(undropped), operand(mask)), result(outputs))
    : [result(outputs)];
  return {
    sentence: `${who} weighs its inputs and applies f (${label}${slope})${mask ? " and dropout" : ""}`,
    lines: [[...equals(net, result(nets, "edges")), { arrow }, ...last]],
  };
}

/** @param {Source} source @returns {Lines} */
export function errorLines(source) {
  const { trace, names } = source;
  const last = trace.layers.length - 1;
  const differences = vector(names.letteredTex("t - o"), last, trace.differences, "delta");
  const missed = subtract(operand(targetsOf(source)), operand(blocksOf(source, last).outputs));
  const error = quantity(names.letteredTex("E_p"), trace.error, { padded: true });
  const loss = tex`\qquad ${error.symbol} ${errorFormula(source)} = ${after("unit", stressed(error)).number}`;
  return {
    sentence: errorWorking(source).sentence,
    lines: [withTargetRow(source, [...equals(missed, result(differences)), loss])],
  };
}

/** @param {Source} source @param {number} layer the last @returns {Term} */
function outputDeltas(source, layer) {
  const { trace, names, experiment } = source;
  const { own, outputs, slopes } = blocksOf(source, layer);
  const { activation, slope } = experiment.network.layers[layer];
  const { formulas } = named(catalog.losses, experiment.training.loss);
  const [t, o] = [operand(targetsOf(source)), operand(outputs)];
  /** @param {Block | Term} output */
  const missed = (output) => (names.deltaSign > 0 ? subtract(t, output) : subtract(output, t));

  // With cross-entropy f′ cancels.
  if (!formulas && activation === "softmax") {
    const total = pencil(
      plus(...trace.targets.map((each) => quantity("", each, { decimals: 12 }))),
    );
    return missed(scaled(plain(Math.abs(total - 1) < 1e-9 ? 1 : total), o));
  }
  if (!formulas) return slope === 1 ? missed(o) : scaled(setting("", slope), bracketed(missed(o)));

  const twice = constant(pencil(filled(formulas[1], { d: constant(1) })));
  const blames = scaled(twice, bracketed(missed(o)));
  if (activation !== "softmax") return hadamard(blames, operand(slopes));
  const mean = plain(names.deltaSign * (own.mean_blame ?? 0));
  const centred = around("", blames, `- ${mean.factor}`, (blame) => plus(blame, minus(mean)));
  return hadamard(o, bracketed(centred));
}

/** Wᵀδ. @param {Source} source @param {number} layer whose δ goes back */
function sentBack(source, layer) {
  const { weights, deltas } = blocksOf(source, layer);
  return multiply(operand(weights(false)), operand(deltas));
}

/** @param {Source} source @param {number} layer @returns {Lines} */
export function deltaLines(source, layer) {
  const { slopes, deltas, mask } = blocksOf(source, layer);
  const who = capital(layerPhrase(source, layer));
  if (layer === source.trace.layers.length - 1) {
    return {
      sentence: `${who} turns its errors into deltas`,
      lines: [withTargetRow(source, equals(outputDeltas(source, layer), result(deltas)))],
    };
  }
  const product = hadamard(bracketed(sentBack(source, layer + 1)), operand(slopes));
  return {
    sentence: `${who} takes the later deltas back through the weights`,
    lines: [equals(mask ? hadamard(product, operand(mask)) : product, result(deltas))],
  };
}

/** @param {Source} source @param {number} layer @returns {Lines} */
export function gradientLines(source, layer) {
  const { own, biased, folded, W, bias, gradientBy, table, deltas, outer } = blocksOf(
    source,
    layer,
  );
  const { deltaSign, biasSign } = source.names;
  /** @param {number} to @param {number} [from] */
  const valueOf = (to, from = own.inputs.length) => own.update.gradients[to][from];
  const gradients = { ...table(gradientBy(W), valueOf, folded), tone: "delta" };
  const ofBiases = `${gradientBy(bias)} = ${deltaSign * biasSign > 0 ? "-" : ""}${deltas.symbol}`;
  return {
    sentence: `Each gradient is ${deltaSign > 0 ? "minus " : ""}a delta times an input: an outer product`,
    lines: [
      [
        ...equals(asGradient(source, outer(deltas, folded)), result(gradients, "edges")),
        ...(biased && !folded ? [tex`\quad ${ofBiases}`] : []),
      ],
    ],
  };
}

/** @param {Source} source @returns {Lines} */
export function inputGradientLines(source) {
  const { gradientBy, start } = blocksOf(source, 0);
  const values = source.trace.input_gradients ?? [];
  const gradients = { ...vector(gradientBy("x"), -1, values, "delta"), firstRow: start };
  return {
    sentence: "One more step back gives the inputs’ gradient",
    lines: [equals(asGradient(source, sentBack(source, 0)), result(gradients, "edges"))],
  };
}
