import assert from "node:assert/strict";
import { test } from "node:test";
import { namesFor } from "../../static/js/base/names.js";
import { pressWords } from "../../static/js/pages/lessons/pressWords.js";
import { PLAIN_NOTATION } from "../../static/js/store/display.js";

const names = namesFor([3, 2, 1], PLAIN_NOTATION);

test("a moment is named by its unit, or in matrix form by its layer", () => {
  const words = (coming) => pressWords({ click: { moments: "update" }, epochs: 0 }, coming, names);
  assert.equal(
    words({ phase: "forward", layer: 0, unit: 1 }),
    "Shows the forward pass for unit 5.",
  );
  assert.equal(words({ phase: "update", layer: 1 }), "Shows the update for layer 2.");
  assert.equal(words({ phase: "backward", layer: -1 }), "Shows the backward pass for the inputs.");
  assert.equal(words({ phase: "error" }), "Shows the error.");
});

test("every other kind of click has its sentence", () => {
  for (const [click, epochs, expected] of [
    [{ jump: "backward", layer: 1 }, 0, "Shows the backward pass for layer 2, all at once."],
    [{ patterns: 4 }, 1, "Presents 4 patterns."],
    [{ epochs: 1 }, 1, "Trains for 1 epoch at once."],
    [{ play: 4000 }, 812, "Plays up to 4,000 epochs of training."],
    [
      { change: { "weights.0.0": 1, "weights.1": 1, rate: 1 } },
      0,
      "Changes the weights and the rate.",
    ],
    [{ change: { "network.layers.0.biases": [5] } }, 0, "Changes the biases."],
    [{ focus: { layer: 0, to: 1, from: 2 } }, 0, "Shows the working for w₃,₅."],
    [{ settings: { warp: { stage: 1 } } }, 0, "Changes what the panel shows."],
    [{}, 0, ""],
  ])
    assert.equal(pressWords({ click, epochs }, { phase: "input" }, names), expected);
});
