// A question's choices: buttons to tap, which become the bars of the class's answers.
import { html, useMemo } from "../../../../vendor/ui.js";
import { letterOf } from "../../../base/names.js";
import { whole } from "../../../base/numbers.js";
import { presenting } from "../../../features/present/mode.js";
import { useKeys } from "../../../ui/shell/keys.js";
import { answer, leading, mayAnswer, mine, tally } from "../asking.js";
import { Prose } from "../Prose.js";
import { Standing } from "./Standing.js";

/** @param {number[]} counts */
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** A choice's digit picks it. So does its letter, but in Present the letters have other jobs. @param {number} count */
function useChoiceKeys(count) {
  const keyed = mayAnswer.value ? count : 0;
  const shortcuts = useMemo(
    () =>
      Array.from({ length: keyed }, (_, choice) => ({
        keys: [String(choice + 1), ...(presenting.value ? [] : [letterOf(choice).toLowerCase()])],
        does: `Choose ${letterOf(choice)}`,
        run: () => answer({ choice }),
      })),
    [keyed, presenting.value],
  );
  useKeys(shortcuts, { first: true });
}

/** @param {number | undefined} chosen @param {number[] | null} right null until it is told */
function ownResult(chosen, right) {
  if (chosen === undefined)
    return mayAnswer.value && html`<span data-tone="quiet">Choose one.</span>`;
  const letter = letterOf(chosen);
  if (!right) return `You chose ${letter}.${mayAnswer.value ? " You can still change it." : ""}`;
  return right.includes(chosen)
    ? html`<b>✓ You chose ${letter}, which is right.</b>`
    : html`<b>✗ You chose ${letter}, but ${right.map(letterOf).join(" or ")} is right.</b>`;
}

/** @param {import("./Question.js").QuestionProps} props */
export function ChoiceQuestion({ question, values, told }) {
  const choices = question.choices ?? [];
  const right = (told && question.right) || null;
  const chosen = mine.value?.choice;
  const counts = tally.value && choices.map((_, choice) => tally.value?.counts?.[choice] ?? 0);
  useChoiceKeys(choices.length);

  /** @param {Api.Schemas["Node"][]} nodes @param {number} choice */
  function button(nodes, choice) {
    const verdict = right && (right.includes(choice) ? "right" : "wrong");
    const mark = verdict === "right" ? "✓" : verdict && choice === chosen ? "✗" : "";
    return html`<button
      data-verdict=${verdict}
      aria-pressed=${choice === chosen}
      aria-disabled=${!mayAnswer.value}
      style=${{ "--share": counts ? counts[choice] / (total(counts) || 1) : 0 }}
      onClick=${() => answer({ choice })}
    >
      <b class="letter">${letterOf(choice)}</b>
      <span class="wording"><${Prose} nodes=${nodes} values=${values} /></span>
      <b class="tick">${mark && html`<span role="img" aria-label=${verdict}>${mark}</span>`}</b>
      ${(leading.value || counts) && html`<b class="count">${counts && whole(counts[choice])}</b>`}
    </button>`;
  }
  return html`<div class="poll-choices" role="group" aria-label="Choices">${choices.map(button)}</div>
    <${Standing} right=${right && counts && total(right.map((choice) => counts[choice]))}>
      ${ownResult(chosen, right)}
    <//>`;
}
