// The line over the diagram: a pattern's phases while one is under way, else the layers' sizes.
import { html } from "../../../vendor/ui.js";
import { activationOf } from "../../base/catalog.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { capital } from "../../base/names.js";
import { offered } from "../../store/display.js";
import { editFrom } from "../../store/edits.js";
import { moment, shape, walk } from "../../store/state.js";
import { goToMoment } from "../../store/stepping.js";
import { widthOf } from "../../ui/text.js";

export function Phases() {
  const phases = [...new Set(walk.value?.moments.map(({ phase }) => phase))];
  return html`${walk.value?.row && html`<b class="unlearned">Nothing is learned</b>`}
  <div class="phases" role="group" aria-label="Phases">
    ${phases.map(
      (phase) => html`<button
        class=${phase}
        aria-current=${phase === moment.value?.phase ? "step" : undefined}
        disabled=${!offered("phases")}
        onClick=${() => goToMoment({ phase })}
      >${capital(phase)}</button>`,
    )}
  </div>`;
}

/** @param {number} layer @param {number} by */
const resize = (layer, by) =>
  editFrom(({ network }) => ({
    [`network.layers.${layer}.size`]: Math.max(1, network.layers[layer].size + by),
  }));

/** @param {{layout: import("./layout.js").Layout}} props */
export function LayerHeadings({ layout: { columns, spacing, rem } }) {
  const room = spacing / rem;
  return columns.map(({ layer, x }) => {
    const own = shape.value[layer];
    const adjustable = layer >= 0 && layer < columns.length - 2 && offered("network") && room >= 5;
    const full = own ? `${own.size} ${activationOf(own).label}` : "Inputs";
    const fits = widthOf(full) + (adjustable ? 3.6 : 0) <= room;
    return html`<div class="layer-heading" style=${{ left: `${x}px` }}>
      ${
        adjustable &&
        html`<${IconButton}
          icon="minus"
          label="Remove a unit from layer ${layer + 1}"
          disabled=${own.size === 1}
          onClick=${() => resize(layer, -1)}
        />`
      }
      ${fits ? full : columns[layer + 1].boxes.length}
      ${
        adjustable &&
        html`<${IconButton} icon="plus" label="Add a unit to layer ${layer + 1}" onClick=${() => resize(layer, 1)} />`
      }
    </div>`;
  });
}
