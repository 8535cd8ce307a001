// Every unit's numbers on this pattern, filled in as their moments come.
import { html, useLayoutEffect, useRef } from "../../../vendor/ui.js";
import { isThreshold } from "../../base/catalog.js";
import { weightsOf } from "../arithmetic/quantities.js";
import { factorsOf } from "../arithmetic/update.js";
import { signTone } from "../../ui/controls/colours.js";
import { subjectOf } from "../diagram/scene.js";
import { Name } from "../../ui/Name.js";
import { clipped } from "../../ui/text.js";
import { classSuffix, errorMeasure, lettered, letters, names } from "../../store/names.js";
import { fixed, short } from "../../store/decimals.js";
import { whole } from "../../base/numbers.js";
import { notation } from "../../store/display.js";
import { reached } from "../../store/moments.js";
import { useViews } from "../../store/requests.js";
import {
  focus,
  lacksTargets,
  moment,
  playing,
  present,
  shape,
  shown,
  training,
  walk,
} from "../../store/state.js";
import { lacksNumbers } from "../../store/traces.js";
import { hasCome, showsRms } from "./parts.js";

/**
 * @typedef {[text: string, tone?: string]} Cell
 * @typedef {{heading: string[], rows: {current?: boolean, cells: Cell[]}[]}} Table
 */

/** In a larger network the table holds one layer at a time. */
const MOST_ROWS = 40;
const MOST_INPUTS = 16;

/** The pattern itself, until a unit has worked on it. @returns {Table | null} */
function patternTable() {
  const pattern = walk.value?.trace ?? present.value.views.next_pattern;
  if (!pattern || playing.value || (moment.value && moment.value.phase !== "input")) return null;
  const { inputs, targets } = pattern;
  const { unitText } = names.value;
  const last = shape.value.length - 1;
  /** @type {Cell[][]} */
  const given = inputs
    .slice(0, MOST_INPUTS)
    .map((x, i) => [[unitText("x", -1, i)], [short(x), "activation"]]);
  if (inputs.length > MOST_INPUTS)
    given.push([["…"], [`${whole(inputs.length - MOST_INPUTS)} more`]]);
  for (const [j, t] of lacksTargets(walk.value) ? [] : targets.entries())
    given.push([[targets.length > 1 ? unitText("t", last, j) : lettered("t")], [short(t)]]);
  return {
    heading: [walk.value ? "pattern" : "next pattern", "value"],
    rows: given.map((cells) => ({ cells })),
  };
}

/** @param {{layer: number, unit: number} | null} subject @returns {Table} */
function unitTable(subject) {
  const trace = walk.value?.trace;
  const hasDeltas =
    training.value.rule === "backprop" && trace?.learns !== false && !lacksTargets(walk.value);
  const all = shape.value.flatMap(({ size }, layer) =>
    Array.from({ length: size }, (_, unit) => ({ layer, unit })),
  );
  const layerShown = Math.max(0, subject?.layer ?? shape.value.length - 1);
  const rows = (all.length > MOST_ROWS ? all.filter(({ layer }) => layer === layerShown) : all).map(
    ({ layer, unit }) => {
      const own = trace?.layers[layer];
      const threshold = isThreshold(shape.value[layer]);
      const write = threshold ? short : fixed;
      const forward = own && hasCome("forward", layer, unit);
      const backward = own && hasCome("backward", layer, unit);
      /** @type {Table["rows"][0]["cells"]} */
      const cells = [
        [clipped(names.value.unitLabel(layer, unit) + classSuffix(layer, unit), 10)],
        [
          forward
            ? write((threshold && notation.value.bias === "threshold" ? own.sums : own.nets)[unit])
            : "",
        ],
        [forward ? write(own.outputs[unit]) : "", "activation"],
        [backward ? fixed(names.value.deltaSign * own.deltas[unit]) : "", "delta"],
      ];
      return {
        current: subject?.layer === layer && subject.unit === unit,
        cells: cells.slice(0, hasDeltas ? 4 : 3),
      };
    },
  );
  return {
    heading: ["unit", letters.value.u, letters.value.hidden, "δ"].slice(0, hasDeltas ? 4 : 3),
    rows,
  };
}

/** @param {Api.Trace} trace @param {{layer: number, unit: number}} subject @returns {Table} */
function weightTable(trace, { layer, unit }) {
  const source = { experiment: present.value.experiment, trace, names: names.value };
  const { byGradient } = factorsOf(source, { layer, to: unit });
  return {
    heading: trace.updated
      ? ["w", "before", byGradient ? "gradient" : "Δw", walk.value?.row ? "would be" : "after"]
      : ["w", "before", "gradient", "sum"],
    rows: weightsOf(source, layer, unit).map((weight) => {
      const f = factorsOf(source, weight);
      const values = trace.updated
        ? [f.old, byGradient ? f.g : f.change, f.now]
        : [f.sumBefore, f.gradient, f.sum];
      const known = hasCome("update", layer, unit);
      return {
        cells: [
          [names.value.weightText(weight)],
          ...values.map(
            ({ value }, i) =>
              /** @type {[string, string?]} */ ([
                known || !i ? short(value) : "",
                trace.updated && i !== 1 ? signTone(value) : undefined,
              ]),
          ),
        ],
      };
    }),
  };
}

function Totals() {
  const trace = walk.value?.trace;
  if (trace) {
    return (
      hasCome("error") &&
      html`<p class="totals">
        <span>${letters.value.E}ₚ = ${fixed(trace.error)}</span>
        ${showsRms() && html`<span>RMS = ${fixed(trace.rms)}</span>`}
      </p>`
    );
  }
  const { metrics, experiment } = shown.value;
  if (experiment.state.epoch + experiment.state.pattern === 0) return null;
  const rows = metrics.sampled_rows
    ? `${whole(metrics.sampled_rows)} of the patterns`
    : "all patterns";
  return html`<p class="totals">
    ${errorMeasure.value.label} = ${fixed(metrics[errorMeasure.value.field])} over ${rows}
  </p>`;
}

export function ThisPattern() {
  useViews({ next_pattern: true, metrics: true });
  const subject = focus.value?.unit ?? subjectOf(walk.value);
  const trace = walk.value?.trace;
  // The card under the diagram has room for a few weights' updates; more than that are listed here.
  const updating =
    trace &&
    subject &&
    !lacksNumbers.value &&
    moment.value?.phase === "update" &&
    reached(walk.value, "update", subject.layer, subject.unit);
  const { optimizer, momentum, batch_size } = training.value;
  const listed =
    updating &&
    (trace.layers[subject.layer].inputs.length > 3 ||
      optimizer !== "sgd" ||
      momentum > 0 ||
      batch_size !== 1);
  const { heading, rows } = listed
    ? weightTable(trace, subject)
    : (patternTable() ?? unitTable(subject));

  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const row = /** @type {HTMLElement | null | undefined} */ (
      scroller.current?.querySelector("[aria-current=true]")
    );
    if (row && scroller.current)
      scroller.current.scrollTop = row.offsetTop - scroller.current.clientHeight / 2;
  }, [subject?.layer, subject?.unit]);

  return html`<div class="scrolls" ref=${scroller} tabindex="0" role="group" aria-label="Values on this pattern">
      <table class="figures this-pattern">
        <thead><tr>${heading.map((text) => html`<th>${text}</th>`)}</tr></thead>
        <tbody>
          ${rows.map(
            ({ current, cells }) =>
              html`<tr aria-current=${!!current}>
                ${cells.map(
                  ([text, tone]) => html`<td data-tone=${tone}><${Name} text=${text} /></td>`,
                )}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <${Totals} />`;
}
