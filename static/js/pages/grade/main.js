// Grading: drop the files, and get the gradebook, the feedback and the class's mistakes.
import { html, signal } from "../../../vendor/ui.js";
import { bytesOf } from "../../base/bytes.js";
import { download, fileName } from "../../base/download.js";
import { counted } from "../../base/numbers.js";
import { DisplayMenu } from "../../features/display/DisplayMenu.js";
import { PresentButton } from "../../features/present/PresentButton.js";
import { Dialog } from "../../ui/controls/Dialog.js";
import { TextBox } from "../../ui/controls/fields.js";
import { mount } from "../../ui/shell/mount.js";
import { orSayWhy } from "../../store/problems.js";
import { homeworkAt } from "../homework/documents.js";
import { Uses } from "../worksheet/Uses.js";
import { files, gradeAll, homework, outcome, progress, startAgain, take } from "./grading.js";
import { Habits } from "./Habits.js";

const feedback = signal("");

function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => take([...(input.files ?? [])]);
  input.click();
}

/** @param {string} link */
const useLink = (link) =>
  orSayWhy(async () => {
    homework.value = await homeworkAt(link);
    await gradeAll();
  });

function Files() {
  const [title, now] = [`${homework.value?.title ?? "Homework"}`, outcome.value];
  // The mark at the start tells Excel that this is UTF-8.
  const saveGrades = () => download(`${fileName(title)}-grades.csv`, `\ufeff${now?.gradebook}`);
  const saveFeedback = () =>
    download(`${fileName(title)}-feedback.zip`, new Blob([bytesOf(`${now?.feedback}`)]));
  const status = now
    ? `${counted(now.grades.length, "student")} graded, ${counted(now.skipped.length, "file")} skipped`
    : `${counted(files.value.length, "file")} to grade`;
  return html`<section class="order card" aria-label="Files">
    <${Uses} current="Grade" />
    <p>Drop the homework file and the hand-ins anywhere here. A zip from Moodle or Canvas works too.</p>
    <button class=${now ? "" : "primary"} onClick=${chooseFiles}>Choose files</button>
    ${
      homework.value
        ? html`<p>Homework: <b>${title}</b></p>`
        : html`<label class="stack">No homework file? Paste its link<${TextBox} text="" onCommit=${useLink} /></label>`
    }
    <p role="status" data-tone="quiet">${progress.value || status}</p>
    <div class="outputs">
      <button class=${now ? "primary" : ""} disabled=${!now?.grades.length} onClick=${saveGrades}>Gradebook</button>
      <button disabled=${!now?.grades.length} onClick=${saveFeedback}>Feedback</button>
    </div>
    <button onClick=${startAgain}>Start again</button>
  </section>`;
}

/** The names stay folded away, since the mistakes may be shown to the room. */
function Results() {
  if (!outcome.value) return null;
  const { habits, grades, skipped } = outcome.value;
  return html`<section class="pages" aria-label="Results" tabindex="0">
    <div class="paper results stack">
      <${Habits} habits=${habits} of=${grades.length} notation=${homework.value?.notation} />
      ${
        skipped.length > 0 &&
        html`<details>
          <summary>${counted(skipped.length, "skipped file")}</summary>
          <ul>${skipped.map(({ file, message }) => html`<li><b>${file}</b>: ${message}</li>`)}</ul>
        </details>`
      }
      <details>
        <summary>${counted(grades.length, "student")}</summary>
        <table>
          <thead><tr><th>ID</th><th>grade</th><th>file</th></tr></thead>
          <tbody>
            ${grades.map(
              (each) => html`<tr>
                <td>
                  <button title="Feedback" onClick=${() => (feedback.value = each.feedback)}>${each.student}</button>
                </td>
                <td class="percent">${each.percent}%</td>
                <td>${each.file}</td>
              </tr>`,
            )}
          </tbody>
        </table>
      </details>
    </div>
    ${
      feedback.value &&
      html`<${Dialog} title="Feedback" onClose=${() => (feedback.value = "")}>
        <p class="feedback">${feedback.value}</p>
      <//>`
    }
  </section>`;
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  take([...(event.dataTransfer?.files ?? [])]);
});
mount(
  html`<div class="worksheet"><${Files} /><${Results} /></div>`,
  html`<${DisplayMenu} only=${[]} /><${PresentButton} keys=${[]} />`,
);
