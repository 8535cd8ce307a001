// Guesses of a number as dots along a line, with the truth and the known mistakes over them.
import { html } from "../../../../vendor/ui.js";
import { whole } from "../../../base/numbers.js";
import { tickText } from "../../../ui/plot/frame.js";
import { scaleFor, stacksOf, ticksOf } from "./guesses.js";

/** @typedef {import("./guesses.js").Landmark & {label: string, isTruth: boolean}} Marked */

/** In em: a dot's width, and the height of the tallest stack. */
const [DOT, TALLEST] = [0.55, 3.2];

/** @param {number} share */
const along = (share) => `${100 * share}%`;

/** A stack that is too tall for whole dots closes up into a bar. @param {{at: number, count: number}[]} stacks */
function dots(stacks) {
  const most = Math.max(...stacks.map(({ count }) => count));
  const step = Math.min(DOT, (TALLEST - DOT) / (most - 1));
  return stacks.map(
    ({ at, count }) =>
      html`<i
        class="stack ${step < DOT ? "closed-up" : ""}"
        data-count=${count}
        style=${{ left: along(at), height: `${DOT + (count - 1) * step}em` }}
      />`,
  );
}

/**
 * Each label has a row, and points away from the nearer end. The outermost stand highest, so that
 * no label covers the line that comes down from another on its side.
 * @param {Marked[]} marks
 * @param {(value: number) => number} scale
 */
function flags(marks, scale) {
  const inset = (/** @type {Marked} */ { value }) => Math.min(scale(value), 1 - scale(value));
  return [...marks]
    .sort((a, b) => inset(a) - inset(b))
    .map(
      (mark, row) =>
        html`<div
          class="flag ${mark.isTruth ? "truth" : ""} ${scale(mark.value) > 0.5 ? "leftward" : ""}"
          style=${{ "--at": along(scale(mark.value)), "--inset": along(inset(mark)), "--row": row }}
        >
          <span>${mark.label}</span><i class="pole" /><i class="knob" />
        </div>`,
    );
}

/**
 * The marks keep their room until they are `told`.
 * @param {{guesses: number[], isOwn: boolean, marks: Marked[], told: boolean}} props
 *   `isOwn`: the only guess is this student's
 */
export function NumberLine({ guesses, isOwn, marks, told }) {
  const scale = scaleFor(guesses, marks, told);
  const { stacks, below, above } = stacksOf(guesses, scale);
  const some = (/** @type {number} */ count) => (isOwn ? "yours is" : whole(count));
  return html`<div class="number-line" style=${{ "--dot": `${DOT}em`, "--tallest": `${TALLEST}em` }}>
    <div class="flags ${told ? "" : "waits"}">${flags(marks, scale)}</div>
    <div class="dots">${dots(stacks)}</div>
    <div class="ticks" aria-hidden="true">
      ${ticksOf(scale, tickText).map(({ at, text }) => html`<span style=${{ left: along(at) }}>${text}</span>`)}
    </div>
    <div class="beyond">
      <span>${below > 0 && `← ${some(below)} lower`}</span>
      <span>${above > 0 && `${some(above)} higher →`}</span>
      ${isOwn && stacks.map(({ at }) => html`<span class="yours" style=${{ "--at": along(at) }}>yours</span>`)}
    </div>
  </div>`;
}
