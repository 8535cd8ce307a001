// A work as the browser stores it, and this tab's own copy.
import { lean } from "./calls.js";
import { matricesIn } from "./matrices.js";
import { patchBetween, patched } from "./patch.js";
import { newKey, shelved } from "./shelf.js";

/** @typedef {import("./shelf.js").Work} Work */

/**
 * What a tab remembers. Its storage is written at once, even as the page closes, but it is small.
 * @typedef {object} Memo
 * @property {Partial<Work>} work the parts that fit; the others are on the shelf
 * @property {string[]} keys its own places on the shelf, newest first
 * @property {string} [borrowed] where to look while it has none
 * @property {import("./shelf.js").Label | null} label null for an example just as it opened
 * @property {boolean} [untouched] nothing but the view has changed since it was opened
 * @property {boolean} inUse a page that finds this set is in a duplicate of a tab that is still open
 */

const MEMO = "backprop-lab.work";
/** A tab may store about five million characters in all. */
const MOST_IN_A_PART = 1_200_000;

/** @type {WeakMap<object, Pick<Work, "data" | "table">>} */
const tables = new WeakMap();

/** The last work's large matrices, of which a step changes few. @type {Map<number[][], string>} */
let texts = new Map();

/** What `JSON.stringify` gives, but sooner. @param {object} experiment */
function jsonOf(experiment) {
  const [large, mark] = [matricesIn(experiment), newKey()];
  texts = new Map(large.map(([, rows]) => [rows, texts.get(rows) ?? JSON.stringify(rows)]));
  const marks = Object.fromEntries(large.map(([path], n) => [path, `${mark} ${n}`]));
  return JSON.stringify(patched(experiment, marks)).replace(
    new RegExp(`"${mark} (\\d+)"`, "g"),
    (_, n) => `${texts.get(large[n][1])}`,
  );
}

/** @param {Api.Work} work @returns {Work} */
export function stored({ data, past, ...rest }) {
  const table = tables.get(data) ?? { data: JSON.stringify(lean(data)), table: newKey() };
  tables.set(data, table);
  return { ...table, rest: jsonOf(rest), past: JSON.stringify(past ?? null) };
}

/**
 * The first release stored a past as checkpoints, each a whole experiment without its data.
 * @param {{measures: Api.Past["curve"], checkpoints: {experiment: Api.Experiment, edited: boolean}[]}} old
 * @param {Api.Experiment} present without its data
 * @returns {Api.Past}
 */
function pastFromCheckpoints({ measures, checkpoints }, present) {
  if (!checkpoints.length) return { curve: measures };
  const all = checkpoints.map(({ experiment }) => experiment);
  const places = all.map(({ state: { epoch, pattern } }) => ({ epoch, pattern }));
  /** @param {Api.Experiment} from @param {Api.Experiment} to */
  const patch = (from, to) => patchBetween({ ...from, state: null, view: null }, to);
  return {
    start: patch(present, all[0]),
    edits: checkpoints.flatMap(({ edited }, i) =>
      i && edited ? [{ from: places[i], to: places[i], patch: patch(all[i - 1], all[i]) }] : [],
    ),
    end: places.at(-1),
    curve: measures,
    checkpoints: all.slice(1).map(({ state }) => state),
  };
}

/** @param {Work} parts @returns {Api.Work} */
export function restored({ data, rest, past }) {
  const [experiment, kept] = [JSON.parse(rest), JSON.parse(past ?? "null")];
  return {
    ...experiment,
    data: JSON.parse(data),
    past: kept?.measures ? pastFromCheckpoints(kept, experiment) : (kept ?? undefined),
  };
}

/**
 * The work of a run that was trained from its starting weights, with no edit on the way.
 * @param {Api.Experiment} experiment
 * @param {Api.Frame["status"]} status
 * @returns {Api.Work}
 */
export const uneditedRun = (experiment, status) => ({
  ...experiment,
  view: { ...experiment.view, diverged: status === "diverged" || undefined },
  past: { start: { state: null } },
});

/** @param {Memo} memo @returns {Partial<Work>} the parts that the tab now holds */
export function writeMemo(memo) {
  const fitting = Object.entries(memo.work).filter(([, part]) => part.length <= MOST_IN_A_PART);
  const work = Object.fromEntries(fitting);
  try {
    sessionStorage.setItem(MEMO, JSON.stringify({ ...memo, work }));
    return work;
  } catch {
    return {};
  }
}

/** @returns {Memo | null} */
function readMemo() {
  try {
    return JSON.parse(sessionStorage.getItem(MEMO) ?? "null");
  } catch {
    return null;
  }
}

/** This tab's work in the Lab, and its key on the shelf if it is there. */
export async function tabWork() {
  const memo = readMemo();
  if (!memo) return null;
  const keys = memo.borrowed ? [...memo.keys, memo.borrowed] : memo.keys;
  const found = await Promise.all(keys.map(shelved));
  const place = found.findIndex(Boolean);
  const kept = found[place];
  const fits = memo.work.data || memo.work.table === kept?.table;
  const past = memo.work.rest === kept?.rest ? kept?.past : undefined;
  const joined = fits && memo.work.rest ? { data: kept?.data, past, ...memo.work } : kept;
  if (!joined?.data) return null;
  return { ...memo, work: /** @type {Work} */ (joined), key: keys[place] };
}
