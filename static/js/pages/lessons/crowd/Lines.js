// The decision map, with every answer's line on it.
import { html } from "../../../../vendor/ui.js";
import { whole } from "../../../base/numbers.js";
import { shown } from "../../../store/state.js";
import { palette } from "../../../ui/controls/colours.js";
import { along, cut, normalOf } from "../../../ui/plot/lines.js";
import { tally } from "../asking.js";
import { presses } from "../player.js";
import { asked, outcomes, working } from "./outcomes.js";

/**
 * @import {Frame} from "../../../ui/plot/frame.js"
 * @import {Outcome} from "./outcomes.js"
 */

/** Up to this many answers, each line has a stub on its side of "yes". */
const MOST_WITH_STUBS = 40;
/** The later is drawn on top. */
const KINDS = [
  { fate: "wrong", label: "wrong", colour: "failure", dash: "7 5" },
  { fate: "solved", label: "right", colour: "ink", dash: "" },
];

/** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {Outcome[]} all @param {number} strength */
function paintLines(pen, frame, all, strength) {
  pen.lineWidth = frame.rem * (all.length <= MOST_WITH_STUBS ? 0.12 : 0.08);
  for (const { fate, colour, dash } of KINDS) {
    const lines = all.flatMap((outcome) => (outcome.fate === fate && outcome.lines) || []);
    pen.strokeStyle = palette.value(colour);
    // Each is faint among many, so that agreement shows as a darker band.
    pen.globalAlpha = Math.min(1, (strength * 4) / Math.sqrt(lines.length));
    for (const line of lines) {
      const { ends } = cut(line, frame);
      if (ends.length < 2) continue;
      pen.setLineDash(dash ? dash.split(" ").map(Number) : []);
      pen.stroke(new Path2D(`M${ends.join("L")}`));
      if (all.length > MOST_WITH_STUBS) continue;
      const stub = normalOf(line, frame).map((part) => 0.5 * frame.rem * part);
      pen.setLineDash([]);
      pen.stroke(new Path2D(`M${along(ends, 0.5)}l${stub}`));
    }
  }
}

/** @param {number[]} line @param {number[]} bounds */
function crosses([a, b, c], [x0, x1, y0, y1]) {
  const sides = [x0, x1].flatMap((x) => [y0, y1].map((y) => a * x + b * y + c > 0));
  return sides.includes(!sides[0]);
}

/** @param {{Usual: unknown, large?: boolean}} props */
export function Lines({ Usual, large }) {
  const [all, map] = [outcomes.value, shown.value.views.map];
  const drawable = all.filter(({ lines }) => lines);
  const applies = drawable.length > 0 && String(map?.axes) === String(asked.value?.inputs);
  // Until the next press, the map holds nothing but the answers.
  const alone = !presses.value && {
    field: { paint() {}, of: [] },
    draw: null,
    over: null,
    onGrab: null,
  };
  const kinds = KINDS.filter(({ fate }) => drawable.some((outcome) => outcome.fate === fate));
  const instead = applies && {
    keys: kinds.map((kind) => (tally.value ? kind : { ...kind, label: "yours" })),
    between: {
      /** @param {CanvasRenderingContext2D} pen @param {Frame} frame */
      paint: (pen, frame) => paintLines(pen, frame, all, alone ? 1 : 0.4),
      of: [all, !alone],
    },
    ...alone,
  };
  const unseen = drawable.filter(
    ({ lines }) => !lines?.some((line) => crosses(line, map?.bounds ?? [])),
  ).length;
  const who = tally.value ? `${whole(unseen)} ${unseen === 1 ? "has" : "have"}` : "Yours has";
  const caption = applies && unseen > 0 && html`<p class="caption">${who} no line in view.</p>`;
  return html`<${Usual} large=${large} instead=${instead} />
    <div aria-busy=${working.value}>${caption}</div>`;
}
