// A new row, typed in the table's own units, and the network's answer to it.
import { html, useMemo } from "../../../vendor/ui.js";
import { NumberField } from "../../ui/controls/fields.js";
import { settingsOf } from "../../store/display.js";
import { useViews } from "../../store/requests.js";
import { data, outline, shown } from "../../store/state.js";
import { Answer, answerTo, Walker } from "./Answer.js";
import { IndexField } from "./parts.js";

/** @typedef {{label: string, first: number, levels: string[]}} Field without `levels`: a number */

/**
 * One field for each column of the table as it was imported: inputs that are named
 * "colour = red", "colour = blue", and of which one at a time is 1, are one choice.
 * @param {string[]} names
 * @param {number[][]} inputs
 * @returns {Field[]}
 */
function fieldsOf(names, inputs) {
  const fields = [];
  for (let first = 0; first < names.length;) {
    const [label] = names[first].split(" = ");
    let end = first;
    while (names[end]?.startsWith(`${label} = `)) end++;
    const oneHot =
      end - first > 1 &&
      inputs
        .slice(0, 200)
        .every((row) => row.slice(first, end).every((value) => value === 0 || value === 1));
    const levels = oneHot
      ? names.slice(first, end).map((name) => name.slice(label.length + 3))
      : [];
    fields.push({ label: oneHot ? label : names[first], first, levels });
    first += levels.length || 1;
  }
  return fields;
}

/** @param {{large?: boolean}} props */
export function TryRow({ large }) {
  const { inputs } = data.value;
  const [settings, change] = settingsOf("try", {
    inputs: inputs[0],
    meant: /** @type {number | null} */ (null),
  });
  const fits =
    Array.isArray(settings.inputs) &&
    settings.inputs.length === inputs[0].length &&
    settings.inputs.every(Number.isFinite);
  const row = fits ? settings.inputs : inputs[0];
  useViews({ typed: { inputs: row } });
  const fields = useMemo(
    () => fieldsOf(outline.value.input_names.slice(0, row.length), inputs),
    [inputs, outline.value],
  );
  /** @param {number} first @param {number[]} values */
  const put = (first, values) => change({ inputs: row.toSpliced(first, values.length, ...values) });

  return html`<div class="scrolls try-fields">
      ${fields.map(({ label, first, levels }) =>
        levels.length
          ? html`<${IndexField}
            label=${label}
            names=${levels}
            value=${row.slice(first, first + levels.length).indexOf(1)}
            onChange=${(/** @type {number} */ chosen) =>
              put(
                first,
                levels.map((_, i) => Number(i === chosen)),
              )} />`
          : html`<${NumberField}
            label=${label}
            value=${row[first]}
            onChange=${(/** @type {number} */ value) => put(first, [value])}
          />`,
      )}
    </div>
    <div class="result">
      <div><${Answer} answer=${answerTo(shown.value.views.typed, row)} most=${large ? 10 : 1} /></div>
      <${Walker} inputs=${row} meant=${settings.meant} change=${change} />
    </div>`;
}
