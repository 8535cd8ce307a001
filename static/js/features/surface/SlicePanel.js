// The panel "Error along one weight".
import { html, useMemo } from "../../../vendor/ui.js";
import { fixed } from "../../store/decimals.js";
import { whole } from "../../base/numbers.js";
import { PanelOptions } from "../../ui/controls/PanelOptions.js";
import { offered, settingsOf } from "../../store/display.js";
import { reached } from "../../store/moments.js";
import { outline, shape, steady, training, walk } from "../../store/state.js";
import {
  axisName,
  chosenWeights,
  moveSwitch,
  OnlySwitch,
  revealed,
  useDrag,
  usePicks,
  WeightList,
} from "./choosing.js";
import { ErrorCurve } from "./ErrorCurve.js";
import { rushing, surveyor } from "./survey.js";
import { lettered, letters } from "../../store/names.js";

const settings = () => settingsOf("slice", { weight: /** @type {unknown} */ (null) });
const chosen = steady(() => chosenWeights([settings()[0].weight], 1));
const useSurvey = surveyor(chosen);

/** @param {Api.Weight} weight */
function choose(weight) {
  moveSwitch(chosen.value, [weight]);
  settings()[1]({ weight });
}

/**
 * The slope of E and, where the next update follows another, that one too.
 * @param {import("./terrain.js").Surface} surface
 * @param {number} sign
 * @param {ReturnType<typeof revealed>} known
 */
function slopesOf(surface, sign, known) {
  const { gradient, step, error_here, pattern_error_here, terraced, sampled_rows } = surface;
  /** @param {number[] | undefined} slope */
  const said = (slope) => (known.slope && gradient && slope ? ` ${fixed(sign * slope[0])}` : " ?");
  const own = known.tangent && gradient ? [{ error: error_here, slope: gradient[0] }] : [];
  if (!gradient) {
    const why = sampled_rows
      ? "Too many rows for a slope"
      : training.value.rule === "backprop"
        ? "Threshold units: no slope"
        : "This rule follows no slope";
    return { legend: [{ label: terraced ? "Flat steps: no slope" : why }] };
  }
  if (pattern_error_here !== undefined && step) {
    return {
      legend: [
        { label: `${letters.value.E}: slope${said(gradient)}`, colour: "ink" },
        { label: `${letters.value.E}ₚ: slope${said(step.gradient)}`, colour: "quiet", dash: "2 6" },
      ],
      tangents: own.flatMap((tangent) => [
        { ...tangent, faint: true },
        { error: pattern_error_here, slope: step.gradient[0] },
      ]),
    };
  }
  const batched =
    step &&
    step.patterns > 1 &&
    (step.patterns < outline.value.training_rows || training.value.batch_reduction === "sum");
  const batch = batched ? [{ label: `next batch's slope${said(step.gradient)}` }] : [];
  const all = shape.value.some(({ dropout }) => dropout) ? "all units: " : "";
  return {
    legend: [{ label: `${all}slope${said(gradient)}`, colour: "delta" }, ...batch],
    tangents: own,
  };
}

/**
 * @param {{
 *   survey: import("./survey.js").Survey,
 *   surface: import("./terrain.js").Surface,
 *   known: ReturnType<typeof revealed>,
 *   hand: import("./choosing.js").Hand,
 * }} props
 */
function Picture({ survey, surface, known, hand }) {
  const [weight] = /** @type {Api.Weight[]} */ (survey.choice);
  const name = axisName(weight);
  const { is_slice, sampled_rows, gradient, step } = surface;
  // Where other weights move too, earlier points lay on other curves.
  const points = [
    ...(is_slice ? [] : survey.points.slice(0, -1)),
    hand.held ?? [surface.position[0], surface.error_here],
  ];
  /** @param {number} value */
  function move(value) {
    settings()[1]({ weight }); // The suggested weight is the strongest, which a drag can change.
    hand.drag([value]);
  }
  return html`<${ErrorCurve}
    surface=${surface}
    name=${name}
    yTitle=${lettered(sampled_rows ? `E, ${whole(sampled_rows)} rows` : is_slice ? "E, others held" : "E")}
    trails=${[{ points, jumps: is_slice ? [] : survey.jumps, colour: "delta" }]}
    second=${gradient && step && surface.pattern_error}
    step=${known.step ? step?.change[0] : undefined}
    onMove=${offered("weights") ? move : undefined}
    ...${slopesOf(surface, name.sign, known)}
  />`;
}

/**
 * The weight's change in the walked pattern, from its moment on.
 * @param {{weight: Api.Weight, coming?: number}} props `coming`: between patterns, the change that the arrow shows
 */
function Step({ weight, coming }) {
  if (coming !== undefined)
    return html`<span>next step <b>${fixed(axisName(weight).sign * coming)}</b></span>`;
  const [now, { layer, to, from }] = [walk.value, weight];
  if (!now?.trace.updated || now.row || !reached(now, "update", layer, to))
    return html`<span title="Next works out this weight's update">step <b>?</b></span>`;
  const { weight_changes, bias_changes, update } = now.trace.layers[layer];
  const change = from == null ? bias_changes[to] : weight_changes[to][from];
  return html`<span title="This pattern's update of the weight">
    ${(update.momentum_parts?.[to].at(from ?? -1) ?? 0) === 0 ? "step" : "step with α"}
    <b> ${fixed(axisName(weight).sign * change)}</b>
  </span>`;
}

/** @param {{large?: boolean}} props */
export function SlicePanel({ large }) {
  usePicks(choose);
  const { survey, stale } = useSurvey();
  const hand = useDrag(survey, stale);
  const [weight] = chosen.value;
  const surface = survey?.surface;
  const drawn = /** @type {Api.Weight[]} */ (survey?.choice ?? chosen.value);
  const known = revealed(drawn);
  // Whoever drags the ball is asking for the slope there.
  known.slope ||= hand.moved && !walk.value;
  const ahead = known.step && !walk.value;
  const list = useMemo(
    () => html`<${WeightList} label="Weight" weight=${weight} onChange=${choose} />`,
    [weight],
  );
  return html`<div class="landscape" aria-busy=${stale && !hand.held}>
    <${PanelOptions}><${OnlySwitch} weights=${chosen.value} /><//>
    ${
      survey && surface
        ? html`<${Picture} survey=${survey} surface=${surface} known=${known} hand=${hand} />`
        : html`<p class="waiting">${survey?.problem}</p>`
    }
    <div class="under">
      ${list}
      ${
        rushing.value && survey
          ? html`<span data-tone="quiet">epoch ${whole(survey.experiment.state.epoch)}</span>`
          : surface?.step &&
            html`<${Step} weight=${drawn[0]} coming=${ahead ? surface.step.change[0] : undefined} />`
      }
    </div>
    ${
      large &&
      html`<div class="under">
        <span data-tone="quiet">
          ${surface?.is_slice && "A slice: other weights learn too, and reshape it. "}
          ${
            surface?.pattern_error &&
            surface.gradient &&
            lettered("An online step follows the next pattern's Eₚ, not E.")
          }
        </span>
        <${OnlySwitch} weights=${chosen.value} />
      </div>`
    }
  </div>`;
}
