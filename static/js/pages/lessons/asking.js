// Where the slide's question stands: open or closed, this student's answer, and the class's.
import { batch, computed, effect, signal } from "../../../vendor/ui.js";
import { recall, store } from "../../base/storage.js";

/**
 * @typedef {Api.Schemas["SlideQuestion"]} Question
 * @typedef {{choice?: number, number?: number, weights?: number[]}} Answer exactly one is given
 * @typedef {{counts?: number[], numbers?: number[], weights?: number[][]}} Tally
 */

/** The question on show. */
export const posed = signal(/** @type {{id: string, question: Question} | null} */ (null));
const closed = signal(false);
/** A question closes at the slide's first press, since the picture then gives the answer away. */
export const isOpen = computed(() => !!posed.value && !closed.value);

/** Whether this screen leads a room. It then takes no answer of its own. */
export const leading = signal(false);
/** Whether this screen keeps in step with a room's lecturer. */
export const following = signal(false);
/** True while the next press closes the question and shows the class's answers. */
export const collecting = computed(() => leading.value && isOpen.value);
export const mayAnswer = computed(() => isOpen.value && !leading.value);

/** The class's answers to the question on show, as last fetched. */
export const gathered = signal(/** @type {Tally & {answered: number} | null} */ (null));
/** How many have answered. Null without a room. */
export const answered = computed(() => gathered.value?.answered ?? null);
/** The class's answers, once they may be shown. */
export const tally = computed(() => (isOpen.value ? null : gathered.value));

/** This student's answers, by question. */
export const answers = signal(
  /** @type {Record<string, Answer>} */ (recall("sessionStorage", "answers") ?? {}),
);
effect(() => store("sessionStorage", "answers", answers.value));
/** This student's answer to the question on show. */
export const mine = computed(() =>
  posed.value && !leading.value ? (answers.value[posed.value.id] ?? null) : null,
);

/** Whether two answers are equal. @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Answer} given */
export function answer(given) {
  if (posed.value && mayAnswer.value) answers.value = { ...answers.value, [posed.value.id]: given };
}

/** @param {string} id @param {Question} [question] */
export const pose = (id, question) =>
  batch(() => {
    posed.value = question ? { id, question } : null;
    closed.value = false;
    gathered.value = null;
  });

export const closeQuestion = () => void (closed.value = true);
export const reopenQuestion = () => void (closed.value = false);
