// The row of settings over the diagram. Folded, it reads as a sentence.
import { html, useLayoutEffect } from "../../../vendor/ui.js";
import { catalog, named } from "../../base/catalog.js";
import { NumberBox, Slider } from "../../ui/controls/fields.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { Menu } from "../../ui/controls/Menu.js";
import { fontsLoaded, useSize } from "../../ui/controls/size.js";
import { offered } from "../../store/display.js";
import { gestureNow } from "../../ui/controls/gesture.js";
import { edit, redo, undo } from "../../store/edits.js";
import { redos, undos } from "../../store/undo.js";
import { training } from "../../store/state.js";
import { DataMenu, dataSummary } from "./DataMenu.js";
import { Exercise, openMatrices } from "./Exercise.js";
import { NetworkMenu, networkSummary } from "./NetworkMenu.js";
import { RuleMenu, ruleSummary, setTraining } from "./RuleMenu.js";

const RATES = [
  0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 1.5, 2, 3, 5, 10,
];

/** @param {{name: string, summary: string[], children: unknown}} props `summary`: its gist, then its details */
const Folded = ({ name, summary: [gist, ...details], children }) =>
  offered(name.toLowerCase()) &&
  html`<${Menu}
    title=${[gist, ...details].join(", ")}
    label=${html`<span class="key" data-tone="quiet">${name} </span><span
      class="summary"
    >${gist}<span class="details">${details.map((each) => `, ${each}`)}</span></span>`}
  >${children}<//>`;

function Rate() {
  const { rate } = training.value;
  return html`<div class="setting">
    <span data-tone="quiet"><span class="long">Rate </span>η</span>
    <${Slider}
      label="Rate"
      min="0"
      max=${RATES.length - 1}
      value=${Math.max(
        0,
        RATES.findLastIndex((each) => each <= rate),
      )}
      aria-valuetext=${rate}
      onChange=${(/** @type {number} */ notch) => edit({ "training.rate": RATES[notch] }, { drag: gestureNow() })}
    />
    <${NumberBox} label="Rate η" value=${rate} onChange=${setTraining("rate")} />
  </div>`;
}

const Momentum = () =>
  named(catalog.optimizers, training.value.optimizer).uses_momentum &&
  html`<div class="setting momentum">
    <span data-tone="quiet"><span class="long">Momentum </span>α</span>
    <${NumberBox} label="Momentum α" value=${training.value.momentum} onChange=${setTraining("momentum")} />
  </div>`;

export const Settings = () => offered("settings") && html`<${Row} />`;

/** The row drops its longer words, its headings, and then each summary's details, before it cuts a summary short. */
function Row() {
  const [row, { width, rem }] = useSize();
  useLayoutEffect(() => {
    const box = /** @type {HTMLElement} */ (row.current);
    const summaries = [...box.querySelectorAll(".summary")];
    const fits = () => summaries.every((each) => each.scrollWidth <= each.clientWidth);
    for (const each of summaries) each.classList.remove("brief");
    for (const words of ["all", "fewer", "fewest"]) {
      box.dataset.words = words;
      if (fits()) return;
    }
    for (const each of summaries) if (!fits()) each.classList.add("brief");
  }, [width, rem, String([dataSummary(), networkSummary(), ruleSummary()]), fontsLoaded.value]);
  return html`<div class="settings" ref=${row}>
    <${Folded} name="Data" summary=${dataSummary()}><${DataMenu} /><//>
    <${Folded} name="Network" summary=${networkSummary()}><${NetworkMenu} onMatrices=${openMatrices} /><//>
    <${Folded} name="Rule" summary=${ruleSummary()}><${RuleMenu} /><//>
    ${offered("rate") && html`<${Rate} />`}
    ${offered("momentum") && html`<${Momentum} />`}
    ${
      offered("undo") &&
      html`<div class="history">
      <${IconButton} icon="undo" label="Undo" disabled=${!undos.value.length} onClick=${undo} />
      <${IconButton} icon="redo" label="Redo" disabled=${!redos.value.length} onClick=${redo} />
    </div>`
    }
    <${Exercise} />
  </div>`;
}
