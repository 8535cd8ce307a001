// The line under a question, which says where it stands.
import { html } from "../../../../vendor/ui.js";
import { counted, whole } from "../../../base/numbers.js";
import { answered, collecting, tally } from "../asking.js";

/** @param {number} all @param {number | null} right null until the truth is told */
function classResult(all, right) {
  if (!all) return "Nobody answered.";
  return right === null
    ? `${counted(all, "answer")}.`
    : `${whole(right)} of ${whole(all)} got it right.`;
}

/**
 * @param {{right: number | null, children: unknown}} props
 *   how many of the class were right, once that is told; and what a screen of one's own says
 */
export function Standing({ right, children }) {
  const all = answered.value ?? 0;
  if (collecting.value) {
    return html`<p class="standing counting">
      <span><b data-testid="answered">${whole(all)}</b> ${all === 1 ? "has" : "have"} answered</span>
    </p>`;
  }
  return html`<p class="standing" role="status">${tally.value ? classResult(all, right) : children}</p>`;
}
