// The decision map panel, for data with one input.
import { html } from "../../../vendor/ui.js";
import { fixed, short } from "../../store/decimals.js";
import { useFit } from "../../ui/plot/CurveThroughPatterns.js";
import { aboutPoint } from "../../ui/plot/DecisionMap.js";
import { nearest } from "../../ui/plot/LineChart.js";
import { drawLine } from "../../ui/plot/lines.js";
import { Plot } from "../../ui/plot/Plot.js";
import { pixelOf, pointAt, ringAround } from "../../ui/plot/points.js";
import { settingsOf } from "../../store/display.js";
import { useViews } from "../../store/requests.js";
import { data, outline, shown } from "../../store/state.js";
import { PanelOptions } from "../../ui/controls/PanelOptions.js";
import { currentRow, IndexField, indexIn } from "./parts.js";
import { usePointEditing } from "./pointEditing.js";

/**
 * @import {Frame} from "../../ui/plot/frame.js"
 * @import {Pixel} from "../../ui/plot/Plot.js"
 */

export function FittedCurve() {
  const [settings, change] = settingsOf("map", { output: 0 });
  const { input_names, output_names } = outline.value;
  const output = indexIn(settings.output, output_names.length);
  const editing = usePointEditing(null);
  useViews({
    test_rows: true,
    curve: { bounds: editing.bounds ? [editing.bounds[0], editing.bounds[1]] : undefined },
  });
  const { curve, test_rows: testRows = [] } = shown.value.views;
  const fit = useFit({ curve, data: data.value, outline: outline.value, testRows, output });
  if (!curve) return null;
  const { pairs, colouring, points, outputs, across } = fit;
  const up = editing.bounds?.slice(2) ?? fit.range;
  const classes = colouring.names.length > 0;
  const current = pairs[currentRow.value ?? -1];
  const { boundary } = curve;

  /** @param {Frame} frame */
  const draw = (frame) =>
    html`${fit.drawCurve(frame)}
      ${boundary != null && drawLine([1, 0, -boundary], frame, "earlier")}
      ${current && ringAround({ x: current[0], y: current[1] }, points.length, frame)}`;

  /** @param {Pixel} at @param {Frame} frame */
  const read = (at, frame) => {
    const point = pointAt(points, at, frame);
    if (point) {
      return {
        at: pixelOf(point, frame),
        lines: [...aboutPoint(point, colouring), `${input_names[0]} ${short(point.x)}`],
      };
    }
    const i = nearest(curve.inputs, frame.x.invert(at[0]));
    const y = Math.min(up[1], Math.max(up[0], outputs[i]));
    return {
      at: editing.on ? at : pixelOf({ x: curve.inputs[i], y }, frame),
      lines: [`${input_names[0]} ${short(curve.inputs[i])}`, `output ${fixed(outputs[i])}`],
    };
  };

  return html`<${PanelOptions}>
      ${editing.toggle([...across, ...up])}
      <${IndexField}
        label="Output"
        names=${output_names}
        value=${output}
        onChange=${(/** @type {number} */ output) => change({ output })}
      />
    <//>
    <${Plot}
      label="Fitted curve"
      x=${{ domain: across, title: input_names[0] }}
      y=${{ domain: up, title: output_names[output] }}
      legend=${[
        { label: "output", colour: "activation" },
        ...(classes ? colouring.legend(false) : [{ label: "training", shape: 0, colour: "quiet" }]),
        ...(testRows.length ? [{ label: "test", shape: 0, colour: "quiet", hollow: true }] : []),
      ]}
      layers=${fit.layers}
      draw=${draw}
      read=${read}
      onPick=${
        editing.on
          ? (/** @type {Pixel} */ at, /** @type {Frame} */ frame) => editing.pick(points, at, frame)
          : undefined
      }
      holdsTouch=${editing.on}
      onGrab=${
        editing.on
          ? (/** @type {Pixel} */ at, /** @type {Frame} */ frame) => editing.grab(points, at, frame)
          : undefined
      }
    />
    ${
      editing.bar ||
      (boundary != null &&
        html`<p class="caption">The class changes at ${input_names[0]} = ${short(boundary)}.</p>`)
    }`;
}
