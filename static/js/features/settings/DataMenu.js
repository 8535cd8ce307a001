// The Data menu: which patterns, how many, how they are prepared, and the table itself.
import { html, signal } from "../../../vendor/ui.js";
import { catalog, named } from "../../base/catalog.js";
import { NumberField, SelectField, Toggle } from "../../ui/controls/fields.js";
import { counted } from "../../base/numbers.js";
import { offered } from "../../store/display.js";
import { edit, editFrom, openExample } from "../../store/edits.js";
import { data, outline } from "../../store/state.js";
import { DataTable } from "./DataTable.js";

const PRESETS = catalog.presets.map(({ name, title, group }) => ({ name, label: title, group }));

/** @type {[Api.Data["features"][0], string][]} */
const FEATURES = [
  ["squares", "squares"],
  ["product", "product"],
  ["sines", "sines"],
];

/** Opens the import dialog, on a page that has one. */
export const importsTables = signal(/** @type {(() => void) | null} */ (null));

export function dataSummary() {
  const { title, inputs } = data.value;
  const rows = counted(inputs.length, "row");
  return !title ? [rows] : inputs.length > 16 ? [title, rows] : [title];
}

/** @param {string} field */
const set = (field) => (/** @type {unknown} */ value) => edit({ [`data.${field}`]: value });

/** @param {string} name @param {boolean} on */
const setFeature = (name, on) =>
  editFrom(({ data }) => ({
    "data.features": FEATURES.map(([each]) => each).filter((each) =>
      each === name ? on : data.features.includes(each),
    ),
  }));

/** Data of the same kind go to the same network; another kind brings a network that learns it. @param {string} name */
function choosePreset(name) {
  const { preset } = data.value;
  const alike =
    preset && named(catalog.presets, preset).group === named(catalog.presets, name).group;
  return alike || !offered("network")
    ? edit({ "data.preset": name, state: null })
    : openExample(name);
}

export function DataMenu() {
  const {
    preset,
    count,
    noise,
    bipolar,
    test_share,
    features,
    standardize_inputs,
    standardize_targets,
    inputs,
    picture,
  } = data.value;
  const adjustable = preset ? named(catalog.presets, preset) : null;
  return html`<div class="columns data-menu">
    <div class="stack">
      <${SelectField}
        label="Data set"
        value=${preset ?? ""}
        choices=${preset ? PRESETS : [{ name: "", label: "This table" }, ...PRESETS]}
        onChange=${choosePreset}
      />
      ${importsTables.value && html`<button data-closes onClick=${importsTables.value}>Import a table…</button>`}
      ${adjustable?.count && html`<${NumberField} label="Rows" integer value=${count} onChange=${set("count")} />`}
      ${adjustable?.noise && html`<${NumberField} label="Noise, 0 to 1" value=${noise} onChange=${set("noise")} />`}
      ${adjustable?.bipolar && html`<${Toggle} label="Write −1 for 0" value=${bipolar} onChange=${set("bipolar")} />`}
      ${
        (inputs.length > 4 || test_share > 0) &&
        html`<${NumberField} label="Test share, 0 to 0.9" value=${test_share} onChange=${set("test_share")} />`
      }
      ${
        !picture &&
        html`<div class="row" role="group" aria-label="Extra inputs">
        Extra inputs
        ${FEATURES.filter(([name]) => name !== "product" || inputs[0].length > 1).map(
          ([name, label]) =>
            html`<${Toggle}
              label=${label}
              value=${features.includes(name)}
              onChange=${(/** @type {boolean} */ on) => setFeature(name, on)}
            />`,
        )}
      </div>`
      }
      ${
        inputs.length > 1 &&
        html`<${Toggle}
          label="Standardise the inputs"
          value=${standardize_inputs}
          onChange=${set("standardize_inputs")}
        />`
      }
      ${
        inputs.length > 1 &&
        (standardize_targets || outline.value.task === "numbers") &&
        html`<${Toggle}
          label="Standardise the targets"
          value=${standardize_targets}
          onChange=${set("standardize_targets")}
        />`
      }
    </div>
    <div class="stack"><${DataTable} /></div>
  </div>`;
}
