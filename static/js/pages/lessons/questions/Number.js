// A question that takes a number: a box to type it in, and then the guesses along a line.
import { html, useState } from "../../../../vendor/ui.js";
import { readNumber, typed } from "../../../base/numbers.js";
import { notation } from "../../../store/display.js";
import { answer, isOpen, mayAnswer, mine, tally } from "../asking.js";
import { matchOf } from "./guesses.js";
import { deltaIsTurned, written } from "../Prose.js";
import { NumberLine } from "./NumberLine.js";
import { Standing } from "./Standing.js";

/** @typedef {import("./guesses.js").Landmark & {name?: string}} Named the truth has no name */

/** Those that can lie in a δ. @type {Partial<Record<Api.Schemas["KnownMistake"]["mistake"], string>>} */
const MISTAKES = {
  difference_reversed: "wrong sign",
  derivative_left_out: "f′ left out",
  derivative_kept: "f′ left in",
  updated_weight_used: "updated weight",
  transpose_left_out: "wrong weight",
  output_used_as_slope: "output as f′",
  sigmoid_slope_used: "a sigmoid’s f′",
  change_subtracted: "wrong sign",
  winner_not_lowered: "winner not lowered",
  target_not_raised: "target not raised",
  all_rivals_lowered: "all rivals lowered",
};

/** @param {import("../asking.js").Question} question @returns {Named[]} */
function landmarksOf({ truth, within, mistakes }) {
  if (!truth) return [];
  return [
    { value: Number(truth.value), within: within ?? 0 },
    ...(mistakes ?? []).map((each) => ({ ...each, name: MISTAKES[each.mistake] ?? "a mistake" })),
  ];
}

/** @param {{sign: number, onProblem: (problem: string) => void}} props */
function Entry({ sign, onProblem }) {
  const given = mine.value?.number;
  const [text, setText] = useState(given === undefined ? "" : typed(sign * given));
  function take() {
    const reading = readNumber(text);
    onProblem("problem" in reading ? reading.problem : "");
    if ("value" in reading) answer({ number: sign * reading.value });
    return "value" in reading;
  }
  /** What is typed counts at once, since the question may close before the button is tapped. @param {string} now */
  function type(now) {
    setText(now);
    const reading = readNumber(now);
    if ("value" in reading) answer({ number: sign * reading.value });
  }
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    // Leaving the box puts a phone's keyboard away, and gives the arrow keys back to the slide.
    if (take()) event.submitter?.focus();
  }
  // A phone's keypad for numbers may have no minus sign, so this is a box for text.
  return html`<form class="number-entry" onSubmit=${submit}>
    <input
      type="text"
      aria-label="Your answer"
      placeholder="A number"
      autocomplete="off"
      maxlength="30"
      spellcheck=${false}
      value=${text}
      onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => type(event.currentTarget.value)}
      onChange=${() => text.trim() && take()}
    />
    <button class="primary">Answer</button>
  </form>`;
}

/** @param {string} yours @param {Named | undefined} match @param {boolean} isExact */
function verdictOn(yours, match, isExact) {
  if (!match) return html`<b>✗ Your ${yours} is not right.</b>`;
  if (match.name) return html`<b>✗ Your ${yours} fits a mistake: ${match.name}.</b>`;
  return html`<b>✓ Your ${yours} is ${isExact ? "right" : "close enough"}.</b>`;
}

/** @param {import("./Question.js").QuestionProps} props */
export function NumberQuestion({ question, told }) {
  const [problem, setProblem] = useState("");
  const { truth } = question;
  const landmarks = landmarksOf(question);
  // Answers are kept and sent as −∂E/∂u, and each screen shows them with its own sign.
  const sign = truth?.is_delta && deltaIsTurned(notation.value) ? -1 : 1;
  const own = mine.value?.number;
  const guesses = tally.value?.numbers ?? (own === undefined ? [] : [own]);
  const judged = told && !!truth;

  const write = (/** @type {number} */ value) =>
    written({ style: "short", ...truth, value }, notation.value);

  function ownResult() {
    if (mayAnswer.value && problem) return html`<b class="problem">${problem}</b>`;
    if (own === undefined) return null;
    const yours = typed(sign * own);
    if (judged)
      return verdictOn(yours, matchOf(own, landmarks), write(own) === write(landmarks[0].value));
    return `You said ${yours}.${mayAnswer.value ? " You can still change it." : ""}`;
  }
  const marks = landmarks.map((mark) => ({
    ...mark,
    value: sign * mark.value,
    text: write(mark.value),
  }));
  const isRight = (/** @type {number} */ guess) => matchOf(guess, landmarks) === landmarks[0];
  const drawn = !isOpen.value && (judged || !!tally.value);
  return html`${mayAnswer.value && html`<${Entry} key=${sign} sign=${sign} onProblem=${setProblem} />`}
    <div class="guesses ${drawn ? "" : "waits"}">
      <${NumberLine}
        guesses=${guesses.map((guess) => sign * guess)}
        isOwn=${!tally.value}
        marks=${marks}
        told=${judged}
      />
    </div>
    <${Standing} right=${judged ? guesses.filter(isRight).length : null}>${ownResult()}<//>`;
}
