import { html, signal } from "../../../vendor/ui.js";
import { recall, store } from "../../base/storage.js";
import "../../store/preferences.js";
import { dismissNotice } from "../../store/state.js";
import { inputOf } from "../../ui/controls/fields.js";
import { mount } from "../../ui/shell/mount.js";
import { Answering } from "./Answering.js";
import { IN_A_COURSE, joinCourse } from "./course.js";
import { orSayWhy } from "../../store/problems.js";
import { homeworkAt } from "./documents.js";
import { begin, followOtherTabs, work } from "./work.js";

/** @import {Homework} from "./documents.js" */

/** The ID lasts as long as the tab, since the next person at this computer has another. */
const student = signal(recall("sessionStorage", "student") ?? "");

/** @param {Homework} homework */
async function start(homework) {
  await begin(homework, student.value);
  store("sessionStorage", "student", student.value);
  dismissNotice();
}

function leave() {
  store("sessionStorage", "student", "");
  work.value = null;
}

/** @param {{homework: Homework}} props */
function Page({ homework }) {
  if (work.value) return html`<${Answering} homework=${homework} onLeave=${leave} />`;
  return html`<form
    class="entrance card stack"
    onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), orSayWhy(() => start(homework)))}
  >
    <h1>${`${homework.title ?? "Homework"}`}</h1>
    <label class="stack">
      Your student ID
      <input
        type="text"
        required
        maxlength="100"
        autocapitalize="off"
        spellcheck=${false}
        value=${student.value}
        onInput=${(/** @type {Event} */ event) => (student.value = inputOf(event).value)}
      />
    </label>
    <p>Check it carefully: your ID decides your numbers. This browser keeps your answers as you type.</p>
    <button class="primary">Start</button>
  </form>`;
}

addEventListener("hashchange", () => location.reload());
await orSayWhy(async () => {
  const homework = await homeworkAt(location.hash);
  if (IN_A_COURSE) await joinCourse(homework);
  else {
    followOtherTabs();
    if (student.value) await orSayWhy(() => start(homework));
  }
  mount(html`<${Page} homework=${homework} />`);
});
