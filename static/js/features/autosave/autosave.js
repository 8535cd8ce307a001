// Keeps the Lab's work as it changes: in the tab, for a reload, and on the shelf, for Recent.
// Each opening of a work in each page has a key of its own, so no tab can write over another.
import { effect } from "../../../vendor/ui.js";
import { whole } from "../../base/numbers.js";
import { IN_THE_BROWSER, pastOf } from "../../store/past.js";
import { waiting } from "../../store/requests.js";
import { playing, showProblem } from "../../store/state.js";
import { timeline } from "../../store/timeline.js";
import { origin } from "../../store/undo.js";
import { snapshot } from "../../store/work.js";
import { newKey, shelve } from "../../base/shelf.js";
import { stored, writeMemo } from "../../base/work.js";

/** @import {Label, Work} from "../../base/shelf.js" */

/**
 * @typedef {object} Entry a work's place on the shelf
 * @property {string} key
 * @property {string[]} former its earlier keys, which it gives up
 * @property {string} [borrowed] in a duplicated tab, the first tab's key, which it only reads
 * @property {{experiment: Api.Experiment, kind?: Label["kind"]}} [untouched] how it opened, until
 *   more than its view changes. An example has no `kind`: it is not worth a place
 * @property {Partial<Work>} [written] what the shelf is known to hold
 */

/** Reloads in quick succession leave it open which of the last pages reached the shelf. */
const MOST_KEYS = 5;
const PAUSE_MS = 300;
/** While it plays, saving waits this many times as long as it took, and at least two seconds. */
const PATIENCE = 200;

/** @type {WeakMap<object, Entry>} */
const entries = new WeakMap();
const onScreen = () => ({ origin: origin.value, experiment: snapshot(), run: timeline.value });

/** @type {ReturnType<typeof onScreen>} */
let latest;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let cost = 0;
let warned = false;
/** The tab has gone on to another page, or is closing. */
let left = false;

/** Whether a key is that of the work on screen. @param {string} key */
export function isPresent(key) {
  const entry = entries.get(origin.value);
  return entry?.key === key || !!entry?.former.includes(key);
}

/** Says where the work that has just opened comes from. @param {Partial<Entry>} entry */
export function adopt(entry) {
  entries.set(origin.value, { key: newKey(), former: [], ...entry });
}

/** @param {Api.Experiment} a @param {Api.Experiment} b */
const sameWork = (a, b) =>
  a.data === b.data &&
  JSON.stringify({ ...a, data: 0, view: 0 }) === JSON.stringify({ ...b, data: 0, view: 0 });

/** @param {Entry} entry @param {Api.Experiment} experiment @returns {Label} */
function labelOf({ key, untouched }, { title, data, network, state }) {
  const sizes = [state.weights[0][0].length, ...network.layers.map(({ size }) => size)];
  return {
    key,
    kind: untouched?.kind ?? "recent",
    time: Date.now(),
    title: title ?? data.title ?? "Untitled",
    detail: `${sizes.join("–")}, epoch ${whole(state.epoch)}`,
  };
}

function cannotKeep() {
  if (warned) return;
  warned = true;
  showProblem(
    "This browser's storage is blocked or full, so your work goes when the tab closes. Use Save to keep it.",
  );
}

/**
 * @param {typeof latest} now
 * @returns {{safe: boolean, done: Promise<unknown>}} `safe`: a reload at this instant loses nothing
 */
function save({ origin, experiment, run }) {
  const entry = /** @type {Entry} */ (entries.get(origin));
  if (entry.untouched && !sameWork(entry.untouched.experiment, experiment)) {
    // A work from Recent stays there as it was, and its changes go on under a new key.
    if (entry.untouched.kind === "recent")
      Object.assign(entry, { borrowed: entry.key, key: newKey(), former: [], written: undefined });
    entry.untouched = undefined;
  }
  const room = playing.peek() && !left ? { ...IN_THE_BROWSER, checkpoints: 0 } : IN_THE_BROWSER;
  const work = stored({
    ...experiment,
    past: pastOf(run, { ...experiment, view: undefined }, room),
  });
  const label = labelOf(entry, experiment);
  const isExample = !!entry.untouched && !entry.untouched.kind;
  const held = writeMemo({
    work,
    keys: [entry.key, ...entry.former].slice(0, MOST_KEYS),
    borrowed: entry.written ? undefined : entry.borrowed,
    label: isExample ? null : label,
    untouched: !!entry.untouched,
    inUse: !left,
  });
  if (isExample) return { safe: true, done: Promise.resolve() };
  const { written = {} } = entry;
  const safe =
    (!!held.data || written.table === work.table) &&
    ((!!held.rest && !!held.past) || (written.rest === work.rest && written.past === work.past));
  const done = shelve(label, work, entry.former).then(() => (entry.written = work), cannotKeep);
  return { safe, done };
}

/** Saves the work on screen without waiting for a pause. */
export function saveNow() {
  clearTimeout(timer);
  timer = undefined;
  const start = performance.now();
  const outcome = save(latest);
  cost = performance.now() - start;
  return outcome;
}

export function startAutosave() {
  effect(() => {
    const [before, now] = [latest, onScreen()];
    latest = now;
    const { source } = now.origin;
    const kind = source === "opened" ? source : undefined;
    if (!entries.has(now.origin))
      adopt(source === "own" ? {} : { untouched: { experiment: now.experiment, kind } });
    if (before && before.origin !== now.origin) save(before);
    const wait = Math.max(2000, PATIENCE * cost);
    // Another table is the one thing that the tab cannot always write as it closes.
    const urgent = before?.experiment.data !== now.experiment.data;
    if (playing.value && !urgent && timer !== undefined) return;
    clearTimeout(timer);
    timer = setTimeout(saveNow, playing.value && !urgent ? wait : PAUSE_MS);
  });
  // An action ends the pause, so that saving a large network does not hold up its reply.
  effect(() => {
    if (!waiting.value || playing.peek() || timer === undefined) return;
    clearTimeout(timer);
    timer = setTimeout(saveNow, PAUSE_MS);
  });
  addEventListener("beforeunload", (event) => saveNow().safe || event.preventDefault());
  // A tab that is only put aside may be ended without another word.
  document.addEventListener("visibilitychange", saveNow);
  for (const type of ["pagehide", "pageshow"]) {
    addEventListener(type, () => {
      left = type === "pagehide";
      saveNow();
    });
  }
}
