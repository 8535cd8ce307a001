// What several panels share.
import { computed, html } from "../../../vendor/ui.js";
import { activationOf, catalog, named } from "../../base/catalog.js";
import { SelectField } from "../../ui/controls/fields.js";
import { arrived } from "../../store/clock.js";
import { fixed, short } from "../../store/decimals.js";
import { notation } from "../../store/display.js";
import { covers, reached } from "../../store/moments.js";
import { moment, outline, shape, training, walk } from "../../store/state.js";

/** The row under way. A row that the user made up is none of the table's. */
export const currentRow = computed(() =>
  walk.value && !walk.value.row ? walk.value.trace.pattern : undefined,
);

/**
 * Whether a value may be shown: its moment has come, and its number has arrived on the diagram.
 * @param {import("../../store/moments.js").Phase} phase
 * @param {number} [layer]
 * @param {number} [unit]
 */
export const hasCome = (phase, layer, unit) =>
  reached(walk.value, phase, layer, unit) &&
  (!covers(moment.value, phase, layer, unit) || arrived.value);

/** RMS goes with a sum of squares. Beside any other error it shows only if the notation asks for it. */
export const showsRms = () =>
  notation.value.error === "rms" ||
  (!!named(catalog.losses, training.value.loss).formulas &&
    !named(catalog.rules, training.value.rule).judges_nets);

/** The accuracy of always answering the most common class, where that is far above a blind guess. */
export function baselines() {
  const { baseline, test_baseline, class_names } = outline.value;
  const matters = baseline != null && baseline >= 1 / (class_names?.length ?? 2) + 0.1;
  return matters ? { training: baseline, test: test_baseline ?? baseline } : null;
}

/** Whether the walk under way, if any, has come to the last output. */
export function outputsDue() {
  const layer = shape.value.length - 1;
  return !walk.value || hasCome("forward", layer, shape.value[layer].size - 1);
}

/** An output, or what follows from one: those of threshold units are exact. @param {number} value */
export const outputText = (value) =>
  (activationOf(shape.value[shape.value.length - 1]).threshold ? short : fixed)(value);

/** In place of a panel that does not apply. @param {string} reason */
export const whyNot = (reason) => html`<p class="why-not">${reason}</p>`;

/** A saved setting as an index below `count`. @param {unknown} value @param {number} count */
export const indexIn = (value, count) =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value < count ? value : 0;

/**
 * A saved setting as two different indices below `count`.
 * @param {any} value
 * @param {number} count
 * @returns {[number, number]}
 */
export function pairIn(value, count) {
  const [first, second] = [indexIn(value?.[0], count), indexIn(value?.[1], count)];
  return first === second ? [0, 1] : [first, second];
}

/** @param {{label: string, names: string[], value: number, onChange: (index: number) => unknown}} props */
export const IndexField = ({ label, names, value, onChange }) =>
  html`<${SelectField}
    label=${label}
    value=${String(value)}
    choices=${names.map((name, i) => ({ name: String(i), label: name }))}
    onChange=${(/** @type {string} */ chosen) => onChange(Number(chosen))}
  />`;

/**
 * Picks a plane's two axes. Picking the other's swaps them.
 * @param {{names: string[], value: number[], onChange: (axes: [number, number]) => unknown}} props
 */
export const AxesFields = ({ names, value: [x, y], onChange }) =>
  html`<${IndexField}
    label="Across"
    names=${names}
    value=${x}
    onChange=${(/** @type {number} */ i) => onChange([i, i === y ? x : y])}
  />
    <${IndexField}
      label="Up"
      names=${names}
      value=${y}
      onChange=${(/** @type {number} */ i) => onChange([i === x ? y : x, i])}
    />`;
