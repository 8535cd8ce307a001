// The text of a slide, as large as its room allows.
import { html, useLayoutEffect, useRef } from "../../../vendor/ui.js";
import { presenting } from "../../features/present/mode.js";
import { notation } from "../../store/display.js";
import { isOpen, leading, mine, posed, tally } from "./asking.js";
import { cursor, isTold } from "./player.js";
import { crowdText, CrowdWords } from "./crowd/CrowdWords.js";
import { Prose } from "./Prose.js";
import { isAskedInWords, Question } from "./questions/Question.js";
import { comesLast } from "./Script.js";
import { Task, verdict } from "./Task.js";

/** Sizes in rem. */
const [LEAST, MOST, MOST_PRESENTING, STEP] = [1, 1.45, 1.65, 0.05];
/** A slide with a question folds some text away, rather than go below this. */
const LEAST_UNFOLDED = 1.1;

/** @param {HTMLElement} box @param {number} most @param {number} least @returns {boolean} whether it fits */
function shrink(box, most, least) {
  for (let size = most; size > least - STEP / 2; size -= STEP) {
    box.style.fontSize = `${Math.max(LEAST, size)}rem`;
    box.classList.toggle("smallest", size < LEAST + STEP / 2);
    if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1)
      return true;
  }
  return false;
}

/** @param {HTMLElement} box @param {number} most @param {boolean} mayFold */
function fit(box, most, mayFold) {
  box.classList.remove("folded");
  let fits = shrink(box, most, mayFold ? LEAST_UNFOLDED : LEAST);
  if (!fits && mayFold) {
    box.classList.add("folded");
    fits = shrink(box, LEAST_UNFOLDED, LEAST);
  }
  box.tabIndex = fits ? -1 : 0;
}

/** @param {{slide: import("./scenes.js").Slide, windowSize: string}} props */
export function Words({ slide, windowSize }) {
  const { heading, sections, values, task } = slide;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const posing = !!task && cursor.value === 0;
  const told = isTold.value;
  const polls = isAskedInWords();
  const stage =
    polls && JSON.stringify([told, isOpen.value, leading.value, !tally.value, mine.value]);
  useLayoutEffect(() => {
    const most = presenting.value ? MOST_PRESENTING : MOST;
    const refit = () => box.current && fit(box.current, most, polls);
    refit();
    // A question follows its own signals, and may be drawn just after this.
    if (polls) queueMicrotask(refit);
    // That layout has asked for any font that the text lacks. WebKit fires no event when it comes.
    if (document.fonts.status === "loading") document.fonts.ready.then(refit);
  }, [
    slide,
    windowSize,
    posing,
    presenting.value,
    notation.value,
    verdict.value,
    posed.value,
    stage,
    crowdText.value,
  ]);

  /** What is still to be revealed keeps its room, so that nothing jumps. @param {Api.Schemas["Section"]} section */
  function part({ name, nodes }) {
    if (name === "Solution" && posing) return null;
    const waits = comesLast(slide, name) && !told;
    return html`<div class="section ${name.toLowerCase()} ${waits ? "waits" : ""}">
      ${name && name !== "Then" && html`<h2>${name}</h2>`}<${Prose} nodes=${nodes} values=${values} />
    </div>`;
  }
  /** A question's words stand with the text, which leaves a column to its answers. @param {{name: string}} section */
  const leads = ({ name }) => !name || (polls && name === "Predict");
  const asked = sections.filter((section) => !leads(section));
  return html`<section class="slide-words" ref=${box} aria-label="Text" aria-live="polite">
    <div class="telling">
      <h1><${Prose} nodes=${heading} /></h1>
      ${sections.filter(leads).map(part)}
    </div>
    ${
      (polls || asked.length > 0) &&
      html`<div class="asking"><${Question} values=${values} told=${told} />${asked.map(part)}</div>`
    }
    ${posing && !(slide.question?.crowd && leading.value) && html`<${Task} task=${task} />`}
    ${slide.question?.crowd && html`<${CrowdWords} />`}
  </section>`;
}
