// The presenter's window: what the lecturer needs and the room must not see.
import { html, render } from "../../../vendor/ui.js";
import { whole } from "../../base/numbers.js";
import { BACK_KEYS, NEXT_KEYS, useKeys } from "../../ui/shell/keys.js";
import { Prose } from "../lessons/Prose.js";
import { REVEALED, Text, Title } from "../lessons/Script.js";
import { Clock } from "./Clock.js";
import { report, send, trouble } from "./lecture.js";

/** @import {Report} from "../lessons/speakerWindow.js" */

// As in Present, the type is large, and ↓ and ↑ are the clicker's in a window of any width.
document.documentElement.toggleAttribute("data-present", true);

const [next, back] = [() => send("PageDown"), () => send("PageUp")];
/** @type {import("../../ui/shell/keys.js").Shortcut[]} */
const KEYS = [
  { keys: NEXT_KEYS, does: "Next", run: next },
  { keys: BACK_KEYS, does: "Back", run: back },
  ...[" ", "]", "[", "Home", "F5", "b", ".", "m", "c", "a", "j"].map((key) => ({
    keys: [key],
    does: "As in the lecture",
    run: () => send(key),
  })),
];

/** @param {{report: Report}} props */
function ThisSlide({ report: { script, told, strayed } }) {
  const { notes, sections, values, own } = script;
  const asked = sections.filter(({ name }) => name && !REVEALED.includes(name));
  const answers = sections.filter(({ name }) => REVEALED.includes(name));
  return html`<section class="card" aria-label="This slide" tabindex="0">
    <h2>${notes.length ? "Notes" : "No notes on this slide"}</h2>
    <div class="script"><${Prose} nodes=${notes} values=${values} own=${own} /></div>
    ${
      (asked.length > 0 || script.question) &&
      html`<h2>Asked</h2>
        <${Text} script=${{ ...script, sections: asked }} answers />`
    }
    ${
      answers.length > 0 &&
      html`<h2>${told ? "On the screen now" : "Still to come"}</h2>
        <${Text} script=${{ ...script, sections: answers, question: undefined }} answers />`
    }
    ${strayed && html`<p><b>The slide was changed. These numbers are those of the original.</b></p>`}
  </section>`;
}

/** @param {{upcoming: Report["upcoming"]}} props */
const NextSlide = ({ upcoming }) =>
  html`<section class="card" aria-label="Next slide" tabindex="0">
    <h2>${upcoming?.lesson ? html`Next lesson: <${Prose} nodes=${upcoming.lesson} />` : "Next slide"}</h2>
    ${upcoming === null && html`<p>This is the last slide.</p>`}
    ${
      upcoming &&
      html`<h3><${Title} script=${upcoming.script} /></h3>
        <${Text} script=${upcoming.script} answers=${false} />`
    }
  </section>`;

/** @param {{report: Report}} props */
const Place = ({ report: { lesson, slides, script } }) =>
  html`<div>
    <p data-tone="quiet"><${Prose} nodes=${lesson} />, slide ${script.number} of ${slides}</p>
    <h1><${Title} script=${script} /></h1>
  </div>`;

/** @param {{report: Report | null}} props */
function Status({ report }) {
  if (trouble.value) return html`<b class="trouble">${trouble.value}</b>`;
  if (!report) return "No slide is on show. Choose a lesson in the lecture's tab.";
  const { press, answered, collecting } = report;
  return html`<span data-tone="quiet">Next press: </span><b data-testid="next-press">${press}</b>
    ${
      answered !== null &&
      html`<span class="answered">
        The question is ${collecting ? "open" : "closed"}. Answers: <b>${whole(answered)}</b>
      </span>`
    }`;
}

function Page() {
  useKeys(KEYS);
  const now = report.value;
  return html`<div class="speaker">
    <header>${now ? html`<${Place} report=${now} />` : html`<h1>Presenter's window</h1>`}<${Clock} /></header>
    ${
      now &&
      html`<div class="sides" key=${JSON.stringify([now.lesson, now.script.number])}>
        <${ThisSlide} report=${now} /><${NextSlide} upcoming=${now.upcoming} />
      </div>`
    }
    <footer>
      <button disabled=${!!trouble.value} onClick=${back}><span aria-hidden="true">‹ </span>Back</button>
      <button class="next primary" disabled=${!!trouble.value} onClick=${next}>
        Next<span aria-hidden="true"> ›</span>
      </button>
      <p role="status"><${Status} report=${now} /></p>
    </footer>
  </div>`;
}

// Not `mount`, whose notices would start an engine on a static site.
render(html`<${Page} />`, /** @type {Element} */ (document.getElementById("page")));
