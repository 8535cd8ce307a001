// What the engine makes of the answers to a question that asks for a network, a start or a rate.
import { computed, effect, signal } from "../../../../vendor/ui.js";
import { bytesOf } from "../../../base/bytes.js";
import { call } from "../../../base/transport.js";
import { experiment, showProblem, steady } from "../../../store/state.js";
import { isOpen, mine, posed, tally } from "../asking.js";
import { presses, showing } from "../player.js";

/**
 * @typedef {Api.Schemas["Outcome"]} Outcome
 * @typedef {Api.Schemas["CrowdQuestion"]} Asked
 */

export const asked = computed(() => posed.value?.question.crowd);

/** The class's answers, or else this student's own. None until the question closes. */
export const given = steady(() => {
  if (isOpen.value || !asked.value) return [];
  const { weights, numbers } = tally.value ?? {};
  if (tally.value) return weights ?? numbers?.map((rate) => [rate]) ?? [];
  return mine.value ? [mine.value.weights ?? [mine.value.number ?? 0]] : [];
});

const latest = signal(
  /** @type {{to: Asked, answers: number[][], reply: Api.Schemas["Crowd"]} | null} */ (null),
);

effect(() => {
  const [to, answers, now] = [asked.value, given.value, showing.value];
  if (!now || !to || !(answers.length || to.axes.length)) return;
  call("lesson-crowd", { slug: now.lesson.slug, slide: now.index, answers }).then(
    (reply) => {
      if (asked.value === to && given.value === answers) latest.value = { to, answers, reply };
    },
    (error) => showProblem(error.message),
  );
});

/** The surface and the slide's own ball. They stay while other answers are worked out. */
export const ground = computed(() =>
  latest.value?.to === asked.value ? latest.value?.reply : null,
);
/** One for each of `given`, once they have come. */
export const outcomes = computed(
  () => (latest.value?.answers === given.value && ground.value?.outcomes) || [],
);
export const working = computed(() => outcomes.value.length < given.value.length);

/** The balls keep step with the slide's own run, so that Next and Back move them. */
export const epochsRolled = computed(() => {
  const start = showing.value?.slide.experiment?.state;
  if (!start || !asked.value || !presses.value) return 0;
  return Math.min(asked.value.epochs, Math.max(0, experiment.value.state.epoch - start.epoch));
});
export const hasRolled = computed(() => epochsRolled.value === asked.value?.epochs);

/** Its place in the picture, at the start and after each epoch. @param {Outcome} outcome */
export function pathOf({ path }) {
  const numbers = new Float32Array(bytesOf(path ?? "").buffer);
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}
