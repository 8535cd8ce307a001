// The chain rule by experiment: nudge a weight, and see u, o and E follow.
import { html } from "../../../vendor/ui.js";
import { typed } from "../../base/numbers.js";
import { useSize } from "../../ui/controls/size.js";
import { extentOf } from "../../ui/plot/frame.js";
import { nearest } from "../../ui/plot/LineChart.js";
import { Plot } from "../../ui/plot/Plot.js";
import { fixed, short } from "../../store/decimals.js";
import { notation, settingsOf } from "../../store/display.js";
import { names } from "../../store/names.js";
import { useViews, wasAsked } from "../../store/requests.js";
import { finished, outline, shown, walk } from "../../store/state.js";
import { chosenWeights, usePicks, WeightList } from "../surface/choosing.js";
import { Notches, useGlide } from "./gliding.js";
import { hasCome, whyNot } from "./parts.js";

/**
 * @import {Frame} from "../../ui/plot/frame.js"
 * @import {Pixel} from "../../ui/plot/Plot.js"
 *
 * @typedef {object} Link one quantity against another, in the notation's signs
 * @property {string} of
 * @property {string} by
 * @property {number[]} xs
 * @property {number[]} ys
 * @property {string} change
 * @property {number | null} ratio
 * @property {number | null} slope null while the walk has not come to it
 */

const NO_CHAIN = "This needs a unit that is not softmax, in a network with no dropout.";

/** @param {number[]} values */
function roomFor(values) {
  const [low, high] = extentOf(values);
  return [low - (high - low) / 12, high + (high - low) / 12];
}

/** @param {{link: Link, at: number, onMove: (at: number) => unknown}} props */
function Triangle({ link: { of, by, xs, ys, slope }, at, onMove }) {
  const still = (xs.length - 1) / 2;
  /** @param {Frame} frame */
  function draw({ x, y, rem, left, right }) {
    const [[x0, y0], [x1, y1]] = [still, at].map((i) => [x(xs[i]), y(ys[i])]);
    const tangent = [left, right].map((end) => [
      end,
      y(ys[still] + (slope ?? 0) * (x.invert(end) - xs[still])),
    ]);
    const stretch = (right - left) / Math.abs(x1 - x0 || Infinity);
    const secant = [-stretch, stretch].map((share) => [
      x0 + share * (x1 - x0),
      y0 + share * (y1 - y0),
    ]);
    return html`<path class="rise" d=${`M${x0},${y0}H${x1}V${y1}Z`} />
      <path class="curve" d=${`M${xs.map((value, i) => [x(value), y(ys[i])]).join("L")}`} />
      <path class="curve secant" d=${`M${secant.join("L")}`} />
      ${slope !== null && html`<path class="curve slope" d=${`M${tangent.join("L")}`} />`}
      <circle class="dot" cx=${x0} cy=${y0} r=${0.32 * rem} />
      <circle class="handle" cx=${x1} cy=${y1} r=${0.4 * rem} />`;
  }
  /** @param {Pixel} _ @param {Frame} frame */
  const grab = (_, frame) => (/** @type {Pixel} */ to) =>
    onMove(nearest(xs, frame.x.invert(to[0])));
  return html`<${Plot}
    grid
    label=${`${of} against ${by}`}
    x=${{ domain: roomFor(xs), title: by, ticks: [] }}
    y=${{ domain: roomFor(ys), ticks: [], room: 0 }}
    legend=${[{ label: of }]}
    draw=${draw}
    onGrab=${grab}
  />`;
}

/** @param {string} name @param {string} value @param {string} [tone] */
const figure = (name, value, tone) =>
  html`<p data-tone=${tone}><span>${name}</span> <b>${value}</b></p>`;

/** @param {Link} link */
const changeOf = ({ of, change }) => figure(`Δ${of}`, change);

/** @param {Link} link */
const ratiosOf = ({ of, by, ratio, slope }) => [
  figure(`Δ${of}/Δ${by}`, ratio === null ? "none" : fixed(ratio), "activation"),
  figure(`∂${of}/∂${by}`, slope === null ? "?" : fixed(slope), "delta"),
];

export function Nudge() {
  const [settings, change] = settingsOf("nudge", { weight: /** @type {unknown} */ (null), by: 1 });
  const [weight] = chosenWeights([settings.weight], 1);
  usePicks((weight) => change({ weight }));
  useViews({ nudges: weight });
  const [box, { width, height, rem }] = useSize();
  const roomy = width >= 27 * rem && height >= 16 * rem;
  const view = shown.value.views.nudges;
  const sign = names.value.signOf(weight);
  // The changes are symmetric about 0, so turning their sign only reverses their order.
  const notch = view ? nearest(view.changes, Number.isFinite(settings.by) ? settings.by : 1) : 0;
  const glided = Math.round(useGlide(view ? notch : NaN, 500));
  /** @param {number} notch */
  const indexOf = (notch) => (sign > 0 || !view ? notch : view.changes.length - 1 - notch);
  /** @param {number} notch */
  const move = (notch) => change({ by: view?.changes[notch] });
  const list = html`<${WeightList}
    label="Weight"
    weight=${weight}
    onChange=${(/** @type {Api.Weight} */ weight) => change({ weight })}
  />`;

  /** @param {Api.Schemas["Nudges"]} view */
  function journeyOf({ weights, row }) {
    const ends = [(weights.length - 1) / 2, indexOf(glided)].map((i) => short(sign * weights[i]));
    return `${roomy ? ends.join(" → ") : ""}${outline.value.training_rows > 1 ? ` on row ${row + 1}` : ""}`;
  }

  /** @param {Api.Schemas["Nudges"]} view */
  function chain(view) {
    const at = indexOf(glided);
    // A smaller nudge needs more decimals, so that a pencil gets the same ratios.
    const zeros = -Math.floor(Math.log10(Math.abs(view.changes[at]) || 1));
    const decimals = notation.value.decimals + zeros;
    const w = names.value.weightText(weight)[0];
    const known =
      !walk.value ||
      finished.value ||
      walk.value.row ||
      hasCome("backward", weight.layer, weight.to);
    const [u, o, error] = ["u", "o", "E"].map((letter) =>
      names.value.letterIn(letter, weight.layer),
    );
    const E = outline.value.training_rows > 1 ? `${error}ₚ` : error;
    /** @type {Link[]} */
    const links = [
      [u, w],
      [o, u],
      [E, o],
      [E, w],
    ].map(([of, by], i) => {
      const { values, changes, ratios, derivative } = view.links[i];
      const [turn, ratio] = [by === w ? sign : 1, ratios[at]];
      return {
        of,
        by,
        xs: by === w ? view.weights.map((value) => sign * value) : view.links[i - 1].values,
        ys: values,
        change: short(changes[at], decimals),
        ratio: ratio === null ? null : turn * ratio,
        slope: known ? turn * derivative : null,
      };
    });
    const steps = links.slice(0, 3);
    const slider = html`<${Notches}
      label="Nudge"
      text=${`Δ${w} = ${typed(view.changes[glided])}`}
      value=${notch}
      max=${view.changes.length - 1}
      onChange=${move}
    />`;
    if (!roomy)
      return html`${slider}<div class="changes">${steps.map(changeOf)}</div>
        <div class="ratios">${links.map(ratiosOf)}</div>`;
    return html`${slider}
      <div class="links">
        ${steps.map(
          (link) => html`<div>
            <${Triangle} link=${link} at=${at} onMove=${(/** @type {number} */ i) => move(indexOf(i))} />
            ${changeOf(link)}${ratiosOf(link)}
          </div>`,
        )}
      </div>
      <div class="product"><span>All three multiplied:</span>${ratiosOf(links[3])}</div>`;
  }

  return html`<div class="landscape nudge" ref=${box}>
    ${view ? chain(view) : wasAsked(shown.value, "nudges") && whyNot(NO_CHAIN)}
    <div class="under">${list}${view && html`<span>${journeyOf(view)}</span>`}</div>
  </div>`;
}
