// Where the lecture stands, and what the clicker does next.
import { batch, computed, effect, signal, untracked } from "../../../vendor/ui.js";
import { ROOT } from "../../base/site.js";
import { isGraph } from "../../base/reading.js";
import { Refusal } from "../../base/refusal.js";
import { goToGraph, goWith } from "../../features/navigation/handoff.js";
import { ownNotation } from "../../store/preferences.js";
import { recall, store } from "../../base/storage.js";
import { bringUp } from "../../ui/shell/scrolling.js";
import { arrive, arrived } from "../../store/clock.js";
import { changeNotation, hideControls, notation, showView } from "../../store/display.js";
import { open } from "../../store/edits.js";
import { graphWork, openGraph, round, showRound } from "../../store/graph.js";
import { IN_THE_BROWSER } from "../../store/past.js";
import { completeViews, inTurn } from "../../store/requests.js";
import {
  dismissNotice,
  experiment,
  pause,
  playing,
  present,
  showProblem,
} from "../../store/state.js";
import { workNow } from "../../store/work.js";
import { addressOf, wayBack } from "../../features/navigation/BackToLesson.js";
import {
  closeQuestion,
  collecting,
  isOpen,
  leading,
  mine,
  pose,
  posed,
  reopenQuestion,
} from "./asking.js";
import { hiddenOn } from "./controls.js";
import { note } from "./progress.js";
import { plainText } from "./Prose.js";
import { REVEALED } from "./Script.js";
import {
  clickerPlace,
  fetchAhead,
  fetchSlide,
  LESSONS,
  neighbour,
  placeOf,
  reveals,
  visited,
} from "./slides.js";

/**
 * @import {Showing} from "./slides.js"
 * @import {WayBack} from "../../features/navigation/BackToLesson.js"
 * @typedef {Api.Work | Api.GraphWork | undefined} OwnWork
 */

/** Null on the list of lessons. */
export const showing = signal(/** @type {Showing | null} */ (null));
/** How many of the slide's clicks are done. */
export const cursor = signal(0);
export const revealed = computed(() => cursor.value >= (showing.value?.clicks.length ?? 0));
/** True while the numbers of the slide's last click are on their way. Its answer waits for them. */
export const awaited = signal(false);
effect(() => {
  if (arrived.value || !revealed.value) awaited.value = false;
});
/** Whether the slide's answer is on show. */
export const isTold = computed(() => revealed.value && !awaited.value);
/** Whether the user has changed the slide, so that its text may no longer fit the picture. */
export const strayed = signal(false);
/** Whether the task on show has been solved, so that Next need not show a solution. */
export const solved = signal(false);
/** How many moves are waiting or running. */
export const moving = signal(0);
/** True while clicks are replayed out of sight. */
export const replaying = signal(false);

/**
 * Each press made on this slide: a way back from it, and the work before it if the user had a hand in that.
 * @type {{takeBack: () => unknown, own: OwnWork}[]}
 */
let trail = [];
/** How many presses have begun on this slide. A click with several moments takes several. */
export const presses = signal(0);
/** True while changing the slide is how its question is answered. */
export const buildsAnswer = computed(() => !!posed.value?.question.crowd && !presses.value);
/** How many moves the user has made, as against those that follow a lecturer. */
export const ownMoves = signal(0);
/** Whether the user has changed the slide since the last press. */
let touched = false;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let acting = false;
let pacing = false;
/** The very last slide, while the list is on show because Next went past it. */
let passed = /** @type {Showing | null} */ (null);

/** It stays the same object while only the panels' views are fetched. */
export const onShow = computed(() => round.value ?? (present.value && experiment.value));
effect(() => {
  if (onShow.value && !acting) strayed.value = touched = true;
});

/** Moves take turns, and a waiting one hurries the one before it. @param {() => Promise<unknown>} job */
function enqueue(job) {
  moving.value = moving.peek() + 1;
  queue = queue
    .then(() => inTurn(() => (acting = true)))
    .then(job)
    .catch((error) => {
      showProblem(error.message);
      if (!(error instanceof Refusal)) reportError(error);
    })
    .finally(() => {
      acting = replaying.value = false;
      moving.value--;
    });
  return queue;
}

/** @param {() => Promise<unknown>} job */
function move(job) {
  ownMoves.value = ownMoves.peek() + 1;
  return enqueue(job);
}

/** @param {Showing} now @param {"pushState" | "replaceState"} entry */
function nameThePage({ lesson, index, slide }, entry) {
  history[entry](null, "", addressOf(lesson.slug, index));
  document.title = `${plainText(slide.heading)} · ${plainText(lesson.heading)} · Backprop Lab`;
}

/** @param {string} slug @param {number} index @param {"pushState" | "replaceState"} [entry] */
async function show(slug, index, entry = "replaceState") {
  const next = await fetchSlide(slug, index);
  const { slide, scene } = next;
  trail = [];
  touched = false;
  passed = null;
  visited.add(slide);
  batch(() => {
    showView({
      ...slide.experiment?.view,
      notation: { ...ownNotation(), ...slide.notation },
    });
    hideControls(hiddenOn(slide));
    showRound(null);
    scene.enter();
    showing.value = next;
    pose(placeOf(next), slide.question);
    cursor.value = presses.value = 0;
    strayed.value = solved.value = false;
    pause();
    dismissNotice();
  });
  scrollTo(0, 0);
  nameThePage(next, entry);
  untracked(() => note(slug, "seen", next.index));
  if (slide.experiment) inTurn(completeViews);
  fetchAhead(next, () => showing.value === next);
}

const ownWork = () => (!touched ? undefined : round.value ? graphWork() : workNow(IN_THE_BROWSER));

/** @param {OwnWork} own */
async function takeUp(own) {
  if (own && (await (isGraph(own) ? openGraph(own) : open(own)))) strayed.value = touched = true;
}

/** One press on the slide on show. @param {Showing} now */
async function press({ slide, scene, clicks }) {
  const [at, wasStrayed, restore] = [cursor.value, strayed.value, scene.mark()];
  const own = ownWork();
  async function takeBack() {
    await restore();
    touched = !!own;
    batch(() => {
      presses.value = trail.length;
      if (!trail.length && !leading.value) reopenQuestion();
      cursor.value = at;
      strayed.value = wasStrayed;
    });
  }
  presses.value = trail.push({ takeBack, own });
  closeQuestion();
  touched = false;
  if (at === 0 && (slide.task || (slide.question?.crowd && (mine.value || leading.value)))) {
    // A solution's changes, and the balls, count from the slide's own start, not from an attempt.
    scene.enter();
    strayed.value = false;
  }
  pacing = !!clicks[at].click.play && !replaying.value;
  const complete = await scene.perform(clicks[at], () => !pacing || moving.value > 1);
  pacing = false;
  if (!complete) return;
  batch(() => {
    cursor.value = at + 1;
    awaited.value = revealed.value && reveals(slide) && !arrived.value && !replaying.value;
  });
}

/** On a phone, scrolls to the picture, or to the revealed words that stand just over it. @param {Showing} now */
function follow({ slide }) {
  const told = revealed.value && slide.sections.find(({ name }) => REVEALED.includes(name));
  scrollTo(0, 0);
  bringUp(told ? `.poll .standing, .section.${told.name.toLowerCase()}` : ".slide .shown");
}

/** Back at its start, a slide's question is what a phone must show. @param {Showing} now */
const followPresses = (now) => (posed.value && !trail.length ? scrollTo(0, 0) : follow(now));

/** @param {number} count */
async function replay(count) {
  replaying.value = true;
  while (showing.value && !revealed.value && trail.length < count) await press(showing.value);
}

function toList() {
  pause();
  showing.value = null;
  document.title = "Lessons · Backprop Lab";
}

export const showList = () =>
  move(async () => {
    toList();
    history.pushState(null, "", `${ROOT}lessons`);
  });

/** @param {string} slug @param {number} index */
export const goTo = (slug, index) => move(() => show(slug, index, "pushState"));

/** From the list to the first lesson, unless the clicker has only just gone past the last. */
export const begin = () => passed || goTo(LESSONS[0].slug, 0);

/** To the start of another slide, whatever is left of this one. @param {-1 | 0 | 1} by */
export const skip = (by) =>
  move(async () => {
    const now = showing.value;
    const place =
      now && (by ? neighbour(now, by) : /** @type {const} */ ([now.lesson.slug, now.index]));
    if (place) await show(place[0], place[1]);
  });

/** A solved task needs no solution, unless a ball has yet to roll. @param {Showing} now */
export const hasPressLeft = ({ slide }) =>
  !revealed.value && !(solved.value && !slide.question?.crowd?.epochs);

/** While a run plays, or an answer waits for its numbers, Next only brings that to its end. */
export function next() {
  if (pacing) return void (pacing = false);
  if (playing.value) return void pause();
  return move(async () => {
    const now = showing.value;
    if (!now) return;
    if (awaited.value) return arrive();
    if (collecting.value) return closeQuestion();
    if (hasPressLeft(now)) {
      follow(now);
      await press(now);
      return follow(now);
    }
    const place = await clickerPlace(now, 1);
    if (place) return show(...place);
    passed = now;
    toList();
    history.pushState(null, "", `${ROOT}lessons`);
  });
}

/** Going past the last slide left the store and the trail as they were. */
function returnToLastSlide() {
  if (!passed) return;
  showing.value = passed;
  nameThePage(passed, "pushState");
  passed = null;
}

export const back = () =>
  move(async () => {
    const now = showing.value;
    if (!now) return returnToLastSlide();
    if (trail.length) {
      await trail.pop()?.takeBack();
      return followPresses(now);
    }
    if (leading.value && posed.value && !isOpen.value) return reopenQuestion();
    const place = await clickerPlace(now, -1);
    if (!place) return;
    await fetchSlide(...place);
    replaying.value = true;
    await show(...place);
    await replay(Infinity);
  });

/** The networks that this student has built as answers, by slide. @type {Map<string, OwnWork>} */
const drafts = new Map();

/**
 * Goes to the press at which a room stands. Only the last press is animated.
 * @param {() => Api.Schemas["RoomScreen"] | null} wanted
 *   asked when its turn comes, so that a slow phone passes over what it has missed
 * @param {() => void} arrivedThere
 */
export const catchUp = (wanted, arrivedThere) =>
  enqueue(async () => {
    const { slide: place, press: goal = 0, told, notation: theirs } = wanted() ?? {};
    if (!place) return;
    const now = showing.value && placeOf(showing.value);
    if (now && buildsAnswer.value && touched) drafts.set(now, ownWork());
    // Matrices take a layer in one press, so the presses count only in the same form.
    const isThere = now === place && (!theirs || theirs.form === notation.value.form);
    const isChanged = strayed.value && !(buildsAnswer.value && goal === 0);
    const [slug, number] = place.split("#");
    if (!isThere || isChanged) await show(slug, (Number(number) || 1) - 1);
    if (theirs) changeNotation(theirs);
    const [here, before] = [/** @type {Showing} */ (showing.value), trail.length];
    while (trail.length > goal) await trail.pop()?.takeBack();
    const unseen = told ? goal : goal - 1;
    if (trail.length < unseen) await replay(unseen);
    replaying.value = false;
    if (trail.length < goal && !revealed.value) {
      follow(here);
      await press(here);
    }
    if (told) arrive();
    if (buildsAnswer.value && !touched) await takeUp(drafts.get(place));
    if (trail.length !== before) followPresses(here);
    arrivedThere();
  });

/** All that it takes to come back to this press of this slide. @param {Showing} now @returns {WayBack} */
const wayTo = ({ lesson, index }) => ({
  slug: lesson.slug,
  index,
  clicks: trail.length,
  earlier: trail.map(({ own }) => own),
  experiment: ownWork(),
  solved: solved.value,
  closed: !isOpen.value,
});

/** Makes the presses again, and the user's own changes between them. @param {WayBack} way */
async function retrace(way) {
  if (way.closed) closeQuestion();
  for (let count = 0; count <= way.clicks; count++) {
    await replay(count);
    await takeUp(count < way.clicks ? way.earlier?.[count] : way.experiment);
  }
  solved.value = !!way.solved;
}

addEventListener("pagehide", () => {
  if (showing.value) store("sessionStorage", "slide", wayTo(showing.value));
});

/** Where this tab was before a reload, or before the browser's Back or Forward. @returns {WayBack | null} */
function wayLeft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit?.type === "navigate" ? null : recall("sessionStorage", "slide");
}

/** Takes what is on screen to the Lab, or compared runs to Compare, and leaves a way back. */
export const toLab = () =>
  move(async () => {
    if (!showing.value) return;
    const { slide, scene } = showing.value;
    const way = wayTo(showing.value);
    pause();
    if (scene.race) {
      const comparison = {
        ...slide.comparison,
        title: plainText(slide.heading),
        point: "",
        show: undefined,
      };
      store("sessionStorage", "lesson", {
        ...way,
        race: { comparison, epoch: scene.race.goal.value },
      });
      location.assign(`${ROOT}compare#lesson`);
    } else if (slide.graph) {
      store("sessionStorage", "lesson", way);
      await goToGraph(graphWork());
    } else if (slide.experiment) {
      const here = workNow(IN_THE_BROWSER);
      store("sessionStorage", "lesson", way);
      // The Lab has two panels, where a slide may have one or none.
      const panels = [...new Set([...(here.view?.panels ?? []), "error", "pattern"])].slice(0, 2);
      await goWith("", { ...here, view: { ...here.view, panels } });
    }
  });

/** Shows what the address names. After a reload or a visit to the Lab, the slide is as it was left. */
export const followAddress = () =>
  move(async () => {
    const [part] = location.pathname.slice(`${ROOT.pathname}lessons/`.length).split("/");
    const slug = decodeURIComponent(part);
    const index = (parseInt(location.hash.slice(1)) || 1) - 1;
    const way = wayBack() ?? wayLeft();
    for (const name of ["lesson", "slide"]) store("sessionStorage", name, null);
    if (!LESSONS.some((lesson) => lesson.slug === slug)) {
      if (slug) showProblem(`There is no lesson “${slug}” to open.`);
      return toList();
    }
    await show(slug, index);
    if (way?.slug === slug && way.index === index) await retrace(way);
  });
