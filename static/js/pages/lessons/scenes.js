// What the clicker drives on a slide: the Lab's store, compared runs, or nothing.
import { batch } from "../../../vendor/ui.js";
import { sleep } from "../../base/sleep.js";
import { startRace } from "../../features/race/race.js";
import { bookmark, startAt } from "../../store/bookmark.js";
import { changeSettings } from "../../store/display.js";
import { edit } from "../../store/edits.js";
import { momentsOf } from "../../store/moments.js";
import { ask, completeViews, inTurn } from "../../store/requests.js";
import {
  clearFocus,
  experiment,
  finished,
  focusWeight,
  markPlaying,
  pause,
  playing,
  shown,
  walk,
} from "../../store/state.js";
import { advanceEpochs, advanceMoment, advancePattern, beginWalk } from "../../store/stepping.js";
import { following } from "./asking.js";
import { ownNotation } from "../../store/preferences.js";

/**
 * @typedef {Api.Schemas["Slide"]} Slide
 * @typedef {Api.Schemas["Click"]} Click
 * @typedef {Api.Schemas["PlannedClick"]} Planned
 *
 * @typedef {object} Scene
 * @property {() => void} enter shows it as the slide starts
 * @property {(planned: Planned, hurried: () => boolean) => Promise<boolean>} perform
 *   one press of the clicker; false when the same click has more moments to come
 * @property {() => () => unknown} mark gives a function that comes back to here
 * @property {import("../../features/race/race.js").Race} [race]
 * @property {() => unknown} [Picture] draws it, where the slide's own parts cannot
 */

/** Each frame is a request, and a whole room's phones share one server with the projector. */
const frameMs = () => (following.peek() ? 1000 : 1000 / 30);

/**
 * The last moment of a phase, or of one layer's part in it.
 * @param {{phase: string, layer?: number}[]} moments
 * @param {Click} click
 */
export function goalIn(moments, click) {
  const goal = moments.findLastIndex(
    ({ phase, layer }) =>
      phase === (click.moments ?? click.jump) && (click.layer ?? layer) === layer,
  );
  return goal < 0 ? moments.length - 1 : goal;
}

const goalOf = (/** @type {Click} */ click) => goalIn(walk.value?.moments ?? [], click);
const momentsTo = (/** @type {Click} */ click) => goalOf(click) - (walk.value?.index ?? -1);

async function finishPattern() {
  if (walk.value && !finished.value) await advancePattern();
}

/** @param {Click} click */
async function jump(click) {
  // Judged here and not by the server, since the reader may have moved the run.
  if (momentsTo(click) <= 0) {
    await finishPattern();
    await beginWalk(shown.value, 0, { animate: true });
  }
  batch(() => {
    for (let left = momentsTo(click); left > 0; left--) advanceMoment();
  });
}

/**
 * Spreads a click's epochs over its seconds.
 * @param {Planned} planned
 * @param {() => boolean} hurried
 * @param {(epochs: number) => Promise<boolean>} reach trains up to so many from the click's start;
 *   false when the run can go no further
 */
async function paced({ click, epochs }, hurried, reach) {
  const [all, start] = [click.epochs ?? click.play ?? 0, performance.now()];
  while (click.play && !hurried()) {
    // In whole frames, so that a room's phones send the same requests, which the server answers once.
    const frames = Math.round((performance.now() - start) / frameMs());
    const share = (frames * frameMs()) / (1000 * click.seconds);
    if (share >= 1) break;
    const due = Math.ceil(share * epochs);
    if (!(await Promise.all([reach(due), sleep(frameMs())]))[0]) return;
    if (due === epochs) break;
  }
  await reach(all);
}

/** @param {Planned} planned @param {() => boolean} hurried */
async function train(planned, hurried) {
  const first = experiment.value.state.epoch;
  /** @param {number} epochs */
  async function reach(epochs) {
    let sound = true;
    while (sound && experiment.value.state.epoch < first + epochs) {
      const count = first + epochs - experiment.value.state.epoch;
      const history = Math.max(2, Math.ceil((200 * count) / Math.max(1, planned.epochs)));
      sound = await inTurn(() => advanceEpochs(count, { history: Math.min(200, history) }));
      sound &&= shown.value.status === "ok";
    }
    return sound;
  }
  markPlaying(!!planned.click.play && !hurried());
  await paced(planned, () => hurried() || !playing.value, reach);
  pause();
}

/** @type {Scene["perform"]} */
async function performInLab(planned, hurried) {
  const { click } = planned;
  clearFocus();
  if (planned.finishes_pattern) await inTurn(finishPattern);
  if (click.moments) {
    const moved = await inTurn(advanceMoment);
    return !moved || !walk.value || momentsTo(click) === 0;
  }
  if (click.jump) await inTurn(() => jump(click));
  else if (click.change) await edit(click.change);
  else if (click.focus) focusWeight(click.focus);
  else if (click.settings) changeSettings(click.settings);
  else if (click.epochs || click.play) await train(planned, hurried);
  else for (let left = click.patterns ?? 0; left > 0; left--) await inTurn(advancePattern);
  return true;
}

/** @param {Slide} slide @returns {Promise<Scene>} */
async function labScene({ experiment: document, history, place, notation }) {
  const bare = /** @type {Api.Experiment} */ ({ ...document, view: undefined });
  const frame = Object.assign(await ask("view", bare, { rows: true }), { history });
  const after = place && (await ask("step", frame.experiment));
  /** @type {import("../../store/state.js").Walk | null} */
  let under = null;
  if (place && after?.trace) {
    const moments = momentsOf(
      frame.experiment,
      after.trace,
      /** @type {Partial<Api.Notation>} */ (notation).form ?? ownNotation().form,
    );
    under = { trace: after.trace, after, moments, index: goalIn(moments, place), animate: false };
  }
  return {
    enter: () => startAt(frame, under),
    perform: performInLab,
    mark() {
      const restore = bookmark();
      return () => inTurn(() => (restore(), completeViews()));
    },
  };
}

/** @param {Slide} slide @returns {Promise<Scene>} */
async function raceScene({ comparison, epoch }) {
  const race = await startRace(
    /** @type {import("../../features/race/race.js").Comparison} */ (comparison),
  );
  await race.seek(epoch);
  return {
    race,
    enter: () => void race.seek(epoch),
    async perform(planned, hurried) {
      const first = race.goal.value;
      await paced(planned, hurried, async (epochs) => (await race.seek(first + epochs), true));
      return true;
    },
    mark() {
      const here = race.goal.value;
      return () => race.seek(here);
    },
  };
}

/** @type {Scene} */
const STILL = { enter() {}, perform: async () => true, mark: () => () => {} };

/** Fetches all that a slide starts with, and changes nothing on screen. @param {Slide} slide */
export async function sceneOf(slide) {
  if (slide.graph) return (await import("./graphScene.js")).graphScene(slide);
  return slide.comparison ? raceScene(slide) : slide.experiment ? labScene(slide) : STILL;
}
