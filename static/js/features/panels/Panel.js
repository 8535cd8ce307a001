// The frame of a side panel: the list that picks it, and the button that enlarges it.
import { html } from "../../../vendor/ui.js";
import { Select } from "../../ui/controls/fields.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { choosePanel, enlarge, offered, panels } from "../../store/display.js";
import { steady } from "../../store/state.js";
import { PANELS } from "./list.js";
import { whyNot } from "./parts.js";

const choices = steady(() =>
  PANELS.map(({ name, label, need }) => ({ name, label, applies: need?.met() ?? true })),
);

/** @param {{slot: number, large?: boolean, Around?: unknown}} props `Around`: draws the body, given the usual one */
export function Panel({ slot, large, Around }) {
  const index = Math.max(
    0,
    PANELS.findIndex((each) => each.name === panels.value[slot]),
  );
  const { Body, need } = PANELS[index];
  const { name, label, applies } = choices.value[index];
  return html`<section class="panel card" aria-label=${label} data-panel=${name}>
    <header>
      ${
        offered("panel-choice")
          ? html`<${Select}
            label=${`Panel ${slot + 1}`}
            value=${name}
            choices=${choices.value.filter((each) => each.applies || each.name === name)}
            onChange=${(/** @type {string} */ chosen) => choosePanel(slot, chosen)}
          />`
          : html`<h2>${label}</h2>`
      }
      <div class="panel-options" />
      <${IconButton}
        icon=${large ? "shrink" : "enlarge"}
        label=${`${large ? "Shrink" : "Enlarge"} ${label}`}
        data-twin=${`enlarge ${name}`}
        onClick=${() => enlarge(large ? null : panels.value[slot])}
      />
    </header>
    <div class="panel-body">
      ${need && !applies ? whyNot(need.words) : html`<${Around ?? Body} key=${name} large=${large} Usual=${Body} />`}
    </div>
  </section>`;
}
