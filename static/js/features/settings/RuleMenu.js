// The Rule menu: how weights learn, and when learning stops.
import { html } from "../../../vendor/ui.js";
import { catalog, named } from "../../base/catalog.js";
import { NumberField, SelectField, Toggle } from "../../ui/controls/fields.js";
import { capital } from "../../base/names.js";
import { edit } from "../../store/edits.js";
import { outline, shape, training } from "../../store/state.js";
import { chooseRule, chosenRule, RULE_CHOICES } from "./rules.js";
import { letters } from "../../store/names.js";

const UPDATES = [
  { name: "online", label: "after each pattern (online)" },
  { name: "batch", label: "after each mini-batch" },
  { name: "all", label: "after the whole batch" },
];
const REDUCTIONS = [
  { name: "mean", label: "averaged" },
  { name: "sum", label: "summed" },
];

export function ruleSummary() {
  const { rule, optimizer, batch_size } = training.value;
  const adaline = chosenRule() === "adaline" && outline.value.task === "two_classes";
  const name =
    rule === "backprop" && optimizer !== "sgd"
      ? capital(named(catalog.optimizers, optimizer).label)
      : adaline
        ? "Adaline"
        : named(catalog.rules, rule).short;
  return [
    name,
    batch_size === 1 ? "online" : batch_size === "all" ? "whole batch" : `batches of ${batch_size}`,
  ];
}

/** @param {string} field */
export const setTraining = (field) => (/** @type {unknown} */ value) =>
  edit({ [`training.${field}`]: value });

/** Optimisers that scale their own steps want another rate, so it changes with them. @param {string} name */
function chooseOptimizer(name) {
  const [old, chosen] = [training.value.optimizer, name].map((each) =>
    named(catalog.optimizers, each),
  );
  return edit({
    "training.optimizer": name,
    ...(old.usual_rate !== chosen.usual_rate && { "training.rate": chosen.usual_rate }),
  });
}

/** @param {string} name */
const chooseUpdates = (name) =>
  setTraining("batch_size")(
    { online: 1, all: "all" }[name] ?? (outline.value.training_rows > 20 ? 10 : 2),
  );

/** What a textbook exercise says about learning. */
export function RuleFields() {
  const { rule, loss, train_biases } = training.value;
  const { activation } = shape.value[shape.value.length - 1];
  const losses = catalog.losses.filter(
    ({ activations }) => activations?.includes(activation) ?? true,
  );
  return html`<${SelectField} label="Rule" value=${chosenRule()} choices=${RULE_CHOICES} onChange=${chooseRule} />
    ${
      rule === "backprop" &&
      html`<${SelectField} label="Error" value=${loss} choices=${losses} onChange=${setTraining("loss")} />`
    }
    <${Toggle} label="Biases learn too" value=${train_biases} onChange=${setTraining("train_biases")} />`;
}

export function RuleMenu() {
  const { rule, optimizer, batch_size, batch_reduction, shuffle, l1, l2, stop } = training.value;
  const updates = batch_size === 1 ? "online" : batch_size === "all" ? "all" : "batch";
  return html`<div class="columns">
    <div class="stack">
      <${RuleFields} />
      ${
        rule === "backprop" &&
        html`<${SelectField}
          label="Optimiser"
          value=${optimizer}
          choices=${catalog.optimizers}
          onChange=${chooseOptimizer}
        />`
      }
      <${SelectField} label="Update" value=${updates} choices=${UPDATES} onChange=${chooseUpdates} />
      ${
        updates === "batch" &&
        html`<${NumberField}
          label="Patterns in a batch"
          integer
          value=${batch_size}
          onChange=${setTraining("batch_size")}
        />`
      }
      ${
        updates !== "online" &&
        html`<${SelectField}
          label="A batch's gradients are"
          value=${batch_reduction}
          choices=${REDUCTIONS}
          onChange=${setTraining("batch_reduction")}
        />`
      }
      <${Toggle} label="Shuffle each epoch" value=${shuffle} onChange=${setTraining("shuffle")} />
    </div>
    <div class="stack">
      ${
        rule === "backprop" &&
        html`<h3>Keep weights small</h3>
        <${NumberField} label="L1 penalty λ₁" value=${l1} onChange=${setTraining("l1")} />
        <${NumberField} label="L2 penalty λ₂" value=${l2} onChange=${setTraining("l2")} />`
      }
      <h3>Stop</h3>
      <${NumberField}
        label="when ${letters.value.E} is down to"
        placeholder="never"
        value=${stop.error}
        onChange=${setTraining("stop.error")}
      />
      <${NumberField}
        label="after epoch"
        integer
        placeholder="never"
        value=${stop.epoch}
        onChange=${setTraining("stop.epoch")}
      />
      ${
        outline.value.test_rows > 0 &&
        html`<${NumberField}
          label="after epochs of rising test error"
          integer
          placeholder="never"
          value=${stop.test_error_rises}
          onChange=${setTraining("stop.test_error_rises")}
        />`
      }
      ${
        outline.value.task !== "numbers" &&
        html`<${Toggle} label="at no mistakes" value=${stop.no_mistakes} onChange=${setTraining("stop.no_mistakes")} />`
      }
    </div>
  </div>`;
}
