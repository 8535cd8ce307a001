// The lecture's side of the presenter's window: opening it, telling it where things stand, and taking
// its keys. The window knows this tab as its `opener`, which lasts through a reload of either.
import { computed, effect, html, signal } from "../../../vendor/ui.js";
import { ROOT } from "../../base/site.js";
import { cover, makeRoomForWindow, presenting } from "../../features/present/mode.js";
import { notation } from "../../store/display.js";
import { round } from "../../store/graph.js";
import { names } from "../../store/names.js";
import { playing, showProblem, walk } from "../../store/state.js";
import { answered, collecting, following } from "./asking.js";
import { awaited, cursor, hasPressLeft, isTold, moving, showing, strayed } from "./player.js";
import { clickerPlace, fetchLesson } from "./slides.js";
import { pressWords } from "./pressWords.js";
import { goalIn } from "./scenes.js";
import { comesLast, scriptOf } from "./Script.js";

/**
 * @import {Showing} from "./slides.js"
 * @import {Script} from "./Script.js"
 * @typedef {{script: Script, lesson?: Api.Schemas["Node"][]}} Upcoming `lesson`: its heading, if it is another
 * @typedef {ReturnType<typeof reportOn>} Report
 */

export function openSpeakerWindow() {
  makeRoomForWindow();
  const opened = open(`${ROOT}speaker`, "speaker", "popup,width=1100,height=700");
  if (opened) opened.focus();
  else
    showProblem(
      "The browser blocked the presenter's window. Allow pop-ups for this site, and press Notes again.",
    );
}

export const NotesButton = () =>
  !following.value &&
  html`<button title="Open the presenter's window (N)" onClick=${openSpeakerWindow}>Notes</button>`;

const speaker = signal(/** @type {Window | null} */ (null));
/** Null after the last slide, and undefined until it is known. */
const upcoming = signal(/** @type {Upcoming | null | undefined} */ (undefined));

/** @param {Showing} now @returns {Promise<Upcoming | null>} */
async function slideAfter(now) {
  const place = await clickerPlace(now, 1);
  if (!place) return null;
  const lesson = await fetchLesson(place[0]);
  const other = lesson.slug !== now.lesson.slug;
  return { script: scriptOf(lesson, place[1]), lesson: other ? lesson.heading : undefined };
}

effect(() => {
  const now = showing.value;
  void presenting.value;
  upcoming.value = undefined;
  if (!now || !speaker.value) return;
  let wanted = true;
  // A lesson that cannot be fetched says so when it is asked for.
  slideAfter(now).then(
    (found) => wanted && (upcoming.value = found),
    () => {},
  );
  return () => void (wanted = false);
});

/** The press that the slide itself has planned. @param {Showing} now */
function plannedPress({ slide, clicks }) {
  const planned = clicks[cursor.value];
  if (slide.task && cursor.value === 0)
    return comesLast(slide, "Solution")
      ? "Sets the slide's own ball to a solution. The text of the solution appears after the balls roll."
      : "Shows a solution to the task.";
  const { moments = [], index = 0 } = round.value ?? walk.value ?? {};
  const coming = moments[index + 1];
  const ends =
    !planned.click.moments ||
    (coming ? index + 1 >= goalIn(moments, planned.click) : planned.click.moments === "input");
  const told =
    ends &&
    cursor.value === clicks.length - 1 &&
    slide.sections.find(({ name }) => comesLast(slide, name));
  const words = pressWords(
    planned,
    coming ?? { phase: "input" },
    slide.experiment ? names.value : undefined,
  );
  if (!told) return words || "Changes nothing.";
  const text = told.name === "Then" ? "the rest of the text" : `the ${told.name.toLowerCase()}`;
  return words ? `${words} Then ${text} appears.` : `Shows ${text}.`;
}

/** In the order in which `next` of player.js decides. @param {Showing} now */
function nextPress(now) {
  if (cover.value === "keys") return "Nothing, until the list of keys is closed.";
  if (cover.value) return "Brings the slide back. It is covered now.";
  if (moving.value && now.clicks[cursor.value]?.click.play) return "Takes the run to its end.";
  if (playing.value) return "Pauses the run.";
  if (awaited.value) return "Ends the animation, so that the rest of the text appears at once.";
  if (collecting.value) return "Closes the question, and shows the class's answers.";
  if (hasPressLeft(now)) return plannedPress(now);
  if (upcoming.value === null) return "Goes to the list of lessons.";
  return upcoming.value?.lesson ? "Goes to the next lesson." : "Goes to the next slide.";
}

/** @param {Showing} now */
const reportOn = (now) => ({
  lesson: now.lesson.heading,
  slides: now.lesson.slides.length,
  script: { ...scriptOf(now.lesson, now.index), own: notation.value },
  told: isTold.value,
  strayed: strayed.value && !now.slide.task,
  press: nextPress(now),
  answered: answered.value,
  collecting: collecting.value,
  upcoming: upcoming.value,
});

/** As text, so that a report that says nothing new is not sent. Null on the list of lessons. */
const report = computed(() => JSON.stringify(showing.value && reportOn(showing.value)));
const tell = () => speaker.value?.postMessage({ report: report.value }, location.origin);
effect(tell);

// The window calls every second, and with each key.
addEventListener("message", ({ origin, source, data }) => {
  if (origin !== location.origin || !data?.speaker) return;
  speaker.value = /** @type {Window} */ (source);
  if (!data.key) return tell();
  const press = { key: data.key, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new KeyboardEvent("keydown", press));
});
