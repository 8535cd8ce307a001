import assert from "node:assert/strict";
import { test } from "node:test";
import { summaryOf } from "../../static/js/pages/lessons/crowd/fates.js";
import { cornersOf, placeAt, shownAt } from "../../static/js/pages/lessons/crowd/paths.js";

const RANGES = [
  [0, 10],
  [0, 10],
];
const along = (...xs) => xs.map((x) => [x, 5]);

test("a ball passes through each epoch's place, and stays where its path ends", () => {
  const path = along(0, 4, 6);
  assert.deepEqual(
    [0, 0.25, 1, 1.5, 2, 7.5].map((epochs) => placeAt(path, epochs)),
    along(0, 1, 4, 5, 6, 6),
  );
});

test("a ball that has left the picture does not cross it again, and one that leapt is gone", () => {
  const ball = { path: along(4, -20, 30), flies: true };
  assert.deepEqual(
    [0.5, 1.5, 9].map((epochs) => shownAt(ball, epochs, RANGES)),
    along(-8, -20, 30),
  );
  assert.deepEqual(shownAt({ path: along(4), flies: true }, 0, RANGES), [4, 5]);
  assert.equal(shownAt({ path: along(4), flies: true }, 0.1, RANGES), null);
  assert.deepEqual(shownAt({ path: along(4), flies: false }, 3, RANGES), [4, 5]);
});

test("a trail keeps every turn that can be seen", () => {
  assert.deepEqual(cornersOf(along(0, 9, 1, 1.1, 1.2, 1.21), RANGES), [0, 1, 2, 4]);
});

test("the words count every answer once", () => {
  const words = (wants, ...fates) =>
    summaryOf(
      fates.map((fate) => ({ fate })),
      wants,
      { goal: "E ≤ 1", own: false },
    ).map((line) => line.words);
  assert.deepEqual(words("start", "late", "arrived", "refused", "arrived", "stopped"), [
    "2 arrive (E ≤ 1).",
    "1 is stuck higher up.",
    "1 starts off the picture.",
    "1 was not worked out in time.",
  ]);
  assert.deepEqual(words("network", "wrong", "solved", "solved"), ["2 of 3 solve it."]);
});
