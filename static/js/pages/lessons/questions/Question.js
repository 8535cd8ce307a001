// The question on show: a way to answer it, the class's answers, and at last the truth.
import { html } from "../../../../vendor/ui.js";
import { posed } from "../asking.js";
import { ChoiceQuestion } from "./Choices.js";
import { NumberQuestion } from "./Number.js";

/**
 * @typedef {object} QuestionProps
 * @property {import("../asking.js").Question} question
 * @property {import("../Prose.js").Values} values the slide's placeholders
 * @property {boolean} told whether the slide's answer is on show
 */

/** Whether the question on show is answered among the slide's words. */
export const isAskedInWords = () => !!posed.value && !posed.value.question.crowd;

/** @param {Omit<QuestionProps, "question">} props */
export function Question({ values, told }) {
  if (!posed.value || !isAskedInWords()) return null;
  const { id, question } = posed.value;
  const Kind = question.takes === "choice" ? ChoiceQuestion : NumberQuestion;
  return html`<div class="poll"><${Kind} key=${id} question=${question} values=${values} told=${told} /></div>`;
}
