// A slide's words, standing still: for paper and for the presenter's window.
import { html } from "../../../vendor/ui.js";
import { PLAIN_NOTATION } from "../../store/display.js";
import { ownNotation } from "../../store/preferences.js";
import { Prose, written } from "./Prose.js";

/**
 * @typedef {Pick<Api.Schemas["Slide"], "heading" | "sections" | "notes" | "values" | "question" | "optional">
 *   & {own: Api.Notation, number: number}} Script `own`: its notation
 */

/** The sections of a slide that its last click reveals. */
export const REVEALED = ["Answer", "Solution", "Then"];

/**
 * Whether a section appears with the last click. A Solution appears with the first, unless balls are to roll.
 * @param {Api.Schemas["Slide"]} slide
 * @param {string} name
 */
export const comesLast = (slide, name) =>
  name === "Solution" ? !!slide.question?.crowd?.epochs : REVEALED.includes(name);

/** @param {Api.Schemas["Lesson"]} lesson @param {number} index @returns {Script} */
export function scriptOf(lesson, index) {
  const { heading, sections, notes, values, question, optional, notation } = lesson.slides[index];
  const own = { ...PLAIN_NOTATION, ...ownNotation(), ...notation };
  return { heading, sections, notes, values, question, optional, own, number: index + 1 };
}

/** @param {{script: Script}} props */
export const Title = ({ script: { number, heading, optional, own } }) =>
  html`${number}. <${Prose} nodes=${heading} own=${own} />${optional && " (optional)"}`;

/** @param {{script: Script, marked: boolean}} props */
function Choices({ script: { question, values, own }, marked }) {
  if (question?.takes === "number" && !marked) return html`<p class="to-fill">Your number:</p>`;
  if (question?.truth) return html`<p class="truth">✓ ${written(question.truth, own)}</p>`;
  if (!question?.choices) return null;
  return html`<ul class="to-tick">
    ${question.choices.map((nodes, index) => {
      const right = marked && question.right?.includes(index);
      return html`<li class=${right ? "right" : ""}>
        <span class="tick">${right && html`<span role="img" aria-label="Right:">✓</span>`}</span>
        <div><${Prose} nodes=${nodes} values=${values} own=${own} /></div>
      </li>`;
    })}
  </ul>`;
}

/** @param {{script: Script, answers: boolean}} props */
export function Text({ script, answers }) {
  const { sections, values, own } = script;
  /** @param {Api.Schemas["Section"]} section */
  const part = ({ name, nodes }) =>
    html`<div class="part ${name ? "set-off" : ""}">
      ${name && name !== "Then" && html`<b class="name">${name}:</b>`}
      <${Prose} nodes=${nodes} values=${values} own=${own} />
    </div>`;
  return html`<div class="script">
    ${sections.filter(({ name }) => !REVEALED.includes(name)).map(part)}
    <${Choices} script=${script} marked=${answers} />
    ${answers && sections.filter(({ name }) => REVEALED.includes(name)).map(part)}
  </div>`;
}
