// A perceptron's update as arrows, head to tail: w + ηx.
import { html } from "../../../vendor/ui.js";
import { hasBiases } from "../../base/biases.js";
import { typed } from "../../base/numbers.js";
import { extentOf } from "../../ui/plot/frame.js";
import { along, drawLine, drawSides, nameBeside } from "../../ui/plot/lines.js";
import { Plot } from "../../ui/plot/Plot.js";
import { beats, turns } from "../../store/clock.js";
import { short } from "../../store/decimals.js";
import { reached } from "../../store/moments.js";
import { lettered, names } from "../../store/names.js";
import { experiment, training, walk } from "../../store/state.js";
import { overlay } from "../surface/overlay.js";
import { partWay } from "./gliding.js";
import { hasCome } from "./parts.js";

/**
 * @import {Frame} from "../../ui/plot/frame.js"
 * @import {Pixel} from "../../ui/plot/Plot.js"
 * @typedef {import("../surface/overlay.js").Arrow & {name: string, tone: string, value?: number[]}} Vector
 */

const ORIGIN = [0, 0];

/** "ηx", "−2ηx"; or "Δw" when more than this pattern goes into the change. @param {Api.Trace} trace */
function nameOfChange({ inputs, layers: [{ deltas, weight_changes }] }) {
  const plain = inputs.every(
    (x, i) => weight_changes[0][i] === training.value.rate * (deltas[0] * x),
  );
  return plain ? `${typed(deltas[0]).replace(/^(−?)1$/, "$1")}ηx` : "Δw";
}

/** Ranges of one length, so that angles are true. @param {number[][]} points */
function squareAround(points) {
  const ranges = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [low, high] = [Math.min, Math.max].map((end) => ranges.map((range) => end(...range)));
  const half = 0.62 * extentOf([0, high[0] - low[0], high[1] - low[1]])[1];
  return partWay(low, high, 0.5).map((middle) => [middle - half, middle + half]);
}

/** @param {Vector[]} vectors @param {Frame} frame @param {number[][]} ranges */
function drawVectors(vectors, frame, ranges) {
  /** @param {number[]} point @returns {Pixel} */
  const pixelOf = ([x, y]) => [frame.x(x), frame.y(y)];
  const sum = vectors.filter(({ kind }) => kind !== "input");
  // The names of the sum's arrows stand outside its triangle, and that of x away from it.
  const [tail, head] = [sum[0].to, sum[sum.length - 1].to];
  const inside = pixelOf(tail.map((part, i) => (part + head[i]) / 3));
  /** Places that a name keeps away from: the origin, and other names. */
  const taken = [pixelOf(ORIGIN)];
  const tags = vectors.map((vector) => {
    const ends = [vector.from, vector.to].map(pixelOf);
    const [x, y] = along(ends, 0.5);
    if (!vector.value || taken.some((at) => Math.hypot(at[0] - x, at[1] - y) < 1.3 * frame.rem))
      return null;
    taken.push([x, y]);
    return nameBeside(vector, ends, inside, frame);
  });
  return [overlay([], vectors, { ranges, pixelOf, rem: 1.4 * frame.rem }), tags];
}

/** @param {Api.Trace | undefined} trace @param {boolean} moves */
function captionOf(trace, moves) {
  if (!trace) return "Next brings a pattern x.";
  if (!hasCome("error")) return "The unit fires on the blue side.";
  if (!hasCome("update"))
    return lettered(`t = ${short(trace.targets[0])} and o = ${short(trace.layers[0].outputs[0])}.`);
  const bias = { layer: 0, to: 0 };
  const change = names.value.biasSign * trace.layers[0].bias_changes[0];
  const words = moves ? `w becomes w + ${nameOfChange(trace)}`.replace("+ −", "− ") : "w stays";
  return change && hasBiases(experiment.value)
    ? `${words}; ${names.value.weightText(bias)} ${change > 0 ? "rises" : "falls"} by ${short(Math.abs(change))}.`
    : `${words}.`;
}

/** @param {Vector} vector */
const written = ({ name, value, tone }) =>
  value &&
  html`<span data-tone=${tone}><b>${name}</b> (${value.map((part) => short(part)).join(", ")})</span>`;

/** @param {{large?: boolean}} props */
export function VectorSum({ large }) {
  const trace = walk.value?.trace;
  const { weights, biases } = trace?.layers[0] ?? {
    weights: experiment.value.state.weights[0],
    biases: experiment.value.state.biases[0],
  };
  const [w, next] = [weights[0], trace?.layers[0].new_weights[0] ?? weights[0]];
  const moves = String(w) !== String(next);
  // The change grows from the tip of w during the edges' beats, and w follows during the unit's.
  const updating = reached(walk.value, "update");
  const grown = updating ? Math.min(1, beats.value / turns.value) : 0;
  const swung = updating && !walk.value?.row ? Math.max(0, beats.value - turns.value) : 0;

  /** @type {Vector[]} */
  const vectors = [];
  if (trace) {
    const x = trace.inputs;
    vectors.push({ name: "x", from: ORIGIN, to: x, value: x, kind: "input", tone: "activation" });
  }
  const kind = moves && swung ? "downhill" : "step";
  vectors.push({ name: "w", from: ORIGIN, to: w, value: w, kind, tone: "ink" });
  if (trace && moves && updating) {
    const value = grown === 1 ? trace.layers[0].weight_changes[0] : undefined;
    const to = partWay(w, next, grown);
    vectors.push({
      name: nameOfChange(trace),
      from: w,
      to,
      value,
      kind: "gradient",
      tone: "delta",
    });
  }
  if (moves && swung) {
    const [to, value] = [partWay(w, next, swung), swung === 1 ? next : undefined];
    vectors.push({ name: "new w", from: ORIGIN, to, value, kind: "step", tone: "ink" });
  }

  const line = partWay([...w, biases[0]], [...next, trace?.layers[0].new_biases[0] ?? 0], swung);
  const ranges = squareAround([ORIGIN, w, next, trace?.inputs ?? ORIGIN]);
  const [x, y] = ranges.map((domain) => ({ domain }));
  return html`<${Plot}
      label="The weights and the pattern as arrows"
      square
      x=${x}
      y=${y}
      draw=${(/** @type {Frame} */ frame) => [
        drawSides(line, frame),
        [
          [1, 0, 0],
          [0, 1, 0],
        ].map((axis) => drawLine(axis, frame, "rule")),
        drawLine(line, frame, "faint"),
      ]}
      over=${(/** @type {Frame} */ frame) => drawVectors(vectors, frame, ranges)}
    />
    ${large && html`<p class="vector-values">${vectors.map(written)}</p>`}
    <p class="caption">${captionOf(trace, moves)}</p>`;
}
