// Makes the network on screen, or its rate, this student's answer.
import { computed } from "../../../../vendor/ui.js";
import { experiment, showProblem } from "../../../store/state.js";
import { flatWeights } from "../../../store/timeline.js";
import { answer, following, isSame, mayAnswer, mine } from "../asking.js";
import { showing } from "../player.js";
import { asked } from "./outcomes.js";

/** @param {Api.Experiment} each */
const formOf = ({ network, state }) =>
  JSON.stringify([
    state.weights[0][0].length,
    network.fires_at_threshold,
    network.layers.map(({ size, activation, slope }) => [size, activation, slope]),
  ]);

/** Null when the network is no longer of the slide's form, since only its weights are sent. */
const onScreen = computed(() => {
  const { experiment: posed, task } = showing.value?.slide ?? {};
  const { training, network, state } = experiment.value;
  if (asked.value?.wants === "rate") return { number: training.rate };
  if (!posed || formOf(experiment.value) !== formOf(/** @type {Api.Experiment} */ (posed)))
    return null;
  // A task that trains judges the starting weights.
  const start = {
    weights: network.layers.map((layer) => layer.weights),
    biases: network.layers.map((layer) => layer.biases),
  };
  return { weights: flatWeights(task?.epochs ? { ...state, ...start } : state) };
});

/** A start is sent by a tap on the surface instead. */
export const maySend = computed(
  () => mayAnswer.value && !!asked.value && asked.value.wants !== "start",
);
export const isSent = computed(() => isSame(onScreen.value, mine.value));

export function send() {
  if (!maySend.value) return;
  if (onScreen.value) answer(onScreen.value);
  // Alone, a task may be solved with any network.
  else if (following.value || !showing.value?.slide.task)
    showProblem("This cannot be your answer. An answer keeps the slide's units and activations.");
}
