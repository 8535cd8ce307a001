// With one input, the decision map is a curve through the patterns.
import { html, useMemo } from "../../../vendor/ui.js";
import { colouringOf } from "./colouring.js";
import { usePoints } from "./DecisionMap.js";
import { extentOf } from "./frame.js";
import { curvePath } from "./LineChart.js";
import { Plot } from "./Plot.js";
import { paintPoints } from "./points.js";

/**
 * @import {Frame} from "./frame.js"
 * @typedef {object} Fit
 * @property {Api.Schemas["Curve"]} [curve]
 * @property {Api.Data} data
 * @property {Api.Outline} outline
 * @property {number[]} [testRows]
 * @property {number} [output]
 */

/** What a plot of one output's curve is made of. @param {Fit} fit */
export function useFit({ curve, data: { inputs, targets }, outline, testRows = [], output = 0 }) {
  const { pairs, colouring, range } = useMemo(() => {
    const [low, high] = extentOf(targets.map((row) => row[output]));
    return {
      pairs: inputs.map(([x], row) => [x, targets[row][output]]),
      colouring: colouringOf(targets, outline, output),
      range: [low - (high - low) / 6, high + (high - low) / 6],
    };
  }, [inputs, targets, output, JSON.stringify(outline)]);
  const points = usePoints(pairs, [0, 1], testRows);
  const [xs, outputs] = [curve?.inputs ?? [], curve?.outputs.map((row) => row[output]) ?? []];
  /** @type {import("./Plot.js").Layer[]} */
  const layers = [
    {
      paint: (pen, frame) =>
        paintPoints(pen, frame, points, colouring.names.length ? colouring : null),
      of: [points, colouring],
    },
  ];
  /** @param {Frame} frame */
  const drawCurve = (frame) =>
    html`<path class="curve fitted" d=${curvePath(xs, outputs, frame)} />`;
  return {
    pairs,
    colouring,
    points,
    outputs,
    across: [xs[0], xs[xs.length - 1]],
    range,
    layers,
    drawCurve,
  };
}

/** A thumbnail. @param {Fit & {label: string}} props */
export function CurveThroughPatterns({ label, ...fit }) {
  const { across, range, layers, drawCurve } = useFit(fit);
  return html`<${Plot}
    bare
    label=${label}
    x=${{ domain: across }}
    y=${{ domain: range }}
    layers=${layers}
    draw=${drawCurve}
  />`;
}
