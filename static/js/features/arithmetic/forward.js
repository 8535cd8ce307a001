// The arithmetic of the way forward: the pattern, each unit's output, and the error.
import { hasBiases } from "../../base/biases.js";
import { activationOf, catalog, named } from "../../base/catalog.js";
import { capital } from "../../base/names.js";
import { fixed, short } from "../../store/decimals.js";
import { whole } from "../../base/numbers.js";
import { notation } from "../../store/display.js";
import { lacksTargets } from "../../store/state.js";
import { largest } from "../diagram/scene.js";
import { outputFormula } from "./activations.js";
import { maskedOutput } from "./dropout.js";
import { equation, oneRow, outcome, rowsOf, steps } from "./equations.js";
import {
  constant,
  during,
  filled,
  minus,
  numbers,
  pencil,
  plus,
  symbols,
  times,
  worked,
} from "./expressions.js";
import { inputQuantity, unitQuantities, weightQuantity } from "./quantities.js";
import { sumOfProducts } from "./sums.js";
import { after, listed, plain, quantity, stressed, tex } from "./tex.js";

/** @import {Expression} from "./expressions.js" */
/** @import {Source} from "./quantities.js" */
/** @import {Working} from "./tex.js" */

/** @param {Source} source @returns {Working} */
export function inputWorking(source) {
  const { trace, experiment } = source;
  const last = trace.layers.length - 1;
  const inputs = trace.inputs.map((_, from) => inputQuantity(source, { layer: 0, to: 0, from }));
  const targets = trace.targets.map((_, unit) => unitQuantities(source, last, unit).target);
  /**
   * Dots stand for leading zeros, if only those would be seen.
   * @param {import("./tex.js").Quantity[]} all
   * @param {number} most
   */
  function line(all, most) {
    const first = all.findIndex(({ value }) => value !== 0);
    const items = all.map(({ symbol, number }) => `${symbol} = ${number}`);
    return first < most
      ? listed(items, most)
      : listed([tex`\dots`, ...items.slice(first)], most + 1);
  }
  const { standardize_inputs, standardize_targets } = experiment.data;
  const scaled = standardize_inputs || standardize_targets ? ", standardised," : "";
  const which = source.row
    ? "The chosen row"
    : trace.pattern === trace.place
      ? `Pattern ${whole(trace.place + 1)}`
      : `Row ${whole(trace.pattern + 1)} of the data`;
  return {
    sentence: `${which}${scaled} arrives at the inputs`,
    forms: [Infinity, 8, 4, 2].map((most) => ({
      rows: [
        [tex`\text{inputs:}`, line(inputs, most)],
        [tex`\text{target${targets.length > 1 ? "s" : ""}:}`, line(targets, most)],
      ].slice(0, lacksTargets(source) ? 1 : 2),
    })),
    spoken: `Inputs ${trace.inputs
      .slice(0, 8)
      .map((value) => short(value))
      .join(", ")}`,
  };
}

/** @param {Source} source @param {number} layer @param {number} unit @returns {Working} */
export function forwardWorking(source, layer, unit) {
  const { trace, names, experiment } = source;
  const own = trace.layers[layer];
  const values = unitQuantities(source, layer, unit);
  const { net, threshold } = values;
  const output = after("unit", stressed(values.output));
  const bias = weightQuantity(source, { layer, to: unit });
  const style = hasBiases(experiment) ? notation.value.bias : "none";
  // A threshold unit's own θ is compared with the plain sum, as in Rosenblatt's definition.
  const againstTheta = threshold && style === "threshold";
  const compared = againstTheta ? quantity(net.symbol, own.sums[unit]) : net;
  const onFixedInput = times(bias, inputQuantity(source, { layer, to: unit }));
  const biasTerm = {
    bias,
    threshold: minus(bias),
    weight: onFixedInput,
    weight_on_one: onFixedInput,
    none: null,
  }[style];
  const sums = sumOfProducts({
    left: net.symbol,
    pairs: own.inputs.map((_, from) => [
      weightQuantity(source, { layer, to: unit, from }),
      inputQuantity(source, { layer, to: unit, from }),
    ]),
    products: own.products[unit],
    general: tex`\textstyle\sum w\,${layer ? names.letters.hidden : "x"}`,
    extra: biasTerm && !againstTheta ? [worked(biasTerm, plain(own.biases[unit]))] : [],
    result: after("edges", stressed(compared)),
  });

  let { verb } = activationOf(values);
  let last;
  if (threshold) {
    const fires = output.value === 1;
    const relation = (experiment.network.fires_at_threshold ? ["<", tex`\ge`] : [tex`\le`, ">"])[
      +fires
    ];
    const limit = againstTheta ? `${bias.symbol} = ${bias.number}` : "0";
    verb = fires ? "fires" : "does not fire";
    last = [
      after("edges", compared).number,
      tex`${relation} ${limit},\ \text{ so }\ ${output.symbol} = ${output.number}`,
    ];
  } else {
    last = oneRow(
      values.activated.symbol,
      during("unit", outputFormula({ ...values, net: after("edges", net) })),
      values.mask ? after("unit", values.activated) : output,
    );
  }
  const masked = maskedOutput(source, layer, unit);
  return {
    sentence:
      masked?.sentence ??
      `${capital(names.unitPhrase(layer, unit))} adds up its weighted inputs and ${verb}`,
    forms: sums.map((rows) => ({ rows: [...rows, last, ...(masked ? [masked.row] : [])] })),
    spoken: `Net input ${short(compared.value)}, output ${short(output.value)}`,
  };
}

/** Leaves out a sum's terms such as 0 · ln o, whose logarithm may not even exist. @param {Expression} sum */
const withoutZeros = (sum) =>
  sum.op === "plus"
    ? plus(...sum.of.filter((term) => term.op !== "times" || pencil(term.of[0])))
    : sum;

/** @param {Source} source */
function errorTree({ experiment: { network, training } }) {
  const { formulas, formula_by_activation } = named(catalog.losses, training.loss);
  return (
    formulas?.[0] ?? formula_by_activation?.[network.layers[network.layers.length - 1].activation]
  );
}

/** "= ½Σ(t − o)²". @param {Source} source */
export function errorFormula(source) {
  const letter = (/** @type {string} */ classic) => quantity(source.names.letteredTex(classic), 0);
  const letters = { d: letter("(t - o)"), t: letter("t"), o: letter("o") };
  const many = source.trace.targets.length > 1;
  return `= ${symbols(filled(errorTree(source), letters, many ? undefined : (term) => term))}`;
}

/** @param {Source} source @returns {Working} */
export function errorWorking(source) {
  const { trace, experiment, names } = source;
  const last = trace.layers.length - 1;
  const units = trace.targets.map((_, unit) => unitQuantities(source, last, unit));
  const many = units.length > 1;
  const differences = units.map(({ difference, target, output }) => [
    difference.symbol,
    `= ${equation(plus(target, minus(output)), after("unit", stressed(difference)))}`,
  ]);
  /** The largest differences, as many as there is room for, over some closing lines. @param {string[][]} closing */
  const formsWith = (closing) =>
    [Infinity, 3, 2, 1].map((most) => ({
      rows: [...largest(trace.differences, most).map((unit) => differences[unit]), ...closing],
    }));

  if (units[0].threshold) {
    const miss = trace.differences.find((difference) => difference !== 0);
    const verdict =
      miss === undefined
        ? "matches its target"
        : many
          ? "misses its target"
          : `is too ${miss > 0 ? "low" : "high"}`;
    return {
      sentence: `The output ${verdict}`,
      forms: formsWith([]),
      spoken: `${names.lettered("t − o")} = ${trace.differences.map((value) => short(value)).join(", ")}`,
    };
  }

  const loss = named(catalog.losses, experiment.training.loss);
  const [tree, formula] = [errorTree(source), errorFormula(source)];
  const terms = units.flatMap(({ difference, target: t, output: o, activation }, unit) => {
    if (activation === "softmax" && !loss.formulas && !t.value) return [];
    const term = filled(tree, { d: after("unit", difference), t, o }, withoutZeros);
    return worked(term, after("unit", plain(trace.error_terms[unit])));
  });
  const total = terms.length ? plus(...terms) : constant(0);
  const error = after(
    "unit",
    stressed(quantity(names.letteredTex("E_p"), trace.error, { padded: true })),
  );
  const rms =
    notation.value.error === "rms"
      ? tex`,\quad \text{RMS} = ${after("unit", quantity("", trace.rms, { padded: true })).number}`
      : "";
  /** @param {string} working */
  const closedBy = (working) => formsWith(rowsOf(error.symbol, formula, working + rms));
  const abridged = numbers(terms.length > 1 ? { op: "plus", of: terms, most: 3 } : total);
  return {
    sentence: many
      ? "The outputs are compared with their targets"
      : "The output is compared with its target",
    forms: [
      closedBy(steps(total, error).join(" "))[0],
      closedBy(`= ${equation(total, error)}`)[0],
      ...closedBy(`= ${abridged} ${outcome(total, error)}`).slice(2),
    ],
    spoken: `Error ${fixed(trace.error)}`,
  };
}
