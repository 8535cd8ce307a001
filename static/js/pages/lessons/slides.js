// The lessons' slides: fetching them, in time, and which comes after which.
import { sleep } from "../../base/sleep.js";
import { call } from "../../base/transport.js";
import { presenting } from "../../features/present/mode.js";
import { following } from "./asking.js";
import { sceneOf } from "./scenes.js";
import { REVEALED } from "./Script.js";

/**
 * @import {Planned, Scene, Slide} from "./scenes.js"
 * @typedef {Api.Schemas["Lesson"]} Lesson
 * @typedef {{lesson: Lesson, index: number, slide: Slide, scene: Scene, clicks: Planned[]}} Showing
 */

/** Prefetching waits this long, so that the slide on show has the server first. */
const PREFETCH_MS = 120;
/** A slide with a large table takes a second or two to fetch, which is longer than some are on show. */
const SLIDES_AHEAD = 4;

/** @type {Api.Schemas["Listed"][]} */
export const LESSONS = await call("lessons");

/** @param {Slide} slide */
export const reveals = (slide) => slide.sections.some(({ name }) => REVEALED.includes(name));

/** @type {Map<string, Promise<Lesson>>} */
const lessons = new Map();
/** @type {WeakMap<Slide, Promise<Scene>>} */
const scenes = new WeakMap();

/** The slides that have been on show. @type {WeakSet<Slide>} */
export const visited = new WeakSet();

/**
 * Fetches a thing once. A failure is forgotten, so that the next press tries again.
 * @template K, V
 * @param {Pick<Map<K, Promise<V>>, "get" | "delete"> & {set(key: K, value: Promise<V>): unknown}} kept
 * @param {K} key
 * @param {() => Promise<V>} fetch
 */
function once(kept, key, fetch) {
  let promise = kept.get(key);
  if (!promise) {
    kept.set(key, (promise = fetch()));
    promise.catch(() => kept.delete(key));
  }
  return promise;
}

/** @param {string} slug */
export const fetchLesson = (slug) =>
  once(lessons, slug, () => call(`lessons/${encodeURIComponent(slug)}`));

/** @param {string} slug @param {number} wanted past the end: the last slide @returns {Promise<Showing>} */
export async function fetchSlide(slug, wanted) {
  const lesson = await fetchLesson(slug);
  const index = Math.max(0, Math.min(wanted, lesson.slides.length - 1));
  const slide = lesson.slides[index];
  const scene = await once(scenes, slide, () => sceneOf(slide));
  const bare = /** @type {Planned} */ ({ click: {}, epochs: 0 });
  const clicks = reveals(slide) && !slide.clicks.length ? [bare] : slide.clicks;
  return { lesson, index, slide, scene, clicks };
}

/**
 * The slide after or before, in this lesson or the neighbouring one.
 * @param {{lesson: Lesson, index: number}} now
 * @param {1 | -1} by
 * @returns {[string, number] | null}
 */
export function neighbour({ lesson, index }, by) {
  if (lesson.slides[index + by]) return [lesson.slug, index + by];
  const other = LESSONS[LESSONS.findIndex(({ slug }) => slug === lesson.slug) + by];
  return other ? [other.slug, by > 0 ? 0 : other.slides - 1] : null;
}

/**
 * Where the clicker leads. In Present, Next passes optional slides unless it stands on one, and Back
 * passes those that were not shown.
 * @param {Showing} now
 * @param {1 | -1} by
 */
export async function clickerPlace(now, by) {
  let place = neighbour(now, by);
  while (place && presenting.value) {
    const [lesson, index] = [await fetchLesson(place[0]), place[1]];
    const slide = lesson.slides[index];
    if (!slide?.optional || (by > 0 ? now.slide.optional : visited.has(slide))) break;
    place = neighbour({ lesson, index }, by);
  }
  return place;
}

/** Such as "xor#3", as in the slide's address. @param {Showing} now */
export const placeOf = ({ lesson, index }) => `${lesson.slug}#${index + 1}`;

/**
 * A slide that cannot be fetched says so when it is asked for.
 * @param {[string, number] | Promise<[string, number] | null>} place
 */
export const prefetch = (place) =>
  Promise.resolve(place)
    .then((found) => found && fetchSlide(...found))
    .catch(() => null);

/** @param {Showing} now @param {() => boolean} isOnShow */
export async function fetchAhead(now, isOnShow) {
  await sleep(PREFETCH_MS);
  // A room's phones all ask at once, and may never need it.
  let left = following.value ? 1 : SLIDES_AHEAD;
  for (let ahead = /** @type {Showing | null} */ (now); left && ahead && isOnShow(); left--)
    ahead = await prefetch(clickerPlace(ahead, 1));
}
