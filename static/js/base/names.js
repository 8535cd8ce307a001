// What units, weights and errors are called under the notation settings. Layer −1 is the inputs.
import { subscript, superscript } from "./numbers.js";

/** Each quantity's letter, by its classic one. `hidden` is a hidden unit's o, and `slope` an activation's. */
export const LETTERS = {
  classic: { u: "u", o: "o", t: "t", E: "E", hidden: "o", slope: "a" },
  modern: { u: "z", o: "ŷ", t: "y", E: "L", hidden: "a", slope: "k" },
};

/**
 * Our own words or TeX, written with u, o, t and E, in the chosen symbols. Never give it a user's text.
 * @param {string} text
 * @param {Api.Notation} style
 */
export const inSymbols = (text, { symbols }) =>
  text.replace(
    /(?<![A-Za-z’\\])[uotE](?![A-Za-z])/g,
    (letter) => LETTERS[symbols][/** @type {"u" | "o" | "t" | "E"} */ (letter)],
  );

/** ŷ as TeX writes it. @param {string} source */
export const hatted = (source) => source.replaceAll("ŷ", "\\hat{y}");

/**
 * Names for one network under one notation.
 * @param {number[]} sizes the number of inputs, then of each layer's units
 * @param {Api.Notation} style
 */
export function namesFor(sizes, style) {
  const byLayer = style.numbering === "by_layer";
  /** @param {number} layer @param {number} unit */
  const number = (layer, unit) =>
    unit + 1 + (byLayer ? 0 : sizes.slice(0, layer + 1).reduce((sum, size) => sum + size, 0));
  /** @param {number} layer */
  const texLayer = (layer) => (byLayer && layer >= 0 ? `^{(${layer + 1})}` : "");
  /** @param {number} layer */
  const textLayer = (layer) => (byLayer && layer >= 0 ? `⁽${superscript(layer + 1)}⁾` : "");
  const letters = LETTERS[style.symbols];
  const last = sizes.length - 2;
  const biasIsWeight = style.bias === "weight" || style.bias === "weight_on_one";
  const biasSign = style.bias === "threshold" || style.bias === "weight" ? -1 : 1;
  /** @param {string} letter a classic one @param {number} layer */
  const letterIn = (letter, layer) =>
    letter === "o" && layer < last ? letters.hidden : inSymbols(letter, style);
  /** ŷ and y need no layer, and no number if there is only one. @param {string} letter @param {number} layer */
  const isAnswer = (letter, layer) => /^[ŷy]$/.test(letterIn(letter, layer));
  /** @param {string} letter @param {number} layer @param {number} unit @param {boolean} inTex */
  function unitName(letter, layer, unit, inTex) {
    const [own, answer] = [letterIn(letter, layer), isAnswer(letter, layer)];
    if (answer && sizes[layer + 1] === 1) return own;
    const index = inTex ? `_{${number(layer, unit)}}` : subscript(number(layer, unit));
    return own + index + (answer ? "" : (inTex ? texLayer : textLayer)(layer));
  }
  /** @param {Api.Weight} weight @returns {[string, string]} its letter and its indices */
  const parts = ({ layer, to, from }) => {
    if (from == null && !biasIsWeight) {
      return [style.bias === "bias" ? "b" : "θ", String(number(layer, to))];
    }
    const ends = [from == null ? 0 : number(layer - 1, from), number(layer, to)];
    return ["w", (style.weight_order === "from_to" ? ends : ends.reverse()).join(",")];
  };
  /** "5", or "2⁽¹⁾". @param {number} layer @param {number} unit */
  const unitLabel = (layer, unit) => `${number(layer, unit)}${textLayer(layer)}`;
  /** "unit 5", "input 2". @param {number} layer @param {number} unit */
  const unitPhrase = (layer, unit) => `${layer < 0 ? "input" : "unit"} ${unitLabel(layer, unit)}`;
  const biasWord = biasIsWeight ? "weight from x₀" : style.bias;

  return {
    letters,
    /** A layer's letter for u, o or t. */
    letterIn,
    /** "t − o" becomes "y − ŷ". @param {string} text */
    lettered: (text) => inSymbols(text, style),
    /** The same for TeX. @param {string} source */
    letteredTex: (source) => hatted(inSymbols(source, style)),
    /** Whether an update is written with the gradient, where it can be, and not with Δw. */
    byGradient: style.symbols === "modern",
    /** Whether W is laid out as [from][to]. */
    rowsAreFrom: style.matrix_order === "from_to",
    unitLabel,
    unitPhrase,
    biasWord,
    /** Whether a bias is written as the weight w₀, on the fixed input x₀ = `biasSign`. */
    biasIsWeight,
    /** What stands before a bias on the diagram. */
    biasMark: biasIsWeight ? "w₀" : style.bias === "bias" ? "bias" : "θ",
    /** Multiply the engine's bias by this to show it, and a typed one to store it. */
    biasSign,
    /** Multiply the engine's δ by this to show it. */
    deltaSign: style.delta_sign === "minus" ? 1 : -1,
    /** `biasSign` for a bias, 1 for any other weight. @param {Api.Weight} weight */
    signOf: ({ from }) => (from == null ? biasSign : 1),
    /** "δ₅". @param {string} letter a classic one @param {number} layer @param {number} unit */
    unitText: (letter, layer, unit) => unitName(letter, layer, unit, false),
    /** @param {string} letter in TeX @param {number} layer @param {number} unit */
    unitTex: (letter, layer, unit) => hatted(unitName(letter, layer, unit, true)),
    /** "w₃,₅". @param {Api.Weight} weight */
    weightText: (weight) =>
      `${parts(weight)[0]}${subscript(parts(weight)[1])}${textLayer(weight.layer)}`,
    /** @param {Api.Weight} weight */
    weightTex: (weight) =>
      `${parts(weight)[0].replace("θ", "\\theta")}_{${parts(weight)[1]}}${texLayer(weight.layer)}`,
    /** "weight from 3 to 5", "bias of unit 5". @param {Api.Weight} weight */
    weightPhrase: ({ layer, to, from }) =>
      from == null
        ? `${biasWord} ${biasIsWeight ? "to" : "of"} ${unitPhrase(layer, to)}`
        : `weight from ${unitLabel(layer - 1, from)} to ${unitLabel(layer, to)}`,
  };
}

/** @typedef {ReturnType<typeof namesFor>} Names */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A, B, C for the places 0, 1, 2 of a list. @param {number} place */
export const letterOf = (place) => String.fromCharCode(65 + place);
