// What stands by the outputs: their names, their targets and, from the error's moment on, t − o.
import { html } from "../../../vendor/ui.js";
import { fixed, short } from "../../store/decimals.js";
import { clipped, Text } from "../../ui/text.js";
import { holdsNames, targetBox } from "./layout.js";
import { arrival } from "./timing.js";

/** @import {Layout} from "./layout.js" */
/** @import {Scene} from "./scene.js" */

/** @param {{layout: Layout, scene: Scene}} props */
export function Targets({ layout, scene }) {
  const { rem, decimals, columns } = layout;
  const { kind, boxes } = columns[columns.length - 1];
  // Under a picture there is room for one line.
  const pitch = kind === "weights" ? 0 : boxes.length > 1 ? boxes[1].y - boxes[0].y : layout.height;
  const { t } = scene.names.letters;
  if (kind === "folded") return null;
  const outputNames = (!holdsNames(layout) && layout.outputNames) || [];
  return boxes.map((_, unit) => {
    const { x, y, w: room } = targetBox(layout, unit);
    const target = scene.targetAt(unit);
    const { label: miss = "", value: difference } = scene.verdictAt(unit);
    const letters = Math.floor(room / rem / 0.55);
    const name = clipped(outputNames[unit] ?? "", letters);
    const given = target === undefined ? "" : short(target, decimals);
    const missed =
      difference === undefined
        ? ""
        : (scene.exact(columns.length - 2) ? short : fixed)(difference, decimals);
    const arrives = arrival(scene, "error");
    const [label, value, error] = ["caption", "value", `value error ${arrives}`];
    const heading = missed ? `${label} ${arrives}` : error;
    /** @type {[string, string][]} */
    let lines = [[name, given ? label : value]];
    if (given && layout.targetAbove) {
      lines.push([`target ${given}`, value], [missed ? `${miss} = ${missed}` : miss, error]);
    } else if (given && pitch >= (name ? 7.3 : 6) * rem) {
      lines = [
        ...(name ? lines : []),
        ["target", label],
        [given, value],
        [miss, heading],
        [missed, error],
      ];
    } else if (given && pitch >= 2.6 * rem) {
      const spare = Math.floor(pitch / (1.3 * rem)) - 2;
      lines = [...(name && spare > 0 ? lines : []), [`${t} = ${given}`, value]];
      if (spare > +!!name) lines.push([miss, heading], [missed, error]);
      else lines.push([`${miss.replaceAll(" ", "")} ${missed}`.trim(), error]);
    } else if (given)
      lines = [
        [
          [clipped(name, Math.max(3, letters - 5)), `${t} = ${given}`].filter(Boolean).join(": "),
          target === 1 ? value : label,
        ],
      ];
    return html`<g>
      ${lines.map(
        ([text, style], i) =>
          text &&
          html`<${Text}
            class=${style}
            x=${x}
            y=${y + (i - (lines.length - 1) / 2) * 1.25 * rem}
            size=${rem}
            room=${room}
            text=${text}
          />`,
      )}
    </g>`;
  });
}
