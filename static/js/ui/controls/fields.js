// Labelled form controls. Each shows a value from the store and reports a new one.
import { html, useEffect, useRef, useState } from "../../../vendor/ui.js";
import { readNumber, typed } from "../../base/numbers.js";
import { showProblem } from "../../store/state.js";

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * A text box that keeps what is being typed while the value under it changes.
 * @param {{text: string, onCommit: (text: string) => unknown} & Record<string, unknown>} props
 *   `onCommit` gives false, or a promise of it, when the text was not taken
 */
export function TextBox({ text, onCommit, ...attributes }) {
  const [draft, setDraft] = useState(
    /** @type {{text: string, refused?: boolean} | null} */ (null),
  );
  const unsent = useRef(/** @type {string | null} */ (null));

  async function commit() {
    const given = unsent.current;
    if (given === null) return;
    unsent.current = null;
    const taken = (await onCommit(given)) !== false;
    setDraft((now) => (now?.text !== given ? now : taken ? null : { text: given, refused: true }));
  }

  // A menu may close while one of its boxes still has the focus.
  const latestCommit = useRef(commit);
  latestCommit.current = commit;
  useEffect(() => () => void latestCommit.current(), []);

  return html`<input
    type="text"
    autocomplete="off"
    spellcheck=${false}
    value=${draft?.text ?? text}
    aria-invalid=${!!draft?.refused}
    data-settled=${!draft}
    onFocus=${(/** @type {Event} */ event) => inputOf(event).select()}
    onInput=${(/** @type {InputEvent} */ event) => {
      unsent.current = inputOf(event).value;
      setDraft({ text: unsent.current });
      // The browser's own undo brings back a text that was handed in, so that must count again.
      if (!draft && event.inputType?.startsWith("history")) commit();
    }}
    onChange=${commit}
    onBlur=${() => (unsent.current === null ? setDraft((now) => (now?.refused ? null : now)) : commit())}
    onKeyDown=${(/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") commit();
      if (event.key !== "Escape") return;
      unsent.current = null;
      setDraft(null);
    }}
    ...${attributes}
  />`;
}

/**
 * Hands a typed number on, or says why it is none.
 * @param {string} text
 * @param {(value: number) => unknown} use
 * @param {boolean} [integer]
 */
export function withNumber(text, use, integer) {
  const reading = readNumber(text, integer);
  if ("value" in reading) return use(reading.value);
  showProblem(reading.problem);
  return false;
}

/**
 * @typedef {object} NumberProps
 * @property {string} label
 * @property {number | null | undefined} value
 * @property {(value: any) => unknown} onChange given null when an optional box is emptied
 * @property {boolean} [integer]
 * @property {string} [placeholder] makes the number optional, and says what none means
 */

/** A number box without a visible label. @param {NumberProps & Record<string, unknown>} props */
export function NumberBox({ label, value, onChange, integer, placeholder, ...attributes }) {
  return html`<${TextBox}
    class="number"
    aria-label=${label}
    placeholder=${placeholder}
    text=${value == null ? "" : typed(value)}
    onCommit=${(/** @type {string} */ text) =>
      placeholder && !text.trim() ? onChange(null) : withNumber(text, onChange, integer)}
    ...${attributes}
  />`;
}

/** @param {NumberProps} props */
export const NumberField = (props) =>
  html`<label class="field">${props.label}<${NumberBox} ...${props} /></label>`;

/**
 * @typedef {object} SelectProps
 * @property {string} label
 * @property {string} value
 * @property {{name: string, label: string, group?: string}[]} choices
 * @property {(name: any) => unknown} onChange
 */

/** A longer list is filled only while it is in use: laying out 785 options would slow every step. */
const MOST_IDLE_CHOICES = 100;

/** A drop-down list without a visible label. @param {SelectProps} props */
export function Select({ label, value, choices, onChange }) {
  const [, redraw] = useState({});
  const [inUse, setInUse] = useState(false);
  const listed =
    inUse || choices.length <= MOST_IDLE_CHOICES
      ? choices
      : choices.filter(({ name }) => name === value);
  const groups = [...new Set(listed.map(({ group }) => group))];
  /** @param {string | undefined} group */
  const optionsOf = (group) =>
    listed
      .filter((choice) => choice.group === group)
      .map((choice) => html`<option value=${choice.name}>${choice.label}</option>`);
  return html`<select
    aria-label=${label}
    value=${value}
    onPointerDown=${() => setInUse(true)}
    onFocus=${() => setInUse(true)}
    onBlur=${() => setInUse(false)}
    onChange=${async (/** @type {Event} */ event) => {
      await onChange(inputOf(event).value);
      redraw({}); // A refused choice springs back.
    }}
  >
    ${groups.map((group) => (group ? html`<optgroup label=${group}>${optionsOf(group)}</optgroup>` : optionsOf(group)))}
  </select>`;
}

/** @param {SelectProps} props */
export const SelectField = (props) =>
  html`<label class="field">${props.label}<${Select} ...${props} /></label>`;

/** @param {{label: string, value: boolean, onChange: (on: boolean) => unknown}} props */
export function Toggle({ label, value, onChange }) {
  const [, redraw] = useState({});
  return html`<label class="field toggle">
    <input
      type="checkbox"
      checked=${value}
      onChange=${async (/** @type {Event} */ event) => {
        await onChange(inputOf(event).checked);
        redraw({});
      }}
    />${label}
  </label>`;
}

/**
 * A slider that stays under the hand while its changes are on their way to the engine.
 * @param {{label: string, value: number, onChange: (value: number) => unknown} & Record<string, unknown>} props
 */
export function Slider({ label, value, onChange, ...attributes }) {
  const [held, setHeld] = useState(/** @type {number | null} */ (null));
  return html`<input
    type="range"
    aria-label=${label}
    ...${attributes}
    value=${held ?? value}
    onInput=${async (/** @type {Event} */ event) => {
      const moved = inputOf(event).valueAsNumber;
      setHeld(moved);
      await onChange(moved);
      setHeld((now) => (now === moved ? null : now));
    }}
    onPointerUp=${(/** @type {Event} */ event) => inputOf(event).blur()}
  />`;
}
