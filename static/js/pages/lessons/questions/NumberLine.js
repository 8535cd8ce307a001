// Guesses of a number as dots along a line. The truth is marked over it, and the known mistakes under it.
import { html } from "../../../../vendor/ui.js";
import { letterOf } from "../../../base/names.js";
import { whole } from "../../../base/numbers.js";
import { tickText } from "../../../ui/plot/frame.js";
import { matchOf, scaleFor, spread, stacksOf, ticksOf } from "./guesses.js";

/** @typedef {import("./guesses.js").Landmark & {text: string, name?: string}} Marked the truth has no name */

/** In em: a dot's width, and the height of the tallest stack. */
const [DOT, TALLEST] = [0.55, 3.2];
/** As shares of the line: the width of a mistake's letter, and of a character. */
const [LETTER, CHARACTER] = [0.09, 0.04];

/** @param {number} share */
const along = (share) => `${100 * share}%`;

/**
 * Wrong guesses are hollow, over the right ones. A stack that is too tall for whole dots closes up into a bar.
 * @param {ReturnType<typeof stacksOf>["stacks"]} stacks
 */
function dots(stacks) {
  const most = Math.max(...stacks.map(({ count }) => count));
  const step = Math.min(DOT, (TALLEST - DOT) / (most - 1));
  /** @param {number} at @param {number} count @param {string} look */
  const stack = (at, count, look) =>
    html`<i
      class="stack ${look} ${step < DOT ? "closed-up" : ""}"
      data-count=${count}
      style=${{ left: along(at), height: `${DOT + (count - 1) * step}em` }}
    />`;
  return stacks.map(({ at, count, right }) => [
    right < count && stack(at, count, "hollow"),
    right > 0 && stack(at, right, ""),
  ]);
}

/** @param {number} below @param {number} above @param {boolean} isOwn */
function offScale(below, above, isOwn) {
  const count = below + above;
  const who = isOwn ? "yours is" : `${whole(count)} ${count === 1 ? "guess" : "guesses"}`;
  const side = below && above ? "center" : below ? "left" : "right";
  return html`<p style=${{ textAlign: side }}>${below > 0 && "← "}${who} off the scale${above > 0 && " →"}</p>`;
}

/**
 * The marks keep their room until they are `told`.
 * @param {{guesses: number[], isOwn: boolean, marks: Marked[], told: boolean}} props
 *   `isOwn`: the only guess is this student's
 */
export function NumberLine({ guesses, isOwn, marks, told }) {
  const scale = scaleFor(guesses, marks, told);
  const truth = marks.find(({ name }) => !name);
  const mistakes = marks.filter(({ name }) => name).sort((a, b) => a.value - b.value);
  /** @param {Marked | undefined} mark @returns {(guess: number) => boolean} */
  const fits = (mark) => (guess) => matchOf(guess, marks) === mark;
  const { stacks, below, above } = stacksOf(guesses, scale, told ? fits(truth) : undefined);
  const places = told ? mistakes.map(({ value }) => scale(value)) : [];
  const letters = spread(places, LETTER);
  const ticks = ticksOf(scale, tickText).filter(({ at, text }) =>
    letters.every((place) => Math.abs(place - at) > (LETTER + text.length * CHARACTER) / 2),
  );
  const waits = told ? "" : "waits";
  const countOf = (/** @type {Marked} */ mark) => whole(guesses.filter(fits(mark)).length);

  /** @param {Marked} mistake @param {number} i */
  const row = (mistake, i) =>
    html`<li>
      <b class="letter">${letterOf(i)}</b>
      <span>${mistake.name}: ${mistake.text}</span>
      ${!isOwn && html`<b class="count" title="How many answered this">${countOf(mistake)}</b>`}
    </li>`;
  return html`<div class="number-line" style=${{ "--dot": `${DOT}em`, "--tallest": `${TALLEST}em` }}>
    ${
      truth &&
      html`<b class="truth ${waits}" style=${{ "--at": along(scale(truth.value)) }}>
      <span>✓ ${truth.text}</span>
    </b>`
    }
    <div class="dots">${dots(stacks)}</div>
    <div class="ticks" aria-hidden="true">
      ${ticks.map(({ at, text }) => html`<span style=${{ left: along(at) }}>${text}</span>`)}
      ${places.map(
        (at, i) =>
          html`<i style=${{ left: along(at) }} />
          <b class="letter" style=${{ left: along(letters[i]) }}>${letterOf(i)}</b>`,
      )}
    </div>
    <div class="beyond">
      ${below + above > 0 && offScale(below, above, isOwn)}
      ${isOwn && stacks.map(({ at }) => html`<b class="yours" style=${{ "--at": along(at) }}>yours</b>`)}
    </div>
    ${mistakes.length > 0 && html`<ul class="known-mistakes ${waits}">${mistakes.map(row)}</ul>`}
  </div>`;
}
