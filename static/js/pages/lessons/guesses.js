// Where guesses of a number go along a line, and what each one matches.
import { scaleLinear } from "../../../vendor/d3.js";

/** @typedef {{value: number, within: number}} Landmark the truth, or what a known mistake gives */

/** How many stacks of dots fit along the line. */
export const STACKS = 30;
/** The line reaches at most this many times the landmarks' own spread beyond them. */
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
 * A scale from 0 to 1 that holds zero, the landmarks and the bulk of the guesses.
 * @param {number[]} guesses
 * @param {number[]} landmarks
 */
export function scaleFor(guesses, landmarks) {
  const tame = ascending(guesses.filter((guess) => Math.abs(guess) < WILD));
  const held = [0, ...(landmarks.some(Boolean) ? landmarks : middleOf(tame, 0.25))];
  const [low, high] = [Math.min(...held), Math.max(...held)];
  const reach = REACH * (high - low > 1 / WILD ? high - low : 1);
  const near = tame.filter((guess) => low - reach <= guess && guess <= high + reach);
  const ends = [low, high, ...middleOf(near, STRAYS)];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const margin = to - from > 1 / WILD ? (to - from) / STACKS : 1;
  return scaleLinear([from - margin, to + margin], [0, 1]);
}

/**
 * A dot plot: guesses that are less than a dot apart share a stack, which stands at their median.
 * @param {number[]} guesses
 * @param {(value: number) => number} scale
 */
export function stacksOf(guesses, scale) {
  const places = ascending(guesses).map((guess) => scale(guess));
  /** @type {number[][]} */
  const stacks = [];
  for (const place of places.filter((place) => 0 <= place && place <= 1)) {
    const last = stacks.at(-1);
    if (last && place - last[0] < 1 / STACKS) last.push(place);
    else stacks.push([place]);
  }
  return {
    stacks: stacks.map((stack) => ({ at: stack[stack.length >> 1], count: stack.length })),
    below: places.filter((place) => place < 0).length,
    above: places.filter((place) => place > 1).length,
  };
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
