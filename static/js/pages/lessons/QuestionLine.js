// Guesses of a number as dots along a line, with the truth and the known mistakes over them.
import { html } from "../../../vendor/ui.js";
import { counted, whole } from "../../base/numbers.js";
import { tickText } from "../../ui/plot/frame.js";
import { scaleFor, stacksOf } from "./guesses.js";

/** @typedef {{value: number, label: unknown, isTruth: boolean}} Marked */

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
          <span>${mark.label}</span>
        </div>`,
    );
}

/** @param {{guesses: number[], marks: Marked[], told: boolean}} props the marks keep their room until told */
export function NumberLine({ guesses, marks, told }) {
  const landmarks = marks.map(({ value }) => value);
  const scale = scaleFor(guesses, landmarks);
  const { stacks, below, above } = stacksOf(guesses, scale);
  /** @param {string} side @param {number} count @param {string} arrow */
  const offTheEnd = (side, count, arrow) =>
    count > 0 &&
    html`<b class="beyond ${side}" role="img" aria-label="${counted(count, "answer")} ${side} the line's end">
      ${whole(count)}<br />${arrow}
    </b>`;
  return html`<div class="number-line" style=${{ "--dot": `${DOT}em`, "--tallest": `${TALLEST}em` }}>
    <div class="flags ${told ? "" : "waits"}">${flags(marks, scale)}</div>
    <div class="dots">
      ${dots(stacks)}${offTheEnd("below", below, "←")}${offTheEnd("above", above, "→")}
    </div>
    <div class="ticks" aria-hidden="true">
      ${scale.ticks(3).map((tick) => html`<span style=${{ left: along(scale(tick)) }}>${tickText(tick)}</span>`)}
    </div>
  </div>`;
}
