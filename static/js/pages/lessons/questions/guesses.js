// Where guesses of a number go along a line, and what each one matches.
import { scaleLinear } from "../../../../vendor/d3.js";

/** @typedef {{value: number, within: number}} Landmark the truth, or what a known mistake gives */

/** How many stacks of dots fit along the line. */
export const STACKS = 26;
/** How many characters do, at the least. */
const CHARACTERS = 24;
/** The line reaches at most this many times the spread of zero and the landmarks beyond them. */
const REACH = 2;
/** This share of the guesses at each end does not stretch the line. */
const STRAYS = 0.05;
const WILD = 1e15;

/** @param {number[]} values */
const ascending = (values) => [...values].sort((a, b) => a - b);

/** The ends of what is left without a share at each end. @param {number[]} sorted @param {number} share */
function middleOf(sorted, share) {
  const dropped = Math.floor(sorted.length * share);
  return sorted.length ? [sorted[dropped], sorted[sorted.length - 1 - dropped]] : [];
}

/**
 * A scale from 0 to 1 that holds the landmarks and the bulk of the guesses.
 * @param {number[]} guesses
 * @param {Landmark[]} landmarks with none, the middle half of the guesses stands in
 * @param {boolean} [told] until then the ends go by the guesses alone, or they would give the truth away
 */
export function scaleFor(guesses, landmarks, told = true) {
  const tame = ascending(guesses.filter((guess) => Math.abs(guess) < WILD));
  const held = landmarks.length
    ? landmarks.flatMap(({ value, within }) => [value - within, value + within])
    : middleOf(tame, 0.25);
  const [low, high] = [Math.min(0, ...held), Math.max(0, ...held)];
  const reach = REACH * (high - low > 1 / WILD ? high - low : 1);
  const near = tame.filter((guess) => low - reach <= guess && guess <= high + reach);
  const ends = [...(told ? held : []), ...middleOf(near, STRAYS)];
  const [from, to] = ends.length ? [Math.min(...ends), Math.max(...ends)] : [0, 0];
  const margin = to - from > reach / 1000 ? (to - from) / STACKS : reach / 10;
  return scaleLinear([from - margin, to + margin], [0, 1]);
}

/**
 * As many round values as have room for their labels.
 * @param {ReturnType<typeof scaleFor>} scale
 * @param {(value: number) => string} write
 */
export function ticksOf(scale, write) {
  for (let count = 5; ; count--) {
    const ticks = scale
      .ticks(count)
      .map((value) => ({ at: scale(value), text: write(value) }))
      .filter(({ at, text }) => Math.min(at, 1 - at) >= (text.length / 2 - 1) / CHARACTERS);
    const room = (1 + Math.max(...ticks.map(({ text }) => text.length))) / CHARACTERS;
    if (ticks.length < 2 || ticks[1].at - ticks[0].at >= room) return ticks;
    if (count === 1) return ticks.slice(0, 1);
  }
}

/**
 * A dot plot: guesses that are less than a dot apart share a stack. It stands at the median of its
 * right guesses, or of all if none is right.
 * @param {number[]} guesses
 * @param {ReturnType<typeof scaleFor>} scale
 * @param {(guess: number) => boolean} [isRight]
 */
export function stacksOf(guesses, scale, isRight = () => true) {
  const [from, to] = scale.domain();
  const within = ascending(guesses.filter((guess) => from <= guess && guess <= to));
  /** @type {number[][]} */
  const stacks = [];
  for (const guess of within) {
    const last = stacks.at(-1);
    if (last && scale(guess) - scale(last[0]) < 1 / STACKS) last.push(guess);
    else stacks.push([guess]);
  }
  return {
    stacks: stacks.map((stack) => {
      const right = stack.filter(isRight);
      const placing = right.length ? right : stack;
      return { at: scale(placing[placing.length >> 1]), count: stack.length, right: right.length };
    }),
    below: guesses.filter((guess) => guess < from).length,
    above: guesses.filter((guess) => guess > to).length,
  };
}

/** Moves places `room` apart, and none past 1. @param {number[]} sorted @param {number} room */
export function spread(sorted, room) {
  let last = -Infinity;
  return sorted.map((place, i) => {
    last = Math.max(place, last + room);
    return Math.min(last, 1 - (sorted.length - 1 - i) * room);
  });
}

/**
 * The nearest landmark that a guess is close enough to.
 * @template {Landmark} L
 * @param {number} guess
 * @param {L[]} landmarks
 * @returns {L | undefined}
 */
export function matchOf(guess, landmarks) {
  const miss = (/** @type {L} */ { value }) => Math.abs(guess - value);
  // On paper 0.1 + 0.2 is 0.3, whatever the floats say.
  const noise = 1e-12 * Math.max(1, Math.abs(guess));
  return landmarks
    .filter((landmark) => miss(landmark) <= landmark.within + noise)
    .sort((a, b) => miss(a) - miss(b))[0];
}
