// A lesson on paper, one slide after another, with or without its answers.
import { html, signal, useLayoutEffect, useRef } from "../../../vendor/ui.js";
import { counted } from "../../base/numbers.js";
import { SelectField, Toggle } from "../../ui/controls/fields.js";
import { useSize } from "../../ui/controls/size.js";
import { mount } from "../../ui/shell/mount.js";
import { oneAtATime } from "../../features/surface/asking.js";
import { fetchLesson, LESSONS } from "../lessons/slides.js";
import { plainText, Prose } from "../lessons/Prose.js";
import { scriptOf, Text, Title } from "../lessons/Script.js";
import { countParts } from "./Picture.js";
import { stillOf } from "./studio.js";

/**
 * @import {Still} from "./studio.js"
 * @typedef {object} Handout
 * @property {Api.Schemas["Lesson"]} lesson
 * @property {boolean} answers
 * @property {(Still | Error | null)[]} stills of the slides so far; null for one of words alone
 */

// Paper is white, whatever the theme.
document.documentElement.dataset.theme = "light";

const CHOICES = LESSONS.map(({ slug, heading, lecture }) => ({
  name: slug,
  label: plainText(heading),
  group: lecture,
}));

const query = new URLSearchParams(location.search);
const order = signal({
  slug: query.get("lesson") ?? LESSONS[0]?.slug,
  answers: query.get("answers") === "true",
});
const handout = signal(/** @type {Handout | null} */ (null));
const problem = signal("");

const draw = oneAtATime(async () => {
  const wanted = order.value;
  const { slug, answers } = wanted;
  if (!LESSONS.some((lesson) => lesson.slug === slug))
    return (problem.value = `There is no lesson “${slug}” to print. Choose one from the list.`);
  const lesson = await fetchLesson(slug).catch((error) => void (problem.value = error.message));
  if (!lesson) return;
  document.title = `${plainText(lesson.heading)} · ${answers ? "Answers" : "Handout"} · Backprop Lab`;
  /** @type {Handout["stills"]} */
  let stills = [];
  while (order.value === wanted) {
    handout.value = { lesson, answers, stills };
    const slide = lesson.slides[stills.length];
    if (!slide) return;
    const still = countParts(slide, slide.show)
      ? await stillOf(lesson, stills.length, answers).catch((error) => error)
      : null;
    stills = [...stills, still];
  }
});

/** @param {Partial<typeof order.value>} changes */
function choose(changes) {
  const { slug, answers } = (order.value = { ...order.value, ...changes });
  const chosen = new URLSearchParams({ lesson: slug, ...(answers && { answers: "true" }) });
  history.replaceState(null, "", `?${chosen}`);
  handout.value = null;
  problem.value = "";
  draw();
}

/** @param {{still: Still | Error | undefined}} props */
function Figure({ still }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (still && "copy" in still) frame.current?.replaceChildren(still.copy);
  }, [still]);
  if (!still) return html`<p class="missing">This picture is still being drawn.</p>`;
  if (still instanceof Error)
    return html`<p class="missing">This picture could not be drawn. ${still.message}</p>`;
  return html`<div
    class="still"
    data-shape=${still.shape}
    role="img"
    aria-label=${still.label}
    ref=${frame}
  />`;
}

/** @param {{handout: Handout}} props */
function Pages({ handout: { lesson, answers, stills } }) {
  const [paper, { width }] = useSize();
  return html`<div class="handout" ref=${paper} style=${{ "--width": width }}>
    <h1><${Prose} nodes=${lesson.heading} />${answers && html` <small>with answers</small>`}</h1>
    ${lesson.slides.map((slide, index) => {
      const [script, still] = [scriptOf(lesson, index), stills[index]];
      const epoch = still && "epoch" in still && still.epoch;
      return html`<article>
        <h2>
          <span><${Title} script=${script} /></span>
          ${!!epoch && html`<small>after ${counted(epoch, "epoch")}</small>`}
        </h2>
        <${Text} script=${script} answers=${answers} />
        ${countParts(slide, slide.show) > 0 && html`<${Figure} still=${still} />`}
      </article>`;
    })}
  </div>`;
}

function Page() {
  const now = handout.value;
  const ready = !!now && now.stills.length === now.lesson.slides.length;
  const progress = now && `Drawing slide ${now.stills.length + 1} of ${now.lesson.slides.length}…`;
  return html`<div class="handout-order row" aria-busy=${!ready && !problem.value}>
      <${SelectField}
        label="Lesson"
        value=${order.value.slug}
        choices=${CHOICES}
        onChange=${(/** @type {string} */ slug) => choose({ slug })}
      />
      <${Toggle}
        label="With answers"
        value=${order.value.answers}
        onChange=${(/** @type {boolean} */ answers) => choose({ answers })}
      />
      <button class="primary" disabled=${!ready} onClick=${() => print()}>Print</button>
      <p role="status">${problem.value || (!ready && progress)}</p>
    </div>
    ${now && html`<${Pages} handout=${now} />`}`;
}

mount(html`<${Page} />`);
draw();
