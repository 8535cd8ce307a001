// The button that has the engine check a task, and what the engine says.
import { effect, html, signal } from "../../../vendor/ui.js";
import { sendExperiment } from "../../base/calls.js";
import { short } from "../../store/decimals.js";
import { counted } from "../../base/numbers.js";
import { inTurn } from "../../store/requests.js";
import { experiment, pause } from "../../store/state.js";
import { send } from "./crowd/sending.js";
import { cursor, onShow, showing, solved } from "./player.js";
import { following } from "./asking.js";
import { note } from "./progress.js";

export const verdict = signal(/** @type {Api.Schemas["Verdict"] | null} */ (null));

// A verdict is on one answer to one task.
effect(() => {
  void [showing.value, onShow.value];
  verdict.value = null;
});

export function check() {
  pause();
  return inTurn(async () => {
    const now = showing.value;
    if (!now?.slide.task) return;
    send();
    const place = { slug: now.lesson.slug, slide: now.index };
    const found = await sendExperiment("lesson-task", experiment.value, place);
    if (showing.value !== now) return;
    verdict.value = found;
    // The lesson's own solution earns nothing.
    solved.value = found.passed && cursor.value === 0;
    if (solved.value) note(place.slug, "solved", place.slide);
  });
}

/** @param {number[]} row */
const cells = (row) =>
  row
    .slice(0, 8)
    .map((value) => short(value))
    .join(", ") + (row.length > 8 ? "…" : "");

/** @param {{verdict: Api.Schemas["Verdict"], hint: string}} props */
function Verdict({ verdict: { passed, mistakes, rows }, hint }) {
  if (passed) return html`<b>✓ That works.</b>`;
  return html`<b>✗ ${mistakes ? `${counted(mistakes, "row")} wrong.` : "Not yet."}</b> ${hint}
    ${
      rows.length > 0 &&
      html`<ul>
      ${rows.map(
        ({ inputs, targets, outputs }) =>
          html`<li>(${cells(inputs)}) gives ${cells(outputs)}, not ${cells(targets)}</li>`,
      )}
    </ul>`
    }`;
}

const promise = () =>
  !following.value && (solved.value ? "You solved it. Next goes on." : "Next shows a solution.");

/** @param {{task: Api.Schemas["Task"]}} props */
export const Task = ({ task }) =>
  html`<div class="checking">
    <button onClick=${check}>Check</button>
    <div class="verdict" role="status">
      ${
        verdict.value
          ? html`<${Verdict} verdict=${verdict.value} hint=${task.hint} />`
          : html`<span data-tone="quiet">${promise()}</span>`
      }
    </div>
  </div>`;
