// A graph of gates on a slide. Only a lesson that has one loads this.
import { html } from "../../../vendor/ui.js";
import { FormulaBar } from "../../features/graph/FormulaBar.js";
import { Gates } from "../../features/graph/Gates.js";
import { GraphArithmetic } from "../../features/graph/GraphArithmetic.js";
import {
  advanceGraph,
  canGoOn,
  changeTraining,
  changeValues,
  endOf,
  finishPhase,
  roundNow,
  roundOf,
  showRound,
} from "../../store/graph.js";
import { inTurn } from "../../store/requests.js";

/** @import {Scene, Slide} from "./scenes.js" */

/** @param {Api.Changes} changes `rate`, and paths such as `values.x` */
async function change({ rate, ...paths }) {
  const values = Object.entries(paths).map(([path, value]) => [path.replace("values.", ""), value]);
  if (rate !== undefined) await changeTraining({ rate: Number(rate) });
  if (values.length) await changeValues(Object.fromEntries(values));
}

/** @type {Scene["perform"]} */
async function perform({ click: { moments, jump, change: changes } }) {
  if (moments) {
    const moved = await inTurn(advanceGraph);
    return !moved || !canGoOn.value || roundNow().index >= endOf(roundNow(), moments);
  }
  if (jump) await inTurn(() => finishPhase(jump));
  else if (changes) await inTurn(() => change(changes));
  return true;
}

/** @param {Slide} slide @returns {Promise<Scene>} */
export async function graphScene({ graph, place, controls, show }) {
  const first = await roundOf({ ...graph });
  const index = endOf(first, place?.jump ?? "input");
  return {
    enter: () => showRound({ ...first, index }),
    perform,
    mark() {
      const here = roundNow();
      return () => inTurn(() => showRound(here));
    },
    Picture: () =>
      html`${controls.includes("weights") && html`<${FormulaBar} />`}
        <${Gates} atInputs=${roundNow().index === index} />
        ${show.includes("arithmetic") && html`<${GraphArithmetic} />`}`,
  };
}
