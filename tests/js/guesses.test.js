import assert from "node:assert/strict";
import { test } from "node:test";
import {
  matchOf,
  scaleFor,
  spread,
  stacksOf,
  ticksOf,
} from "../../static/js/pages/lessons/questions/guesses.js";

const TRUTH = { value: 0.05, within: 0.0025 };
const MISTAKE = { value: 0.73, within: 0.04 };

test("wild guesses are counted off the ends, and leave the line alone", () => {
  const guesses = [0.05, 0.05, 0.73, -1e300, ...Array(400).fill(1e300), 80085];
  const scale = scaleFor(guesses, [TRUTH, MISTAKE]);
  assert.deepEqual(scale.domain(), scaleFor([], [TRUTH, MISTAKE]).domain());
  const { stacks, below, above } = stacksOf(guesses, scale);
  assert.deepEqual([below, above], [1, 401]);
  assert.deepEqual(stacks, [
    { at: scale(0.05), count: 2, right: 2 },
    { at: scale(0.73), count: 1, right: 1 },
  ]);
});

test("the line does not give the truth away before it is told", () => {
  const [from, to] = scaleFor([2, 3], [{ value: 5, within: 0.01 }], false).domain();
  assert.ok(from < 2 && to > 3 && to < 4);
});

test("with no known truth, the line goes by the bulk of the guesses", () => {
  const [from, to] = scaleFor([98, 99, 100, 100, 101, 102, 103, 1e9], []).domain();
  assert.ok(from > 90 && from < 98 && to > 103 && to < 110);
});

test("any guesses are each drawn or counted once, on a line that holds the landmarks", () => {
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const sizes = [0, 0, 5e-324, 1e-9, 0.05, 1, 1, 133, 1e14, 1e300, Number.MAX_VALUE];
  /** @param {number} kinds how many of the sizes to draw from */
  const number = (kinds) =>
    sizes[Math.floor(random() * kinds)] * [1, -1, random()][Math.floor(random() * 3)];
  for (let round = 0; round < 1000; round++) {
    const guesses = Array.from({ length: [0, 1, 2, 60][round % 4] }, () => number(sizes.length));
    const landmarks = Array.from({ length: round % 3 }, () => ({ value: number(9), within: 0 }));
    const scale = scaleFor(guesses, landmarks);
    const { stacks, below, above } = stacksOf(guesses, scale);
    const drawn = stacks.reduce((sum, { count }) => sum + count, 0);
    assert.equal(drawn + below + above, guesses.length);
    for (const { value } of landmarks) assert.ok(scale(value) > 0 && scale(value) < 1);
    for (const { at } of ticksOf(scale, String)) assert.ok(at >= 0 && at <= 1);
  }
});

test("a guess matches the nearest landmark that allows it", () => {
  const near = { value: 0.053, within: 0.0025 };
  assert.equal(matchOf(0.051, [near, TRUTH]), TRUTH);
  assert.equal(matchOf(0.052, [TRUTH, near]), near);
  assert.equal(matchOf(0.06, [TRUTH, near, MISTAKE]), undefined);
  assert.equal(matchOf(1e300, [TRUTH]), undefined);
  assert.ok(matchOf(0.3, [{ value: 0.1 + 0.2, within: 0 }]));
});

test("a stack tells its right guesses from the wrong ones beside them", () => {
  const scale = scaleFor([], [TRUTH, MISTAKE]);
  const { stacks } = stacksOf([0.04, 0.04, 0.05], scale, (guess) => guess === 0.05);
  assert.deepEqual(stacks, [{ at: scale(0.05), count: 3, right: 1 }]);
});

test("letters that would overlap move apart, and stay on the line", () => {
  assert.deepEqual(spread([0.25, 0.25, 1, 1], 0.125), [0.25, 0.375, 0.875, 1]);
});
