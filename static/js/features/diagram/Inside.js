// What is written inside a unit: its name and its output, or, when it is open, its sum and its curve.
import { html } from "../../../vendor/ui.js";
import { fixed, short } from "../../store/decimals.js";
import { numberWidth, Text, widthOf } from "../../ui/text.js";
import { biasBox, holdsNames, slotsOf, TWO_LINES } from "./layout.js";
import { arrival, SUM } from "./timing.js";

/** @import {Box, Column, Layout} from "./layout.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {{layout: Layout, scene: Scene, column: Column, unit: number}} UnitProps */

/** A sum or an output of a layer. @param {Scene} scene @param {number} layer @param {number | undefined} value */
export const written = (scene, layer, value) =>
  value === undefined ? "" : (scene.exact(layer) ? short : fixed)(value);

/** @param {Scene} scene @param {number} layer @param {number} unit */
export const outputText = (scene, layer, unit) =>
  written(scene, layer, scene.outputAt(layer, unit));

/**
 * f, with the point where the unit stands and, from the way back on, its slope there.
 * @param {UnitProps & {box: Box}} props
 */
function Graph({ layout: { rem }, scene, column: { layer }, unit, box }) {
  const curve = scene.curveAt(layer);
  if (!curve) return null;
  const { nets, outputs } = curve;
  const [reach, low, high] = [-nets[0], Math.min(...outputs), Math.max(...outputs)];
  const [across, up] = [box.w / (2 * reach), box.h / (high - low || 1)];
  /** @param {number} net @param {number} output */
  const at = (net, output) => [box.x + net * across, box.y - (output - (low + high) / 2) * up];
  const net = scene.sumAt(layer, unit);
  const output = scene.trace?.layers[layer].undropped?.[unit] ?? scene.outputAt(layer, unit);
  const slope = scene.slopeAt(layer, unit);
  const point =
    net !== undefined && output !== undefined && Math.abs(net) <= reach && at(net, output);
  const angle = Math.atan2(-(slope ?? 0) * up, across);
  const [dx, dy] = [0.85 * rem * Math.cos(angle), 0.85 * rem * Math.sin(angle)];
  return html`<polyline class="graph" points=${nets.map((each, i) => at(each, outputs[i])).join(" ")} />
    ${
      point &&
      html`${slope !== undefined && html`<path class="tangent" d="M${point}m${-dx},${-dy}l${2 * dx},${2 * dy}" />`}
        <circle
          class="point ${arrival(scene, "forward", layer, unit, 0.5)}"
          cx=${point[0]}
          cy=${point[1]}
          r=${0.27 * rem}
        />`
    }`;
}

/** @param {UnitProps} props */
function Open(props) {
  const { layout, scene, column, unit } = props;
  const [{ rem }, { layer }, box] = [layout, column, column.boxes[unit]];
  const { x, y, w, h } = box;
  const slots = slotsOf(column, unit);
  const top = { x: x + w * 0.2, y: y - h * 0.2, w: w * 0.26, h: h * 0.3 };
  const phrase = scene.names.unitPhrase(layer, unit);
  const test = `${scene.firesAtThreshold ? "≥" : ">"} ${short(scene.thresholdAt(layer, unit))}?`;
  const word = scene.exact(layer) ? test : scene.activationAt(layer) === "softmax" && "softmax";
  /** @param {string} text @param {{x: number, y: number}} slot @param {number} [due] */
  const value = (text, slot, due) =>
    text &&
    html`<${Text}
      class="value ${arrival(scene, "forward", layer, unit, due)}"
      ...${slot}
      size=${rem}
      room=${slots.output.x - slots.sum.x - 0.3 * rem}
      text=${text}
    />`;
  return html`<path class="divider" d="M${x},${y - h / 2}v${h}" />
    <${Text}
      class="name caption"
      x=${x + (scene.biased ? w * 0.33 : 0)}
      y=${biasBox(layout, box).y}
      size=${rem}
      text=${scene.biased && widthOf(phrase) * rem > w * 0.42 ? scene.names.unitLabel(layer, unit) : phrase}
    />${" "}
    <${Text} class="caption" x=${x - w * 0.2} y=${top.y} size=${Math.min(1.35 * rem, h / 3)} text="Σ" />${" "}
    ${value(written(scene, layer, scene.sumAt(layer, unit)), slots.sum, SUM)}${" "}
    ${
      word
        ? html`<${Text} x=${x + w * 0.22} y=${top.y} size=${rem} room=${w * 0.4} text=${word} />`
        : html`<${Graph} ...${props} box=${top} />`
    }${" "}
    ${value(outputText(scene, layer, unit), slots.output)}`;
}

/** As much as fits. @param {UnitProps} props */
export function Inside(props) {
  const { layout, scene, column, unit } = props;
  if (column.open) return html`<${Open} ...${props} />`;
  const [{ rem }, { kind, layer, boxes }] = [layout, column];
  const { x, y, w, h } = boxes[unit];
  const meaning =
    column === layout.columns.at(-1) && holdsNames(layout) && layout.outputNames?.[unit];
  if (meaning) {
    const size = Math.max(rem, Math.min(h / 2, (0.8 * w) / widthOf(meaning)));
    return html`<${Text} class="value" x=${x} y=${y} size=${size} text=${meaning} />`;
  }
  /** @param {number} which */
  const nameOf = (which) =>
    layer < 0 ? scene.names.unitText("x", layer, which) : scene.names.unitLabel(layer, which);
  const name = nameOf(unit);
  if (kind === "small" && h >= 1.3 * rem && widthOf(nameOf(boxes.length - 1)) * rem <= w)
    return html`<${Text} class="name" x=${x} y=${y} size=${rem} room=${w * 0.8} text=${name} />`;
  if (kind !== "full") return null;
  const text = outputText(scene, layer, unit);
  const size = Math.max(rem, Math.min(1.3 * rem, (w - 0.8 * rem) / numberWidth(layout.decimals)));
  const [namePlace, valuePlace] =
    h < TWO_LINES * rem
      ? [
          { x: x - w / 2 + 1.05 * rem, y, room: 1.5 * rem },
          { x: x + 0.75 * rem, y, size: rem, room: w - 2.3 * rem },
        ]
      : [
          { x, y: y - Math.min(1.2 * rem, h * 0.24) },
          { x, y: y + (h < 3.4 * rem ? 0.55 : 0.42) * rem, size, room: w - 0.4 * rem },
        ];
  return html`<${Text} class="name" ...${namePlace} size=${rem} text=${name} />${" "}
    ${text && html`<${Text} class="value ${arrival(scene, "forward", layer, unit)}" ...${valuePlace} text=${text} />`}`;
}
