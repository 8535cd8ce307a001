// The decision map: what the network answers for every pair of inputs.
import { computed, html } from "../../../vendor/ui.js";
import { hasBiases } from "../../base/biases.js";
import { activationOf } from "../../base/catalog.js";
import { palette } from "../../ui/controls/colours.js";
import { Toggle } from "../../ui/controls/fields.js";
import { names } from "../../store/names.js";
import { short } from "../../store/decimals.js";
import { DecisionMap, usePoints } from "../../ui/plot/DecisionMap.js";
import { cut, drawFacingLine, drawLine } from "../../ui/plot/lines.js";
import { pixelOf, ringAround } from "../../ui/plot/points.js";
import { settingsOf } from "../../store/display.js";
import { useViews } from "../../store/requests.js";
import { data, outline, present, shape, shown, training } from "../../store/state.js";
import { FittedCurve } from "./FittedCurve.js";
import { PanelOptions } from "../../ui/controls/PanelOptions.js";
import { AxesFields, currentRow, IndexField, indexIn, pairIn } from "./parts.js";
import { usePointEditing } from "./pointEditing.js";
import { useUnitLine } from "./unitLine.js";

/**
 * @import {Frame} from "../../ui/plot/frame.js"
 * @import {Pixel} from "../../ui/plot/Plot.js"
 * @typedef {{large?: boolean, instead?: object}} Props `instead`: replaces props of the `DecisionMap`
 */

const columns = computed(() => data.value.inputs[0].length);

/**
 * The two sides of a line, painted exactly and not cell by cell.
 * @param {number[]} line
 * @returns {import("../../ui/plot/Plot.js").Layer}
 */
const sidesOf = (line) => ({
  of: [String(line)],
  paint(pen, frame) {
    pen.fillStyle = palette.value("negative-fill");
    pen.fillRect(0, 0, frame.width, frame.height);
    for (const corner of cut(line, frame).side) pen.lineTo(...corner);
    pen.fillStyle = palette.value("positive-fill");
    pen.fill();
  },
});

/** Says why no line is to be seen, if none is. @param {number[]} line @param {Frame} frame */
function missing(line, frame) {
  if (cut(line, frame).ends.length) return null;
  const words =
    line[0] || line[1] ? ["The line is", "out of view"] : ["No line: both", "weights are 0"];
  const [x, y] = [(frame.left + frame.right) / 2, (frame.top + frame.bottom) / 2];
  return html`<text class="tag" y=${y} text-anchor="middle">
    <tspan x=${x} dy="-0.2em">${words[0]} </tspan><tspan x=${x} dy="1.15em">${words[1]}</tspan>
  </text>`;
}

/** @param {Api.Schemas["Cycle"]} cycle @param {boolean} [large] */
function aboutCycle({ weights }, large) {
  if (!large) return `A cycle: back here in ${weights.length} updates.`;
  const bias = weights[0].length - 1;
  const rows = hasBiases(present.value.experiment)
    ? weights
    : weights.map((row) => row.slice(0, bias));
  const labels = rows[0].map((_, i) =>
    names.value.weightText({ layer: 0, to: 0, from: i < bias ? i : undefined }),
  );
  const stages = [...rows, rows[0]].map(
    (row) =>
      `(${row.map((value, i) => short(i < bias ? value : names.value.biasSign * value)).join(",\u00a0")})`,
  );
  if (stages.length > 7) stages.splice(5, stages.length - 6, "…");
  return `(${labels.join(", ")}) go round a cycle: ${stages.join(" → ")}`;
}

/** @param {Props} props */
function Plane({ large, instead }) {
  // A perceptron's line often steps past a gate's four points on its way.
  const { rule } = training.value;
  const wide = rule !== "backprop" && data.value.inputs.length <= 4;
  const defaults = { axes: [0, 1], hard: rule === "multiclass", output: 0, wide };
  const [settings, change] = settingsOf("map", defaults);
  const { task, low, input_names, output_names } = outline.value;
  const axes = pairIn(settings.axes, columns.value);
  const output = task === "one_of_many" ? 0 : indexIn(settings.output, output_names.length);
  const layers = shape.value;
  const last = activationOf(layers[layers.length - 1]);
  const hard = task !== "numbers" && !!settings.hard;
  const sharp = hard || layers.some((layer) => activationOf(layer).threshold);
  const editing = usePointEditing(axes);
  useViews({
    test_rows: true,
    map: {
      axes,
      wide: !!settings.wide,
      points: (sharp ? 96 : 48) * (large ? 1.5 : 1),
      bounds: /** @type {[number, number, number, number] | null} */ (editing.bounds) ?? undefined,
      cycle: rule !== "backprop" && shown.value.notes.some(({ code }) => code === "not_separable"),
    },
  });
  const { test_rows: testRows = [] } = shown.value.views;
  const map = shown.value.views.map ?? undefined;
  const lone = layers.length === 1 && task !== "one_of_many";
  const unitLine = useUnitLine(lone ? map : undefined, output);
  const points = usePoints(data.value.inputs, map?.axes ?? axes, testRows);
  const row = data.value.inputs[currentRow.value ?? -1];
  const before = present.value.views.map?.lines?.[output] ?? [];
  const moved =
    !!unitLine && !!(before[0] || before[1]) && String(before) !== String(unitLine.line);

  /** @param {Frame} frame */
  const draw = (frame) =>
    html`${map?.cycle?.lines?.map((line) => drawLine(line, frame, "faint"))}
    ${map?.pocket_lines?.map((line) => drawFacingLine(line, frame, { kind: "pocket", share: 0.25 }))}
    ${moved && drawFacingLine(before, frame, { kind: "earlier" })}
    ${
      !lone &&
      map?.lines?.map((line, unit) =>
        drawFacingLine(line, frame, {
          name: names.value.unitLabel(0, unit),
          share: 0.42 + 0.16 * (unit % 2),
        }),
      )
    }
    ${map && row && ringAround({ x: row[map.axes[0]], y: row[map.axes[1]] }, points.length, frame)}`;

  const keys = map?.pocket_lines
    ? [{ label: "pocket", colour: "activation" }]
    : moved && !testRows.length
      ? [{ label: "before", colour: "ink", dash: "4 6" }]
      : [];
  const twoSided = task !== "numbers" && (last.threshold ? last.low === low : hard);
  const caption = map?.cycle
    ? aboutCycle(map.cycle, large)
    : columns.value > 2 && "Other inputs are at their mean.";
  return html`<${PanelOptions}>
      ${
        task !== "numbers" &&
        html`<${Toggle}
          label="Hard edges"
          value=${hard}
          onChange=${(/** @type {boolean} */ hard) => change({ hard })}
        />`
      }
      <${Toggle}
        label="Wider view"
        value=${!!settings.wide}
        onChange=${(/** @type {boolean} */ wide) => change({ wide })}
      />
      ${editing.toggle(map?.bounds)}
      <${AxesFields}
        names=${input_names.slice(0, columns.value)}
        value=${axes}
        onChange=${(/** @type {number[]} */ axes) => change({ axes })}
      />
      ${
        task !== "one_of_many" &&
        output_names.length > 1 &&
        html`<${IndexField}
          label="Output"
          names=${output_names}
          value=${output}
          onChange=${(/** @type {number} */ output) => change({ output })}
        />`
      }
    <//>
    ${
      map &&
      html`<${DecisionMap}
        map=${map}
        data=${data.value}
        outline=${outline.value}
        testRows=${testRows}
        square=${columns.value === 2}
        hard=${hard}
        output=${output}
        keys=${keys}
        field=${unitLine && twoSided && (unitLine.line[0] || unitLine.line[1]) ? sidesOf(unitLine.line) : undefined}
        draw=${draw}
        over=${
          unitLine
            ? (/** @type {Frame} */ frame) => [unitLine.draw(frame), missing(unitLine.line, frame)]
            : undefined
        }
        stops=${editing.on ? undefined : (/** @type {Frame} */ frame) => points.map((point) => pixelOf(point, frame))}
        onPick=${
          editing.on
            ? (/** @type {Pixel} */ at, /** @type {Frame} */ frame) =>
                editing.pick(points, at, frame)
            : undefined
        }
        holdsTouch=${editing.on}
        onGrab=${(/** @type {Pixel} */ at, /** @type {Frame} */ frame) =>
          editing.on ? editing.grab(points, at, frame) : unitLine?.grab(at, frame)}
        ...${instead}
      />`
    }
    ${editing.bar || (caption && html`<p class="caption">${caption}</p>`)}`;
}

/** @param {Props} props */
export const MapPanel = (props) =>
  columns.value === 1 ? html`<${FittedCurve} />` : html`<${Plane} ...${props} />`;
