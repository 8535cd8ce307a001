// A race: the runs of one comparison, trained in lockstep. Each race is a small store of its own,
// so that a lesson can hold one beside the Lab's.
import { computed, signal } from "../../../vendor/ui.js";
import { sleep } from "../../base/sleep.js";
import { sendDocument, sendExperiment } from "../../base/calls.js";
import { Refusal } from "../../base/refusal.js";
import { uneditedRun } from "../../base/work.js";
import { showProblem } from "../../store/state.js";
import { changesRows, flatWeights, keepsPath } from "../../store/timeline.js";
import { oneAtATime, thinned } from "../surface/asking.js";

/**
 * @typedef {{label: string, changes: Api.Changes}} Run
 * @typedef {object} Comparison as engine/comparing/models.py describes it
 * @property {unknown} experiment any experiment document; its state is passed over
 * @property {Run[]} runs
 * @property {number} [epochs]
 * @property {number} [target]
 * @property {string} [title]
 * @property {string} [point]
 * @property {(Api.Weight & {low?: number, high?: number})[]} [axes]
 * @property {string[]} [show]
 *
 * @typedef {Omit<Api.Schemas["RunReport"], "state" | "path"> & {
 *   state: Api.State, curve: {epoch: number, error: number}[], path: number[][],
 * }} Runner a run's last report, with its curve and path from the start
 * @typedef {Omit<Api.Schemas["Standing"], "runs"> & {epoch: number, runs: Runner[]}} Standing
 * @typedef {Awaited<ReturnType<typeof startRace>>} Race
 */

const POINTS_ON_A_CURVE = 400;
const MOST_POINTS = 1200;
const MOST_KEPT_STANDINGS = 40;
/** Up to this many epochs, Next is one epoch. */
const MOST_SINGLE_STEPS = 200;
const PLAY_SECONDS = 8;
const SLOWEST_EPOCHS_A_SECOND = 2.5;
const ROUND_MS = 100;

/** Shows why the engine refused; anything else is a fault. @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  showProblem(error.message);
  return /** @type {const} */ (false);
}

/**
 * An experiment with changes made.
 * @param {Api.Experiment} base
 * @param {Api.Changes} changes
 * @returns {Promise<Api.Experiment>}
 */
export async function variantOf(base, changes) {
  const rows = changesRows(changes);
  const { experiment } = await sendExperiment("edit", base, { changes, rows });
  return rows ? experiment : { ...experiment, data: base.data };
}

/** @template T @param {T[]} old @param {T[]} added */
function extended(old, added) {
  const all = [...old, ...added];
  return all.length > MOST_POINTS ? thinned(all, MOST_POINTS / 2) : all;
}

/** @param {Api.Schemas["RunReport"]} report @param {Runner} [old] @returns {Runner} */
function runnerAfter(report, old) {
  const { history, metrics, path = [] } = report;
  const state = /** @type {Api.State} */ (report.state);
  if (!old) {
    const start = keepsPath(state) ? [flatWeights(state)] : [];
    return { ...report, state, curve: [{ epoch: 0, error: metrics.error }], path: start };
  }
  const measured = history.epoch.map((epoch, i) => ({ epoch, error: history.error[i] }));
  return { ...report, state, curve: extended(old.curve, measured), path: extended(old.path, path) };
}

/**
 * Sets a comparison's runs at their start. Throws a Refusal if the engine cannot use it.
 * @param {Comparison} comparison
 */
export async function startRace(comparison) {
  const { runs, epochs = 1000, target = 0.01 } = comparison;
  const document = { .../** @type {object} */ (comparison.experiment), state: undefined };
  /** @type {Api.Frame} */
  const { experiment: base, outline } = await sendDocument("view", document);
  delete base.view?.moment;
  const hasMaps =
    comparison.show?.includes("maps") ??
    (outline.task !== "numbers" && outline.input_names.length > 1);
  // With one input, the engine gives the curve and no map; with more, the map and no curve.
  const views = hasMaps ? { map: { points: 40 }, curve: { points: 100 }, test_rows: true } : {};

  /**
   * Every run up to an epoch, over as many requests as that takes.
   * @param {Standing | null} from
   * @param {number} until
   */
  async function train(from, until) {
    const share = (until - (from?.epoch ?? 0)) / epochs;
    const history = Math.min(POINTS_ON_A_CURVE, Math.max(2, Math.ceil(POINTS_ON_A_CURVE * share)));
    for (let now = from; ;) {
      const before = now?.runs ?? [];
      /** @type {Api.Schemas["Standing"]} */
      const reply = await sendExperiment("compare", base, {
        runs: runs.map(({ changes }, i) => ({
          changes,
          state: before[i]?.state,
          reached: before[i]?.reached,
        })),
        ...{ until, target, history, views, path: true, budget_ms: 4 * ROUND_MS },
      });
      const after = reply.runs.map((report, i) =>
        before[i]?.status === "diverged" ? before[i] : runnerAfter(report, before[i]),
      );
      now = { ...reply, epoch: until, runs: after };
      if (after.every(({ status, state }) => status !== "ok" || state.epoch >= until)) return now;
    }
  }

  const began = performance.now();
  let kept = [await train(null, 0)];
  /** What a round takes even with no training, as on a slow connection. */
  let delay = performance.now() - began;
  const starts = await Promise.all(runs.map(({ changes }) => variantOf(base, changes)));
  const standing = signal(kept[0]);
  /** The epoch that the runs are on their way to. */
  const goal = signal(0);
  const playing = signal(false);
  /** Epochs that one round can do in good time. */
  let pace = 16;

  async function round() {
    const [start, wanted] = [performance.now(), goal.value];
    const from = /** @type {Standing} */ (kept.findLast(({ epoch }) => epoch <= wanted));
    const perSecond = Math.max(SLOWEST_EPOCHS_A_SECOND, epochs / PLAY_SECONDS);
    const most = playing.value ? Math.min(pace, Math.ceil(perSecond / 30)) : pace;
    const until = Math.min(wanted, from.epoch + most);
    const next = until === from.epoch ? from : await train(from, until);
    const took = performance.now() - start;
    if (next !== from) delay = Math.min(delay, took);
    if (took > 2 * (ROUND_MS + delay)) pace = Math.ceil(pace / 2);
    else if (took < ROUND_MS + delay && until - from.epoch === pace) pace *= 2;
    if (goal.value < until) return; // Paused or sent back meanwhile.
    kept = [...kept.filter(({ epoch }) => epoch < until), next];
    if (kept.length > MOST_KEPT_STANDINGS) kept = thinned(kept, MOST_KEPT_STANDINGS / 2);
    standing.value = next;
    if (playing.value) await sleep((1000 * (until - from.epoch)) / perSecond - took);
  }

  const run = oneAtATime(async () => {
    try {
      while (standing.value.epoch !== goal.value) await round();
    } catch (error) {
      goal.value = standing.value.epoch;
      showRefusal(error);
    }
    playing.value = false;
  });

  /** Goes to any epoch, forward or back. @param {number} epoch */
  function seek(epoch) {
    playing.value = false;
    goal.value = Math.min(epochs, Math.max(0, Math.round(epoch)));
    return run();
  }
  const busy = computed(() => standing.value.epoch !== goal.value);
  const pause = () => seek(standing.value.epoch);
  const stride = epochs <= MOST_SINGLE_STEPS ? 1 : Math.round(epochs / 100);
  /** @param {number} count */
  const move = (count) => seek((playing.value ? standing.value.epoch : goal.value) + count);

  return {
    comparison: { ...comparison, experiment: base, epochs, target },
    outline,
    /** Each run's experiment at its start. */
    starts,
    hasMaps,
    standing,
    goal,
    playing,
    busy,
    stride,
    seek,
    pause,
    next: () => move(stride),
    back: () => move(-stride),
    togglePlay() {
      if (playing.value) return pause();
      if (standing.value.epoch === epochs) standing.value = (kept = [kept[0]])[0];
      [playing.value, goal.value] = [true, epochs];
      return run();
    },
    /** One run as the Lab would hold it at the epoch on show. @param {number} index */
    workOf(index) {
      const { state, status } = standing.value.runs[index];
      return uneditedRun({ ...starts[index], state }, status);
    },
  };
}
