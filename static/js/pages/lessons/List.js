// The lessons, lecture by lecture, with the student's progress.
import { html } from "../../../vendor/ui.js";
import { call } from "../../base/transport.js";
import { counted } from "../../base/numbers.js";
import { addressOf } from "../../features/navigation/BackToLesson.js";
import { goTo } from "./player.js";
import { LESSONS, prefetch } from "./slides.js";
import { progressOf } from "./progress.js";
import { Prose } from "./Prose.js";
import { Follower } from "./room/Room.js";
import { texFaults } from "./texFaults.js";

/** @type {Api.Schemas["Fault"][]} */
const ERRORS = (await Promise.all([call("lesson-mistakes"), texFaults()]))
  .flat()
  .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);

const RESTING_MS = 100;

/** @param {{lesson: Api.Schemas["Listed"]}} props */
function Entry({ lesson: { slug, heading, summary, slides, tasks } }) {
  const { seen, solved, last } = progressOf(slug);
  const count = seen.filter((index) => index < slides).length;
  const resume = last < slides - 1 ? last : 0;
  const done = count === slides;
  /** Staying on this page keeps full screen. @param {MouseEvent} event */
  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(slug, resume);
  }
  /** The pointer or the focus rests on a lesson before it is opened. @param {Event} event */
  function prepare({ target }) {
    const rests = () => /** @type {Element} */ (target).matches(":hover, :focus-within");
    setTimeout(() => rests() && prefetch([slug, resume]), RESTING_MS);
  }
  return html`<li onPointerEnter=${prepare} onFocusIn=${prepare}>
    <a class="card" href=${addressOf(slug, resume)} onClick=${follow} style=${{ "--seen": count / slides }}>
      <b><${Prose} nodes=${heading} /></b>
      <span class="progress" data-tone="quiet">
        ${done ? "✓ seen" : count ? `${count} of ${slides} seen` : counted(slides, "slide")}
        ${
          tasks > 0 &&
          (solved.length >= tasks
            ? ", solved"
            : `, ${counted(tasks - solved.length, "task")}${count ? " to do" : ""}`)
        }
      </span>
      <span class="summary" data-tone="quiet">${summary}</span>
    </a>
  </li>`;
}

export function List() {
  const lectures = [...new Set(LESSONS.map(({ lecture }) => lecture))];
  return html`<div class="lessons">
    <h1 class="for-readers">Lessons</h1>
    <${Follower} />
    ${
      ERRORS.length > 0 &&
      html`<section class="file-errors card">
      <h2>Errors in lesson files. Fix them and reload.</h2>
      <ul>${ERRORS.map(({ file, line, message }) => html`<li><b>${file}, line ${line}:</b> ${message}</li>`)}</ul>
    </section>`
    }
    ${lectures.map(
      (name) => html`<section>
        <h2>${name}</h2>
        <ol>
          ${LESSONS.filter(({ lecture }) => lecture === name).map((lesson) => html`<${Entry} lesson=${lesson} />`)}
        </ol>
      </section>`,
    )}
  </div>`;
}
