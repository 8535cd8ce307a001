// What the diagram may show at this moment. No value appears before its own moment.
import { hasBiases } from "../../base/biases.js";
import { catalog, isThreshold, named } from "../../base/catalog.js";
import { covers, reached } from "../../store/moments.js";
import { lacksTargets, sameWeight, valueOf } from "../../store/state.js";
import { linksInto } from "./labels.js";
import { verdictOf } from "./rules.js";

/** @import {Link} from "./labels.js" */
/** @typedef {{layer: number, unit: number}} Unit */
/** @typedef {Pick<import("../../store/state.js").Walk, "trace" | "moments" | "index" | "row">} Progress */

/** Between two layers with more edges than this, only the strongest are drawn. */
export const MOST_EDGES = 100;
const STRONGEST = 32;
const MOST_EDGES_OF_A_UNIT = 12;

/** The places of the `most` largest sizes, in their own order. @param {number[]} values @param {number} most */
export function largest(values, most) {
  if (values.length <= most) return [...values.keys()];
  /** The largest so far, largest first. Most of a long list cannot beat the last. @type {number[]} */
  const best = [];
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (Number.isNaN(size)) continue; // A trace's excerpt left it out.
    let place = best.length;
    while (place > 0 && Math.abs(values[best[place - 1]]) < size) place--;
    if (place === most) continue;
    best.splice(place, 0, i);
    if (best.length > most) best.pop();
  }
  return best.sort((a, b) => a - b);
}

/** @type {WeakMap<number[][], number[]>} */
const strongest = new WeakMap();

/** Every moment of a walk has the same weights. @param {number[][]} rows */
function strongestOf(rows) {
  const places = strongest.get(rows) ?? largest(joined(rows), STRONGEST);
  strongest.set(rows, places);
  return places;
}

/** Many times quicker than `flat`. @param {number[][]} rows */
export const joined = (rows) => /** @type {number[]} */ ([]).concat(...rows);

/**
 * The unit that a moment's arithmetic is about. Of a whole layer, the one with most to show.
 * @param {Progress | null} walk
 * @returns {Unit | null}
 */
export function subjectOf(walk) {
  const { phase, layer, unit } = walk?.moments[walk.index] ?? {};
  if (!walk || layer === undefined || layer < 0) return null;
  const { outputs, deltas } = walk.trace.layers[layer];
  return { layer, unit: unit ?? largest(phase === "forward" ? outputs : deltas, 1)[0] };
}

/**
 * @param {object} given
 * @param {Api.Experiment} given.experiment as it was before the walk
 * @param {import("../../base/names.js").Names} given.names
 * @param {Progress | null} [given.walk]
 * @param {{unit: Unit, weight?: Api.Weight} | null} [given.focus]
 * @param {Api.Note[]} [given.notes]
 * @param {Api.Frame["views"]} [given.views] the next pattern's inputs and the units' curves
 */
export function sceneOf({ experiment, names, walk = null, focus = null, notes = [], views = {} }) {
  const { state, network, training } = experiment;
  const moment = walk?.moments[walk.index];
  const trace = walk?.trace;
  const sizes = [state.weights[0][0].length, ...network.layers.map(({ size }) => size)];
  const subject = focus?.unit ?? (moment?.matrix ? null : subjectOf(walk));

  /** A row that the user chose moves no weight. @param {number} layer @param {number} unit */
  const moved = (layer, unit) => !walk?.row && reached(walk, "update", layer, unit);

  /** @param {number} layer @param {number} unit */
  const weightsInto = (layer, unit) =>
    trace && moved(layer, unit)
      ? trace.layers[layer].new_weights[unit]
      : state.weights[layer][unit];

  /** @param {Api.Weight} weight */
  function weightAt({ layer, to, from }) {
    if (!trace || !moved(layer, to)) return valueOf(state, { layer, to, from });
    const { new_weights, new_biases } = trace.layers[layer];
    return from == null ? new_biases[to] : new_weights[to][from];
  }

  /** @param {Unit} unit @param {boolean} outward @returns {Link[]} */
  function linksOf({ layer, unit }, outward) {
    // During a pattern, the edges that matter are those with the largest terms in the unit's sum.
    const values = outward
      ? (trace?.layers[layer + 1]?.blames_sent ?? state.weights[layer + 1] ?? []).map(
          (row) => row[unit],
        )
      : ((trace?.layers[layer]?.products ?? state.weights[layer])?.[unit] ?? []);
    return largest(values, MOST_EDGES_OF_A_UNIT)
      .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]))
      .map((other) =>
        outward ? { layer: layer + 1, to: other, from: unit } : { layer, to: unit, from: other },
      );
  }

  const outward = !!subject && (subject.layer < 0 || (!focus && moment?.phase === "backward"));
  const subjectLinks = subject ? linksOf(subject, outward) : [];
  const picked = focus?.weight;
  if (picked?.from != null && !subjectLinks.some((link) => sameWeight(link, picked))) {
    subjectLinks.push({ ...picked, from: picked.from });
  }

  /** The edges that are drawn, by layer. */
  const links = state.weights.map((rows, layer) => {
    if (rows.length * sizes[layer] <= MOST_EDGES) return linksInto(sizes, layer);
    const own = subjectLinks.filter((link) => link.layer === layer);
    const strong = strongestOf(rows).map((i) => ({
      layer,
      to: Math.floor(i / sizes[layer]),
      from: i % sizes[layer],
    }));
    return [...strong.filter((link) => !own.some((other) => sameWeight(link, other))), ...own];
  });

  /** Whether this moment's values travel along an edge, or change it. @param {Link} link */
  const busy = ({ layer, to, from }) =>
    covers(moment, "forward", layer, to) ||
    covers(moment, "update", layer, to) ||
    covers(moment, "backward", layer - 1, from) ||
    (!!moment?.gradient && moment.layer === layer);

  /** @param {number} layer */
  const againstTheta = (layer) => names.biasMark === "θ" && isThreshold(network.layers[layer]);

  /** What dropout multiplies a unit's output by, on this pattern. @param {number} layer @param {number} unit */
  const maskAt = (layer, unit) => trace?.layers[layer]?.mask?.[unit];

  const fullOutputs = (trace?.layers ?? [])
    .slice(0, -1)
    .map(({ outputs }) => Math.max(1, ...outputs.map(Math.abs)));

  return {
    names,
    moment,
    trace,
    /** The clock's reading. A drawing that does not move stands at its end. */
    turns: 0,
    beats: Infinity,
    /** Whether numbers travel along the edges. */
    numbered: false,
    biased: hasBiases(experiment),
    rule: named(catalog.rules, training.rule),
    /** Whether an output's δ is its blame times f′. Cross-entropy cancels f′, and softmax has no one slope. */
    outputHasSlope:
      !!named(catalog.losses, training.loss).formulas &&
      network.layers.at(-1)?.activation !== "softmax",
    focus,
    subject,
    /** The subject's edges, strongest first, and whether they leave it or enter it. */
    subjectLinks,
    outward,
    links,
    busy,
    weightAt,
    weightsInto,
    /** The row on the inputs, if any. */
    inputs: (trace ?? views.next_pattern)?.inputs,
    /** Whether an edge belongs to what the arithmetic is about. @param {Link} link */
    lit: (link) =>
      picked
        ? sameWeight(link, picked)
        : !subject
          ? !!moment?.matrix && (moment.phase === "update" || moment.layer === -1) && busy(link)
          : outward
            ? link.layer === subject.layer + 1 && link.from === subject.unit
            : link.layer === subject.layer && link.to === subject.unit,
    /** @param {Api.Weight} weight */
    held: (weight) =>
      network.cut.some((each) => sameWeight(each, weight))
        ? "cut"
        : network.frozen.some((each) => sameWeight(each, weight)) ||
            (weight.from == null && !training.train_biases) ||
            (training.only.length > 0 && !training.only.some((each) => sameWeight(each, weight)))
          ? "frozen"
          : "",
    /** @param {number} layer @param {number} unit */
    outputAt: (layer, unit) =>
      layer < 0
        ? (trace ?? views.next_pattern)?.inputs[unit]
        : reached(walk, "forward", layer, unit)
          ? trace?.layers[layer].outputs[unit]
          : undefined,
    /** The output with full colour: 1, or a hidden layer's largest, as ReLUs go past 1. @param {number} layer */
    fullOutputOf: (layer) => fullOutputs[layer] ?? 1,
    /** A unit's sum. One that is compared with θ leaves θ out. @param {number} layer @param {number} unit */
    sumAt: (layer, unit) =>
      reached(walk, "forward", layer, unit)
        ? trace?.layers[layer][againstTheta(layer) ? "sums" : "nets"][unit]
        : undefined,
    againstTheta,
    /** What a threshold unit's sum must reach, as on this pattern. @param {number} layer @param {number} unit */
    thresholdAt: (layer, unit) => (againstTheta(layer) ? -state.biases[layer][unit] : 0),
    firesAtThreshold: network.fires_at_threshold,
    /** @param {number} layer */
    activationAt: (layer) => network.layers[layer].activation,
    /** @param {number} layer */
    curveAt: (layer) => views.unit_curves?.[layer],
    /** f′(u). @param {number} layer @param {number} unit */
    slopeAt: (layer, unit) =>
      reached(walk, "backward", layer, unit) ? trace?.layers[layer].derivatives?.[unit] : undefined,
    /** Whether the pass on show has used an edge. @param {Link} link */
    passed: ({ layer, to, from }) =>
      reached(walk, "backward")
        ? moment?.gradient
          ? moment.layer === layer
          : layer > 0 && reached(walk, "backward", layer - 1, from)
        : reached(walk, "forward", layer, to),
    largestDelta: Math.max(
      0,
      ...(trace?.layers ?? []).flatMap(({ deltas }) => deltas.map(Math.abs)),
    ),
    goneBack: reached(walk, "backward"),
    /** In the notation's sign. @param {number} layer @param {number} unit */
    deltaAt: (layer, unit) =>
      trace && layer >= 0 && reached(walk, "backward", layer, unit)
        ? names.deltaSign * trace.layers[layer].deltas[unit]
        : undefined,
    /** @param {number} unit */
    targetAt: (unit) => (lacksTargets(walk) ? undefined : trace?.targets[unit]),
    /** t − o, or whatever else the rule goes by. @param {number} unit */
    verdictAt: (unit) =>
      trace && reached(walk, "error") ? verdictOf(training.rule, trace, unit, names) : {},
    maskAt,
    /** Whether dropout has taken an edge out of this pattern. @param {Link} link */
    dropped: ({ layer, to, from }) => maskAt(layer, to) === 0 || maskAt(layer - 1, from) === 0,
    /** Whether a layer's outputs are whole numbers. @param {number} layer */
    exact: (layer) => layer < 0 || isThreshold(network.layers[layer]),
    /** The code of a note about this unit. @param {number} layer @param {number} unit */
    noteOn: (layer, unit) =>
      notes.find(({ units }) => units?.some(([l, u]) => l === layer && u === unit))?.code,
    /** A weight's value before this moment, if this moment changes it. @param {Api.Weight} weight */
    before: (weight) =>
      trace?.updated && covers(moment, "update", weight.layer, weight.to)
        ? valueOf(state, weight)
        : undefined,
  };
}

/** @typedef {ReturnType<typeof sceneOf>} Scene */
