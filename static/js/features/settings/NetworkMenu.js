// The Network menu: layers, units, activations and starting weights.
import { html } from "../../../vendor/ui.js";
import { activationOf, catalog } from "../../base/catalog.js";
import { NumberBox, NumberField, Select, SelectField, TextBox } from "../../ui/controls/fields.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { chooseUnitsShow, unitsShow } from "../../store/display.js";
import { initialiseWeights, edit, editFrom } from "../../store/edits.js";
import { data, experiment, outline, shape, showProblem, steady } from "../../store/state.js";
import { letters } from "../../store/names.js";

const sizes = () => [outline.value.input_names.length, ...shape.value.map(({ size }) => size)];
const settings = steady(() => {
  const { draw, fires_at_threshold } = experiment.value.network;
  return { draw, fires_at_threshold };
});

export function networkSummary() {
  const all = sizes();
  const hidden = all.slice(1, -1);
  const even = hidden.length > 3 && hidden.every((size) => size === hidden[0]);
  const activations = [...new Set(shape.value.map((layer) => activationOf(layer).label))];
  const layers = even ? [all[0], `${hidden[0]}×${hidden.length}`, all.at(-1)] : all;
  const dropout = shape.value.some((layer) => layer.dropout) ? ["dropout"] : [];
  return [layers.join("–"), activations.join(" + "), ...dropout];
}

/**
 * A hidden layer like the last one, to stand before the outputs.
 * @param {Api.Experiment} experiment
 * @param {number} [size]
 */
function hiddenLayer({ network: { layers } }, size) {
  const model = layers.at(-2);
  const { activation } = model ?? layers[0];
  return {
    size: size ?? model?.size ?? 2,
    activation: model || activation === "tanh" ? activation : "sigmoid",
  };
}

/**
 * The edits that give an experiment these sizes. New columns of its table hold zeros.
 * @param {Api.Experiment} experiment
 * @param {number[]} wanted
 */
function reshaped(experiment, wanted) {
  const { data, network, state } = experiment;
  const hidden = wanted.slice(1, -1);
  const had = network.layers.length - 1;
  /** @type {Api.Changes} */
  const changes = {};
  hidden.slice(0, had).forEach((size, layer) => (changes[`network.layers.${layer}.size`] = size));
  for (let layer = had - 1; layer >= hidden.length; layer--)
    changes[`network.layers.${layer}`] = null;
  for (let layer = had; layer < hidden.length; layer++)
    changes[`network.layers.+${layer}`] = hiddenLayer(experiment, hidden[layer]);

  /** @param {number[][]} rows @param {number} width */
  const widened = (rows, width) =>
    rows.map((row) => Array.from({ length: width }, (_, i) => row[i] ?? 0));
  const [inputs, outputs] = [wanted[0], wanted[wanted.length - 1]];
  const newInputs = inputs !== state.weights[0][0].length;
  const newOutputs = outputs !== data.targets[0].length;
  if (newInputs || newOutputs) {
    changes.data = {
      ...data,
      preset: undefined,
      title: undefined,
      ...(newInputs && {
        inputs: widened(data.inputs, inputs),
        features: [],
        input_names: undefined,
        picture: undefined,
      }),
      ...(newOutputs && {
        targets: widened(data.targets, outputs),
        target_names: undefined,
        class_names: undefined,
        task: undefined,
      }),
    };
  }
  return changes;
}

/** @param {string} text such as "3-2-1" */
function typeSizes(text) {
  const wanted = text
    .trim()
    .split(/[\s,;:/x×–—−-]+/)
    .map(Number);
  const { inputs, units, cells } = catalog.limits;
  let problem;
  if (wanted.length < 2 || !wanted.every((size) => Number.isInteger(size) && size > 0)) {
    problem = `“${text}” is not a list of sizes. Type the inputs, any hidden layers and the outputs, such as 3-2-1.`;
  } else if (wanted[0] > inputs || Math.max(...wanted.slice(1)) > units) {
    problem = `A network can have up to ${inputs} inputs, and ${units} units a layer.`;
  } else if (data.value.inputs.length * (wanted[0] + wanted[wanted.length - 1]) > cells) {
    problem = `That would give the table more than ${cells} cells.`;
  } else return editFrom((now) => reshaped(now, wanted));
  showProblem(problem);
  return false;
}

export const SizesField = () =>
  html`<label class="field">
    Units by layer<${TextBox} size="12" text=${sizes().join("-")} onCommit=${typeSizes} />
  </label>`;

/** A layer's activation and its slope. @param {{layer: number}} props */
export function ActivationFields({ layer }) {
  const own = shape.value[layer];
  const last = layer === shape.value.length - 1;
  const path = `network.layers.${layer}`;
  return html`<${Select}
      label="Activation of layer ${layer + 1}"
      value=${own.activation}
      choices=${catalog.activations.filter(({ output_only }) => last || !output_only)}
      onChange=${(/** @type {string} */ name) => edit({ [`${path}.activation`]: name })}
    />
    ${
      activationOf(own).has_slope &&
      html`<${NumberField}
        label="slope ${letters.value.slope}"
        aria-label="Slope of layer ${layer + 1}"
        value=${own.slope}
        onChange=${(/** @type {number} */ slope) => edit({ [`${path}.slope`]: slope })}
      />`
    }`;
}

/** @param {number} layer */
export const layerTitle = (layer) =>
  layer === shape.value.length - 1 ? "Output layer" : `Hidden layer ${layer + 1}`;

/** @param {{layer: number}} props */
function LayerRow({ layer }) {
  const last = layer === shape.value.length - 1;
  const { size, dropout } = shape.value[layer];
  return html`<tr>
    <th scope="row">${layerTitle(layer)}</th>
    <td class="size">
      ${
        last
          ? size
          : html`<${NumberBox}
            label="Units in layer ${layer + 1}"
            integer
            value=${size}
            onChange=${(/** @type {number} */ to) => edit({ [`network.layers.${layer}.size`]: to })}
          />`
      }
    </td>
    <td>
      <div class="row">
        <${ActivationFields} layer=${layer} />
        ${
          !last &&
          html`<${NumberField}
            label="dropout p"
            aria-label="Dropout of layer ${layer + 1}"
            value=${dropout}
            onChange=${(/** @type {number} */ share) => edit({ [`network.layers.${layer}.dropout`]: share })}
          />`
        }
      </div>
    </td>
    <td>
      ${
        !last &&
        html`<${IconButton}
          icon="close"
          label="Remove layer ${layer + 1}"
          onClick=${() => edit({ [`network.layers.${layer}`]: null })}
        />`
      }
    </td>
  </tr>`;
}

const TIES = [
  { name: "true", label: "at or above the threshold (≥)" },
  { name: "false", label: "only above the threshold (>)" },
];

export const TieField = () =>
  shape.value.some((layer) => activationOf(layer).threshold) &&
  html`<${SelectField}
    label="A unit fires"
    value=${String(settings.value.fires_at_threshold)}
    choices=${TIES}
    onChange=${(/** @type {string} */ name) => edit({ "network.fires_at_threshold": name === "true" })}
  />`;

const addLayer = () =>
  editFrom((now) => ({ [`network.layers.+${now.network.layers.length - 1}`]: hiddenLayer(now) }));

/** @param {{onMatrices: () => void}} props */
export function NetworkMenu({ onMatrices }) {
  const shows = [
    { name: "numbers", label: "numbers" },
    { name: "maps", label: "small maps" },
  ];
  return html`<div class="stack">
    <${SizesField} />
    <table class="grid layers">
      <tbody>${shape.value.map((_, layer) => html`<${LayerRow} key=${layer} layer=${layer} />`)}</tbody>
    </table>
    <div class="row">
      <button onClick=${addLayer} disabled=${shape.value.length >= catalog.limits.layers}>Add a hidden layer</button>
      <button data-closes onClick=${onMatrices}>Weights as matrices…</button>
    </div>
    <${TieField} />
    <div class="field">
      <${SelectField}
        label="Starting weights"
        value=${settings.value.draw}
        choices=${catalog.draws}
        onChange=${(/** @type {string} */ draw) => edit({ "network.draw": draw, weights: null })}
      />
      <button onClick=${initialiseWeights}>New weights</button>
    </div>
    ${
      data.value.inputs[0].length >= 2 &&
      !data.value.picture &&
      html`<${SelectField}
        label="Between patterns, units show"
        value=${unitsShow.value}
        choices=${shows}
        onChange=${chooseUnitsShow}
      />`
    }
  </div>`;
}
