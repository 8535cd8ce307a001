// The network's answer to a row that the user made, and the button that walks it.
import { computed, html } from "../../../vendor/ui.js";
import { SelectField } from "../../ui/controls/fields.js";
import { colouringOf } from "../../ui/plot/colouring.js";
import { bringUp } from "../../ui/shell/scrolling.js";
import { enlarge } from "../../store/display.js";
import { data, outline, walk } from "../../store/state.js";
import { tryRow } from "../../store/stepping.js";
import { outputsDue, outputText } from "./parts.js";

/**
 * A view's answer, once it is to these very inputs and its moment has come.
 * @param {Api.Schemas["Answer"] | null | undefined} answer
 * @param {number[] | null} inputs
 */
export const answerTo = (answer, inputs) =>
  String(answer?.inputs) === String(inputs) && (!walk.value?.row || outputsDue())
    ? answer
    : undefined;

/**
 * @param {{answer: Api.Schemas["Answer"] | null | undefined, most: number}} props
 *   `most` outputs are listed: of classes, the highest
 */
export function Answer({ answer, most }) {
  if (!answer) return html`<p>Answer …</p>`;
  const { task, class_names: classes = [], output_names: outputs } = outline.value;
  const order = [...answer.outputs.keys()];
  if (task === "one_of_many") order.sort((a, b) => answer.outputs[b] - answer.outputs[a]);
  return html`${answer.predicted != null && html`<p>Answer <b class="answer">${classes[answer.predicted]}</b></p>`}
    <p class="outputs">
      ${order.slice(0, task === "one_of_many" ? most : undefined).map(
        (i) =>
          html`<span>
              ${answer.predicted != null && (most === 1 || order.length === 1) ? "output" : `${outputs[i]}:`} <span
                data-tone="activation"
              >${outputText(answer.outputs[i])}</span> </span>`,
      )}
    </p>`;
}

/** @param {import("../../store/state.js").ChosenRow} row */
export function walkRow(row) {
  enlarge(null);
  // On a phone, the diagram is far above the panels.
  scrollTo(0, 0);
  bringUp(".diagram");
  tryRow(row);
}

const tableTargets = computed(() => data.value.targets);
/** Each class's targets, as the first row of that class has them. */
const targetsByClass = computed(() => {
  const targets = tableTargets.value;
  const { names, classOf } = colouringOf(targets, outline.value);
  return names.map((_, kind) => targets.find((_, row) => classOf(row) === kind));
});

/**
 * The class that the user means by a row, and the button that walks the row.
 * @param {object} props
 * @param {number[] | null} props.inputs
 * @param {unknown} props.meant a setting of the panel, which `change` changes
 * @param {(settings: {meant: number | null}) => void} props.change
 * @param {unknown} [props.children] other buttons
 */
export function Walker({ inputs, meant, change, children }) {
  const { task, class_names } = outline.value;
  // Several outputs that are each yes or no have no one class.
  const choices = (task === "bits" ? [] : (class_names ?? []))
    .map((label, kind) => ({ name: String(kind), label }))
    .filter((_, kind) => targetsByClass.value[kind]);
  const targets = typeof meant === "number" ? targetsByClass.value[meant] : undefined;
  /** @param {string} name */
  function choose(name) {
    change({ meant: name ? Number(name) : null });
    const now = walk.value;
    if (inputs && String(now?.row?.inputs) === String(inputs))
      tryRow(
        { inputs, targets: name ? targetsByClass.value[Number(name)] : undefined },
        now?.index,
      );
  }
  return html`<div class="walker">
    ${
      inputs &&
      choices.length > 0 &&
      html`<${SelectField}
        label="Target"
        value=${targets ? String(meant) : ""}
        choices=${[{ name: "", label: "none" }, ...choices]}
        onChange=${choose}
      />`
    }
    ${children}
    <button
      disabled=${!inputs}
      title="Follow it on the diagram. With a target, it goes backward too"
      onClick=${() => inputs && walkRow({ inputs, targets })}
    >Walk it</button>
  </div>`;
}
