// The exercises, one at a time, and handing them in.
import { html, signal } from "../../../vendor/ui.js";
import { download, fileName } from "../../base/download.js";
import { counted } from "../../base/numbers.js";
import { showNotice } from "../../store/state.js";
import { Dialog } from "../../ui/controls/Dialog.js";
import { inputOf, Select } from "../../ui/controls/fields.js";
import { Box, focusBlank } from "../practice/Box.js";
import { Question } from "../practice/Question.js";
import { placeholderOf, Table } from "../practice/Table.js";
import { IN_A_COURSE, report, reported } from "./course.js";
import { orSayWhy } from "../../store/problems.js";
import { answersTo, handIn, keyOf, place, readingOf, sheets, type, typed, work } from "./work.js";

/** @import {Blank} from "../practice/task.js" */
/** @import {Homework} from "./documents.js" */

const chosen = signal(/** @type {Blank | null} */ (null));
const handing = signal(false);

/** @param {KeyboardEvent} event @param {Blank} blank */
function move(event, blank) {
  const { blanks } = sheets.value[place.value];
  const by = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || event.isComposing) return;
  event.preventDefault();
  const following = blanks[blanks.indexOf(blank) + by];
  if (following) focusBlank(following, inputOf(event).closest(".picture"));
}

/** The focus goes to the top, where a phone's user starts reading. */
function goOn() {
  place.value++;
  /** @type {HTMLElement} */ (document.querySelector(".chooser select")).focus();
}

/** A number is not faulted while it is being typed. @param {Blank} blank */
function problemIn(blank) {
  const reading = readingOf(place.value, blank);
  return blank !== chosen.value && reading && "problem" in reading ? reading.problem : undefined;
}

/** @param {{blank: Blank} & Record<string, unknown>} props */
const AnswerBox = ({ blank, ...attributes }) =>
  html`<${Box}
    blank=${blank}
    text=${typed.value[keyOf(place.value, blank)] ?? ""}
    verdict=${problemIn(blank) && "unreadable"}
    isCurrent=${blank === chosen.value}
    onChoose=${() => (chosen.value = blank)}
    onType=${type}
    onKey=${move}
    ...${attributes}
  />`;

/** @param {{homework: Homework}} props */
function HandingIn({ homework }) {
  const close = () => (handing.value = false);
  function save() {
    const name = `${fileName(`${work.value?.title} ${work.value?.student}`)}.json`;
    download(name, JSON.stringify(handIn()));
    close();
    showNotice({ text: `Your answers are in ${name}. Now give that file to your lecturer.` });
  }
  const send = () => orSayWhy(() => report(homework)).then(close);
  return html`<${Dialog} title="Hand in" onClose=${close}>
    <div class="stack">
      <p>Student ID: <b>${work.value?.student}</b></p>
      <ol>
        ${sheets.value.map(({ title, blanks }, i) => {
          const left = blanks.length - answersTo(i).length;
          const missing = html`<b>${counted(left, "blank")} without a number</b>`;
          return html`<li>${title}: ${left ? missing : "filled in"}</li>`;
        })}
      </ol>
      <p>${IN_A_COURSE ? "After this, you cannot change your answers." : "Give the file to your lecturer."}</p>
      <button class="primary" onClick=${IN_A_COURSE ? send : save}>
        ${IN_A_COURSE ? "Hand in now" : "Save the file"}
      </button>
    </div>
  <//>`;
}

/** @param {{homework: Homework, onLeave: () => void}} props */
export function Answering({ homework, onLeave }) {
  if (reported.value !== null)
    return html`<div class="entrance card stack" role="status">
      <h1>${work.value?.title}</h1>
      <p>You have handed this in. Your score is ${reported.value}%.</p>
    </div>`;
  const sheet = sheets.value[place.value];
  const { blanks, over, style } = sheet;
  const widths = { "--decimals": Math.max(4, style.decimals) };
  return html`<div class="practice homework">
    <div class="chooser row">
      <h1>${work.value?.title}</h1>
      <${Select}
        label="Exercise"
        value=${`${place.value}`}
        choices=${sheets.value.map(({ title }, i) => ({ name: `${i}`, label: `${i + 1}. ${title}` }))}
        onChange=${(/** @type {string} */ name) => (place.value = Number(name))}
      />
      <span class="away">ID ${work.value?.student}</span>
      ${!IN_A_COURSE && html`<button onClick=${onLeave}>Change ID</button>`}
      <button class="primary" onClick=${() => (handing.value = true)}>Hand in</button>
    </div>
    <${Question}
      key=${place.value}
      sheet=${sheet}
      current=${blanks.find((blank) => blank === chosen.value) ?? blanks[0]}
      Box=${AnswerBox}
    />
    <section class="work card" aria-label="Answers" data-over=${over} style=${widths}>
      <div class="scrolls">
        ${sheet.tables().map(
          (table) => html`<${Table}
            table=${table}
            fill=${(/** @type {Blank} */ blank) => html`<${AnswerBox}
              blank=${blank}
              placeholder=${placeholderOf(blank, over)}
            />`}
          />`,
        )}
      </div>
      <footer>
        <p class="filled" role="status">
          ${blanks.map(problemIn).find(Boolean) ?? `${answersTo(place.value).length} of ${blanks.length} filled in`}
        </p>
        ${place.value + 1 < sheets.value.length && html`<button onClick=${goOn}>Next exercise</button>`}
      </footer>
    </section>
    ${handing.value && html`<${HandingIn} homework=${homework} />`}
  </div>`;
}
