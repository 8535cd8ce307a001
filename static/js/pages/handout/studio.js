// The store holds one slide at a time. So each is set up and drawn out of sight, and then copied.
import { batch, effect, html, render } from "../../../vendor/ui.js";
import { engineIsReady } from "../../base/loading.js";
import { arrive } from "../../store/clock.js";
import { hideControls, showView } from "../../store/display.js";
import { showRound } from "../../store/graph.js";
import { completeViews, inTurn, waiting } from "../../store/requests.js";
import { dismissNotice, notice, shown } from "../../store/state.js";
import { fontsLoaded, stacked } from "../../ui/controls/size.js";
import { closeQuestion, pose } from "../lessons/asking.js";
import { presses, showing, strayed } from "../lessons/player.js";
import { hiddenOn } from "../lessons/controls.js";
import { sceneOf } from "../lessons/scenes.js";
import { scriptOf } from "../lessons/Script.js";
import { Picture, shapeOf } from "./Picture.js";

/** @typedef {{copy: HTMLElement, shape: string, label: string, epoch?: number}} Still */

/** A panel asks for its numbers only once it is on the page, so one quiet frame proves nothing. */
const QUIET_FRAMES = 4;

// A picture keeps a wide window's layout, though paper and phones are narrow. The page around it adapts.
for (const { href, cssRules } of document.styleSheets) {
  for (const rule of /(shell|handout)\.css$/.test(href ?? "") ? [] : cssRules)
    if (rule instanceof CSSMediaRule && rule.conditionText.includes("-width"))
      rule.media.mediaText = rule.conditionText.includes("min-width") ? "all" : "not all";
}
effect(() => void (stacked.value &&= false));
// Canvases follow this, and a printer is finer than a screen.
window.devicePixelRatio = 2;

const studio = document.body.appendChild(document.createElement("div"));
Object.assign(studio, { className: "studio still", inert: true });

/** The store shows a refusal and goes on. The picture would then not be the one that the text tells of. */
function stopIfRefused() {
  if (notice.value?.failed) throw new Error(notice.value.text);
}

const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

async function settled() {
  const busy = () =>
    waiting.value ||
    !engineIsReady.value ||
    !fontsLoaded.value ||
    document.fonts.status === "loading" ||
    studio.querySelector("[aria-busy=true]") ||
    [...studio.querySelectorAll("img")].some((image) => !image.complete);
  for (let quiet = 0; quiet < QUIET_FRAMES; quiet = busy() ? 0 : quiet + 1) {
    await nextFrame();
    stopIfRefused();
  }
}

let copies = 0;

/** A clone lacks what its canvases show, and must not share its ids. @param {Element} drawn */
function copyOf(drawn) {
  const copy = /** @type {HTMLElement} */ (drawn.cloneNode(true));
  const canvases = drawn.querySelectorAll("canvas");
  copy.querySelectorAll("canvas").forEach((canvas, i) => {
    if (canvas.width && canvas.height) canvas.getContext("2d")?.drawImage(canvases[i], 0, 0);
  });
  for (const named of copy.querySelectorAll("[id]")) {
    const clipped = copy.querySelectorAll(`[clip-path="url(#${named.id})"]`);
    named.id = `copy-${copies++}`;
    for (const each of clipped) each.setAttribute("clip-path", `url(#${named.id})`);
  }
  copy.inert = true;
  return copy;
}

/**
 * A slide that asks for a start has a surface of its own, which is drawn only for the question on show.
 * @param {import("../lessons/slides.js").Showing} now
 * @param {boolean} ended
 */
const putOnShow = (now, ended) =>
  batch(() => {
    showing.value = now;
    pose("", now.slide.question);
    closeQuestion();
    presses.value = ended ? now.clicks.length : 0;
    strayed.value = false;
  });

/**
 * @param {Api.Schemas["Lesson"]} lesson
 * @param {number} index
 * @param {boolean} ended whether it is shown after its last click
 * @returns {Promise<Still>}
 */
export async function stillOf(lesson, index, ended) {
  const slide = lesson.slides[index];
  try {
    const scene = await sceneOf(slide);
    batch(() => {
      showView({ ...slide.experiment?.view, notation: scriptOf(lesson, index).own });
      hideControls(hiddenOn(slide));
      showRound(null);
      scene.enter();
    });
    for (const planned of ended ? slide.clicks : [])
      while (!(await scene.perform(planned, () => true))) stopIfRefused();
    while (scene.race?.busy.value) await nextFrame();
    if (slide.question?.crowd?.wants === "start")
      putOnShow({ lesson, index, slide, scene, clicks: slide.clicks }, ended);
    arrive();
    const shape = (studio.dataset.shape = shapeOf(slide));
    render(html`<${Picture} lesson=${lesson} slide=${slide} scene=${scene} />`, studio);
    if (slide.experiment) inTurn(completeViews);
    await settled();
    const parts = [...studio.querySelectorAll(".shown > [aria-label], img")];
    const labels = parts.map((part) => part.ariaLabel ?? part.getAttribute("alt"));
    return {
      copy: copyOf(studio.children[0]),
      shape,
      label: scene.race ? "Compared runs" : labels.join(", "),
      epoch: slide.experiment
        ? shown.value.experiment.state.epoch
        : scene.race?.standing.value.epoch,
    };
  } finally {
    render(null, studio);
    showing.value = null;
    dismissNotice();
  }
}
