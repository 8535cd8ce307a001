// The script of a moment: which number goes where, and when. Every number is the trace's own.
import { fixed, short } from "../../store/decimals.js";
import { signTone } from "../../ui/controls/colours.js";
import { chipOf, finderOf, measure } from "./chips.js";
import { outputText, written } from "./Inside.js";
import { along, biasBox, deltaBox, edgeOf, slotsOf, targetBox } from "./layout.js";
import { pullTag } from "./rules.js";
import { SUM, turnOf } from "./timing.js";

/** @import {Chip, Point} from "./chips.js" */
/** @import {Label, Link} from "./labels.js" */
/** @import {Layout, Segment} from "./layout.js" */
/** @import {Scene} from "./scene.js" */

/**
 * A chip that is on show from one beat until another. It goes along its path in the part of that time
 * that `moving` gives.
 * @typedef {{chip: Chip, from: number, until: number, path: Point[], moving?: [number, number]}} Leg
 *
 * @typedef {object} Stage
 * @property {Layout} layout
 * @property {Scene} scene
 * @property {Label[]} labels
 * @property {Api.Trace} trace
 * @property {number} layer
 * @property {number} unit
 * @property {boolean} together several numbers share a beat, and so stop short of where they would hide each other
 * @property {ReturnType<typeof finderOf>} freePlace
 */

/** How far a factor stands from the number that it multiplies, in rem. */
const STEP = 1.75;
/** The share of its beat after which an input and a δ have become a change. */
const MEETING = 0.55;

/** @param {Point} point @param {number} dy */
const lowered = ({ x, y }, dy) => ({ x, y: y + dy });
/** @param {string} number */
const factor = (number) => (number.startsWith("−") ? `(${number})` : number);
/** @param {Chip} chip @returns {Chip} */
const stillOf = (chip) => ({ ...chip, kind: "still" });
/**
 * A number stays behind, if it has found a place.
 * @param {Chip} chip
 * @param {number} from
 * @param {Point} [place]
 * @returns {Leg[]}
 */
const resting = (chip, from, place) =>
  place ? [{ chip: stillOf(chip), from, until: Infinity, path: [place] }] : [];

/** An edge, and its weight's place on it. @param {Stage} stage @param {Link} link */
function roadOf({ layout, labels }, { layer, to, from }) {
  const edge = edgeOf(layout, layer, to, from);
  const label = labels.find(
    ({ link }) => link.layer === layer && link.to === to && link.from === from,
  );
  return {
    edge,
    left: along(edge, 0),
    right: along(edge, 1),
    middle: label?.box ?? along(edge, 0.5),
  };
}

/**
 * A number goes to a factor, waits, becomes the product, waits, and goes on.
 * @param {number} beat
 * @param {[Chip, Chip]} chips before and after
 * @param {[Point[], Point[]]} paths to the factor, and on from it
 * @returns {Leg[]}
 */
const through = (beat, [before, after], [there, on]) => [
  { chip: before, from: beat, until: beat + 0.5, path: there, moving: [0, 0.65] },
  { chip: after, from: beat + 0.5, until: beat + 1, path: on, moving: [0.35, 1] },
];

/**
 * A number crosses an edge and is multiplied by its weight. The product stays behind as a still.
 * @param {Stage} stage
 * @param {Link} link
 * @param {{tone: string, texts: [string, string], start: Point, end: Point}} cargo
 * @returns {Leg[]}
 */
function crossing(stage, link, { tone, texts, start, end }) {
  const { layout, scene, freePlace, together } = stage;
  const { edge, left, right, middle } = roadOf(stage, link);
  const back = scene.goneBack;
  const beat = turnOf(scene, link);
  const weight = scene.weightAt(link);
  const gate = chipOf("gate", signTone(weight), factor(short(weight)), "×");
  const [value, product] = texts.map((text) => chipOf("token", tone, text));
  const rest = freePlace(stillOf(product), along(edge, back ? 0.15 : 0.75), edge);
  // The weight steps aside, away from where the product goes on.
  const side = (back ? left : right).y > middle.y && middle.y > 2.5 * layout.rem ? -1 : 1;
  return [
    {
      chip: gate,
      from: beat,
      until: beat + 1,
      path: [middle, lowered(middle, side * STEP * layout.rem)],
      moving: [0, 0.12],
    },
    ...through(
      beat,
      [value, product],
      [
        [start, back ? right : left, middle],
        together && rest ? [middle, rest] : [middle, back ? left : right, end],
      ],
    ),
    ...resting(product, beat + 1, rest),
  ];
}

/** @param {Stage} stage @param {Link[]} links @returns {Leg[]} */
function forward(stage, links) {
  const { layout, scene, trace, layer, unit } = stage;
  const [before, column] = layout.columns.slice(layer);
  const { sum, output } = slotsOf(column, unit);
  const { products, biases } = trace.layers[layer];
  const beat = scene.turns;
  const bias = biasBox(layout, column.boxes[unit], column.open);
  const halfway = { x: (sum.x + output.x) / 2, y: sum.y };
  const net = chipOf("token", "ink", written(scene, layer, scene.sumAt(layer, unit)));
  const result = chipOf("token", "activation", outputText(scene, layer, unit));
  return [
    ...links.flatMap((link) =>
      crossing(stage, link, {
        tone: "activation",
        texts: [outputText(scene, layer - 1, link.from), short(products[unit][link.from])],
        start: slotsOf(before, link.from).output,
        end: sum,
      }),
    ),
    ...(scene.biased && !scene.againstTheta(layer)
      ? [
          {
            chip: chipOf("token", "ink", short(biases[unit])),
            from: beat,
            until: beat + SUM,
            path: [bias, sum],
          },
        ]
      : []),
    { chip: net, from: beat + SUM, until: beat + 0.7, path: [sum, halfway], moving: [0.5, 1] },
    { chip: result, from: beat + 0.7, until: beat + 1, path: [halfway, output], moving: [0, 0.6] },
  ];
}

/** @param {Stage} stage @param {Link[]} links @returns {Leg[]} */
function backward(stage, links) {
  const { layout, scene, trace, layer, unit, freePlace } = stage;
  const [column, after] = layout.columns.slice(layer + 1);
  const { rem } = layout;
  const { blames, deltas, derivatives } = trace.layers[layer];
  const sign = scene.names.deltaSign;
  const beat = scene.turns;
  const box = column.boxes[unit];
  const home = deltaBox(layout, box, column.open);
  const delta = chipOf("token", "delta", fixed(sign * deltas[unit]));
  const start = after ? { x: box.x + box.w / 2, y: box.y } : targetBox(layout, unit);
  if (!after && !scene.outputHasSlope)
    return [{ chip: { ...delta, tag: "δ" }, from: beat, until: beat + 1, path: [start, home] }];

  const mask = scene.maskAt(layer, unit);
  const factors =
    factor(short(derivatives?.[unit] ?? 0)) + (mask === undefined ? "" : ` × ${short(mask)}`);
  const slope = chipOf("gate", "activation", factors, "× f′");
  const [size, below] = [measure(slope, rem), lowered(home, STEP * rem)];
  const fitsBelow = !column.open && below.y + size.h / 2 <= layout.height;
  const across = (home.w + size.w) / 2 + (column.open ? 0 : 0.4 * rem);
  const beside = fitsBelow ? below : { x: home.x + across, y: home.y };
  const gate = freePlace(stillOf(slope), beside);
  const stop = column.open ? slotsOf(column, unit).output : home;
  const blame = chipOf("token", "delta", fixed(sign * blames[unit]));
  const crossings = links.flatMap((link) => {
    const sent = trace.layers[link.layer].blames_sent?.[link.to][unit] ?? 0;
    return crossing(stage, link, {
      tone: "delta",
      texts: [fixed(scene.deltaAt(link.layer, link.to) ?? 0), fixed(sign * sent)],
      start: deltaBox(layout, after.boxes[link.to], after.open),
      end: start,
    });
  });
  return [
    { chip: chipOf("still", "delta", "?", "δ"), from: 0, until: beat + 0.75, path: [home] },
    ...resting(slope, 0, gate),
    ...crossings,
    { chip: slope, from: beat, until: beat + 1, path: [gate ?? beside] },
    ...through(
      beat,
      [blame, delta],
      [
        [start, stop],
        [stop, home],
      ],
    ),
  ];
}

/**
 * Inside a batch no weight changes, and all that comes of a pattern is a gradient. Modern symbols always show that.
 * @param {Stage} stage
 * @param {Api.Weight} weight
 */
function changeOf({ scene: { names, rule }, trace }, weight) {
  const asChange = trace.updated && (!rule.follows_gradient || !names.byGradient);
  const { layer, to, from } = weight;
  const { weight_changes, bias_changes, update, inputs } = trace.layers[layer];
  const change = from == null ? bias_changes[to] : weight_changes[to][from];
  const value = asChange ? change : update.gradients[to][from ?? inputs.length];
  // A bias has no edge to say whose number this is.
  const name = from == null ? names.weightText(weight) : "w";
  return chipOf(
    "token",
    "ink",
    short(names.signOf(weight) * value),
    asChange ? `Δ${name}` : `∂${names.letters.E}/∂${name}`,
  );
}

/**
 * The input and δ meet at each weight, and become its change.
 * @param {Stage} stage
 * @param {Link[]} links
 * @returns {Leg[]}
 */
function update(stage, links) {
  const { layout, scene, trace, layer, unit, freePlace, together } = stage;
  const [before, column] = layout.columns.slice(layer);
  const [step, box] = [STEP * layout.rem, column.boxes[unit]];
  const { name, follows_gradient } = scene.rule;
  const pull = trace.layers[layer].deltas[unit];
  const blame = follows_gradient
    ? chipOf("token", "delta", fixed(scene.deltaAt(layer, unit) ?? 0), "δ")
    : chipOf("token", "delta", short(pull), pullTag(name, pull, scene.names));
  const start = follows_gradient ? deltaBox(layout, box, column.open) : targetBox(layout, unit);

  /** @param {Api.Weight} weight @param {Chip} chip @param {Point[]} path @returns {Leg} */
  function coming(weight, chip, path) {
    const from = turnOf(scene, weight);
    return { chip, from, until: from + MEETING, path, moving: [0, 0.65] };
  }

  /** @param {Api.Weight} weight @param {Point} place @param {Segment} [edge] @returns {Leg[]} */
  function changing(weight, place, edge) {
    const [beat, chip, above] = [
      turnOf(scene, weight),
      changeOf(stage, weight),
      lowered(place, -step),
    ];
    const rest = freePlace(stillOf(chip), edge ? { x: place.x + step, y: place.y } : above, edge);
    const met = together || above.y < step / 2 ? (rest ?? place) : above;
    return [
      { chip, from: beat + MEETING, until: beat + 1, path: [met, rest ?? met], moving: [0.55, 1] },
      ...resting(chip, beat + 1, rest),
    ];
  }

  const weights = links
    .filter((link) => !scene.held(link))
    .flatMap((link) => {
      const { edge, right, middle } = roadOf(stage, link);
      const input = chipOf("token", "activation", outputText(scene, layer - 1, link.from));
      const meeting = [
        coming(link, input, [slotsOf(before, link.from).output, lowered(middle, -step)]),
        coming(link, blame, [start, lowered(right, step), lowered(middle, step)]),
      ];
      return [...(together ? [] : meeting), ...changing(link, middle, edge)];
    });
  const [bias, place] = [{ layer, to: unit }, biasBox(layout, box, column.open)];
  if (scene.held(bias)) return weights;
  return [...weights, coming(bias, blame, [start, lowered(place, step)]), ...changing(bias, place)];
}

/** @param {Layout} layout @param {Scene} scene with the clock's turns @param {Label[]} labels @returns {Leg[]} */
export function legsOf(layout, scene, labels) {
  const { trace, moment: { phase, layer, unit } = {} } = scene;
  if (!trace || layer === undefined || unit === undefined) return [];
  const links = scene.links.flat().filter((link) => scene.busy(link) && scene.held(link) !== "cut");
  const together = scene.turns < scene.subjectLinks.length;
  const stage = {
    layout,
    scene,
    labels,
    trace,
    layer,
    unit,
    together,
    freePlace: finderOf(layout, labels),
  };
  return (phase === "forward" ? forward : phase === "backward" ? backward : update)(stage, links);
}
