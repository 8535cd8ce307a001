// The Practice page: choose an exercise, fill in its blanks, have them marked.
import { html } from "../../../vendor/ui.js";
import { linkTo } from "../../base/link.js";
import { ROOT } from "../../base/site.js";
import { NumberBox, Select } from "../../ui/controls/fields.js";
import { goWith } from "../../features/navigation/handoff.js";
import { notation } from "../../store/display.js";
import { checkMyWorking, goTo, kinds, own } from "./address.js";
import { check, clear, current, help, markOf, sheet } from "./attempt.js";
import { BlankBox } from "./BlankBox.js";
import { focusBlank, SIGNS } from "./Box.js";
import { setupOf } from "./graph.js";
import { Question } from "./Question.js";
import { placeholderOf, Table } from "./Table.js";
import { Answer, Tutor } from "./Tutor.js";
import { lettered } from "../../store/names.js";

const OWN = { name: "own", label: "Check my working, from the Lab" };

async function openInTheLab() {
  const { task, graph, title } = sheet.value;
  if (graph) return location.assign(await linkTo({ version: 1, title, graph: setupOf(graph) }));
  const { inTheLab } = task;
  return goWith("", { ...inTheLab, view: { ...inTheLab.view, notation: notation.value } });
}

function Chooser() {
  const [kind, seed] = [sheet.value.kind, sheet.value.seed ?? 1];
  return html`<div class="chooser row">
    <${Select}
      label="Kind of exercise"
      value=${kind ?? OWN.name}
      choices=${(own.value ? [...kinds, OWN] : kinds).map((each) => ({ ...each, label: lettered(each.label) }))}
      onChange=${(/** @type {string} */ name) => (name === OWN.name ? checkMyWorking() : goTo(name, seed))}
    />
    ${
      kind &&
      html`<label class="field">
        Number
        <${NumberBox}
          label="Number"
          integer
          value=${seed}
          onChange=${(/** @type {number} */ number) => goTo(kind, number)}
        />
      </label>
        <button onClick=${() => goTo(kind, (seed + 1) % 2 ** 32)}>Next exercise</button>`
    }
    <button class="away" onClick=${openInTheLab}>Open in the Lab</button>
    <a class="button" href="${ROOT}worksheet${kind ? `?kinds=${kind}` : ""}">Worksheets</a>
  </div>`;
}

function Score() {
  const verdicts = sheet.value.blanks.map((blank) => markOf(blank)?.verdict);
  const count = (/** @type {string} */ verdict) =>
    verdicts.filter((each) => each === verdict).length;
  const others = /** @type {const} */ (["carried", "wrong"]).filter(count);
  return html`<p class="score" role="status">
    <span>
      ${
        count("right") === verdicts.length
          ? html`<b>✓ All ${verdicts.length} right</b>`
          : `${count("right")} of ${verdicts.length} right`
      }
    </span>
    ${others.map(
      (verdict) =>
        html` <span data-verdict=${verdict}>
          <span aria-hidden="true">${SIGNS[verdict]} </span>${count(verdict)} ${verdict}
        </span>`,
    )}
  </p>`;
}

/** Checks, and goes to the first answer that needs another look. */
async function checkAll() {
  await check();
  const { blanks } = sheet.value;
  const open =
    blanks.find((blank) => ["wrong", "unreadable"].includes(markOf(blank)?.verdict ?? "")) ??
    blanks.find((blank) => !markOf(blank));
  if (open) focusBlank(open);
}

function Work() {
  const { over, style } = sheet.value;
  return html`<section
    class="work card"
    aria-label="Answers"
    data-over=${over}
    style=${{ "--decimals": Math.max(4, style.decimals) }}
  >
    <div class="scrolls">
      ${sheet.value.tables().map(
        (table) =>
          html`<${Table}
            table=${table}
            fill=${(/** @type {import("./task.js").Blank} */ blank) =>
              html`<${BlankBox}
                blank=${blank}
                placeholder=${placeholderOf(blank, over)}
              />`}
          />`,
      )}
    </div>
    <footer>
      <button class="primary" onClick=${checkAll}>Check</button>
      <${Score} />
      <button onClick=${clear}>Clear</button>
    </footer>
  </section>`;
}

export function Practice() {
  const acting = help.value === "answer" && current.value.role !== "metric";
  const question = html`<${Question} sheet=${sheet.value} current=${current.value} Box=${BlankBox} />`;
  return html`<div class="practice">
    <h1 class="for-readers">Practice: ${sheet.value.title}</h1>
    <${Chooser} />
    ${acting ? html`<div class="acted"><${Answer} /></div>` : question}
    <${Work} />
    ${!acting && html`<${Tutor} />`}
  </div>`;
}
