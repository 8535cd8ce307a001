// Flat-out play. One request brings several frames, and the next is on its way while they are
// shown, so the server trains without a break and the screen changes on every refresh.
import { ask, completeViews, glimpseOf, inTurn } from "./requests.js";
import { drawsSketches, showSketch } from "./sketches.js";
import { experiment, finished, outline, present, shown, walk } from "./state.js";
import { arriveAt, goingOnFrom, settle } from "./stepping.js";
import { entriesFor, keepsPath, weightCount } from "./timeline.js";

const FRAMES_A_REQUEST = 4;
/** The share of the time between two refreshes that goes to training. */
const TRAINING_SHARE = 0.72;
const [LEAST_FRAME_MS, MOST_FRAME_MS, MOST_BUDGET_MS] = [11, 40, 500];
/** Past this many rows × weights, measuring takes most of a frame, so most frames are only glimpses. */
const MOST_PRODUCTS_A_FRAME = 20_000_000;
/** The training between two glimpses, and a whole request of them, which has to pay for measuring. */
const [GLIMPSE_MS, GLIMPSES_MS] = [18, 700];
/** The same for sketches. Painting pictures more often would take the processor from the training. */
const [SKETCH_MS, SKETCHES_MS] = [20, 800];

/** @returns {Promise<number>} */
const refresh = () => new Promise(requestAnimationFrame);

/** @param {Reel["frames"][0]} frame */
const isMeasured = (frame) => "experiment" in frame && !frame.glimpse;

/** The frames that follow the one on screen. Any other change to the screen makes them void. */
class Reel {
  /** @type {(Api.Frame | Api.Schemas["Sketch"])[]} */
  frames = [];
  shown = present.value;
  walk = walk.value;
  /** The last frame that was measured. */
  head = shown.value;
  asking = false;
  ended = false;
  /** Whether the frame on screen is one at which training ended by itself. */
  over = false;
  /** @type {unknown} */
  failure = null;
  glimpses =
    (outline.value.training_rows + outline.value.test_rows) * weightCount(experiment.value.state) >
    MOST_PRODUCTS_A_FRAME;
  /** What the last request brought, and how long it took. */
  last = { frames: FRAMES_A_REQUEST, epochs: Infinity, ms: 0, budget: 0 };
  due = 0;

  get current() {
    return present.value === this.shown && walk.value === this.walk;
  }

  /** @param {number} frameMs */
  optionsFor(frameMs) {
    const { state } = this.head.experiment;
    const { frames, epochs, ms, budget } = this.last;
    if (this.glimpses) {
      // Only a request's end is measured, so it should be an epoch's end: every epoch's, at first.
      const form = drawsSketches()
        ? { frame_ms: SKETCH_MS, budget_ms: SKETCHES_MS, sketches: true }
        : { frame_ms: GLIMPSE_MS, budget_ms: GLIMPSES_MS, glimpses: true };
      const fitting = Math.floor((form.budget_ms * epochs) / ms);
      return { count: 1 + Math.max(0, Math.min(state.epoch >> 1, fitting - 1)), ...form };
    }
    // What a request costs beyond its training; a slow network makes it long.
    const overhead = ms - budget;
    return {
      count: 1e9,
      budget_ms: Math.min(MOST_BUDGET_MS, Math.max(FRAMES_A_REQUEST * (frameMs + 2), overhead)),
      frame_ms: frameMs,
      history: entriesFor(state.epoch, Math.max(1, epochs / frames)),
      path: keepsPath(state),
    };
  }

  /** @param {number} frameMs */
  async fill(frameMs) {
    const enough = this.glimpses ? 2 * this.last.frames : FRAMES_A_REQUEST;
    if (this.asking || this.ended || this.frames.length > enough) return;
    this.asking = true;
    const [from, options, start] = [this.head, this.optionsFor(frameMs), performance.now()];
    try {
      const last = await ask("epoch", from.experiment, options);
      const states = /** @type {Api.State[]} */ (last.glimpses ?? []);
      const earlier = /** @type {Api.Frame[]} */ (last.earlier ?? []);
      const frames = [
        ...(last.sketches ?? states.map((state) => glimpseOf(from, state))),
        ...earlier,
        last,
      ];
      delete last.earlier;
      delete last.glimpses;
      delete last.sketches;
      if (!this.frames.length) this.due = performance.now();
      this.frames.push(...frames);
      this.head = last;
      this.ended = last.status !== "ok";
      this.last = {
        frames: frames.length,
        epochs: last.experiment.state.epoch - from.experiment.state.epoch,
        ms: performance.now() - start,
        budget: options.budget_ms,
      };
      this.asking = false;
      this.fill(frameMs);
    } catch (error) {
      this.failure = error;
    }
  }

  /** Glimpses come many at once, and are spread over the time until the next reply. */
  nextDue() {
    const now = performance.now();
    if (now < this.due || !this.frames.length) return undefined;
    const gap = this.last.ms / Math.max(this.last.frames, this.frames.length);
    // A slow screen passes some over, so that it does not hold up the training.
    const late = now - this.due;
    let passed = 0;
    while (++passed * gap < late && !isMeasured(this.frames[0])) this.frames.shift();
    this.due = now - late + passed * gap;
    return this.frames.shift();
  }

  /** Call it in turn. */
  showNext() {
    if (this.failure) throw this.failure;
    const frame = this.current && (this.glimpses ? this.nextDue() : this.frames.shift());
    if (frame) this.show(frame);
    return this.current && this.over;
  }

  /** @param {Reel["frames"][0]} frame */
  show(frame) {
    if ("experiment" in frame) {
      arriveAt(frame, experiment.value.state);
      this.over = frame.status !== "ok";
    } else {
      settle(present.value);
      showSketch(frame, () => this.skipSketches());
    }
    [this.shown, this.walk] = [present.value, null];
  }

  skipSketches() {
    const passed = this.frames.splice(0, this.frames.findIndex(isMeasured) + 1);
    this.show(passed[passed.length - 1]);
  }
}

/**
 * Trains as fast as the server can, for as long as it is wanted.
 * @param {() => boolean} wanted
 * @returns {Promise<boolean>} whether training ended by itself
 */
export async function playFlatOut(wanted) {
  await inTurn(async () => finished.value && settle(await goingOnFrom()));
  let reel = new Reel();
  let [before, between, ended] = [performance.now(), 1000 / 60, false];
  while (wanted() && !ended) {
    if (!reel.current) {
      reel.ended = true;
      // A request for the old reel is awaited, so that a drag does not build up a queue.
      if (!reel.asking) reel = new Reel();
    }
    reel.fill(Math.min(MOST_FRAME_MS, Math.max(LEAST_FRAME_MS, TRAINING_SHARE * between)));
    await inTurn(() => (ended = wanted() && reel.showNext()), { keepsSketch: true });
    const now = await refresh();
    [before, between] = [now, 0.9 * between + 0.1 * Math.min(now - before, 100)];
  }
  reel.ended = true;
  await inTurn(completeViews);
  return ended;
}
