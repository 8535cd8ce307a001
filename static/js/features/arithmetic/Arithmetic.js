// The card under the diagram: this moment's arithmetic, or that of the unit or weight in focus.
import { html, useState } from "../../../vendor/ui.js";
import { catalog, isThreshold, named } from "../../base/catalog.js";
import { Select } from "../../ui/controls/fields.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { subjectOf } from "../diagram/scene.js";
import { goWith } from "../navigation/handoff.js";
import { capital } from "../../base/names.js";
import { classSuffix, names } from "../../store/names.js";
import { openExercise } from "../settings/Exercise.js";
import { useAnnouncement } from "../../ui/shell/announce.js";
import { clipped } from "../../ui/text.js";
import { changeNotation, enlarge, enlarged, notation, offered } from "../../store/display.js";
import { editFrom, snapshot } from "../../store/edits.js";
import { inspection } from "../../store/inspection.js";
import { momentsOf, reached } from "../../store/moments.js";
import {
  clearFocus,
  focus,
  focusUnit,
  lacksTargets,
  moment,
  outline,
  playing,
  present,
  sameWeight,
  shape,
  shown,
  training,
  walk,
} from "../../store/state.js";
import { goToMoment } from "../../store/stepping.js";
import { lacksNumbers } from "../../store/traces.js";
import { chainWorking } from "./backward.js";
import { Formulas } from "./Formulas.js";
import { Pocket, pocketTitle } from "./Pocket.js";
import { weightsOf } from "./quantities.js";
import { notableWeight } from "./update.js";
import { workingOf } from "./working.js";

/** @import {Working} from "./tex.js" */
/** @import {Moment, Phase} from "../../store/moments.js" */

/** How many lines an optimiser's update has beyond those of plain gradient descent. @type {Record<string, number>} */
const EXTRA_LINES = {
  nesterov: 2,
  adagrad: 2,
  rmsprop: 2,
  adam: 4,
  delta_bar_delta: 2,
  bold_driver: 1,
  rprop: 1,
};

/** The card keeps one height through a pattern: that of its longest moment. */
function extraLines() {
  const { optimizer, batch_size, l1, l2, momentum } = training.value;
  const scalar = (EXTRA_LINES[optimizer] ?? +!!momentum) + +(batch_size !== 1) + +!!(l1 && l2) - 1;
  const masks = +shape.value.some(({ dropout }) => dropout);
  if (notation.value.form === "scalar") return Math.max(masks, scalar);
  const sizes = [outline.value.input_names.length, ...shape.value.map(({ size }) => size)];
  const tall = Math.max(...sizes) + +(names.value.biasIsWeight || names.value.rowsAreFrom) > 3;
  return Math.max(scalar, 1 + +tall);
}

const FormSwitch = () =>
  html`<div class="form-switch" role="group" aria-label="Form of the arithmetic">
    ${
      /** @type {const} */ (["scalar", "matrix"]).map(
        (
          form,
        ) => html`<button aria-pressed=${notation.value.form === form} onClick=${() => changeNotation({ form })}>
          ${capital(form)}
        </button>`,
      )
    }
  </div>`;

/** Whether the user may set up any network here, as in the Lab itself. */
const isOwnNetwork = () => ["settings", "data", "network", "weights"].every(offered);
/** A snapshot stands before the pattern under way, so that is the pattern which is checked. */
const checkMyWorking = () => goWith("practice", snapshot());

/** @param {{sentence: string, spoken?: string, tools?: unknown, children: unknown}} props */
function Card({ sentence, spoken, tools, children }) {
  const large = enlarged.value === "arithmetic";
  const busy = !!(walk.value || focus.value);
  const checkable = busy && isOwnNetwork() && !walk.value?.row;
  useAnnouncement(busy && !playing.value && (spoken ? `${sentence}. ${spoken}` : sentence));
  return html`<section
    class="arithmetic card ${large ? "large" : ""}"
    style=${{ "--extra-lines": extraLines() }}
    data-form=${notation.value.form}
    data-phase=${moment.value?.phase}
    aria-label="Arithmetic"
  >
    <header>
      <h2>
        ${sentence}${spoken && html`<span class="for-readers">. ${spoken}</span>`}
      </h2>
      ${tools}
      ${!focus.value && html`<${FormSwitch} />`}
      ${checkable && html`<${IconButton} icon="pencil" label="Check my working" onClick=${checkMyWorking} />`}
      ${focus.value && html`<${IconButton} icon="close" label="Return to the pattern" onClick=${clearFocus} />`}
      ${
        (large || busy) &&
        html`<${IconButton}
          icon=${large ? "shrink" : "enlarge"}
          label="${large ? "Shrink" : "Enlarge"} the arithmetic"
          onClick=${() => enlarge(large ? null : "arithmetic")}
        />`
      }
    </header>
    ${children}
  </section>`;
}

/** @param {Working} working @param {unknown} [tools] @param {(form: import("./tex.js").Form) => void} [onFit] */
const worked = ({ sentence, spoken, forms }, tools, onFit) =>
  Card({
    sentence,
    spoken,
    tools,
    children: html`<${Formulas}
      forms=${forms}
      whole=${enlarged.value === "arithmetic"}
      timed=${!focus.value}
      onFit=${onFit}
    />`,
  });

/** @param {string} sentence @param {unknown} words @param {unknown} [tools] */
const said = (sentence, words, tools) =>
  Card({ sentence, tools, children: html`<div class="words stack">${words}</div>` });

/** @param {Moment} wanted */
const workItOut = (wanted) =>
  html`<button onClick=${() => goToMoment(wanted)}>Work it out</button>`;

/** Freeze and Cut. @param {Api.Weight} weight */
function holds(weight) {
  if (!offered("weights")) return null;
  return /** @type {const} */ ([
    ["frozen", "Freeze"],
    ["cut", "Cut"],
  ]).map(([list, label]) => {
    const on = present.value.experiment.network[list].some((each) => sameWeight(each, weight));
    const toggle = () =>
      editFrom(({ network }) => ({
        [`network.${list}`]: [
          ...network[list].filter((each) => !sameWeight(each, weight)),
          ...(on ? [] : [weight]),
        ],
      }));
    return html`<button aria-pressed=${on} onClick=${toggle}>${label}</button>`;
  });
}

/** @param {Api.Weight} weight */
function weightCard(weight) {
  const title = capital(names.value.weightPhrase(weight));
  if (playing.value) return said(title, "Pause to see its chain rule.", holds(weight));
  const { follows_gradient, phrase, delta_word } = named(catalog.rules, training.value.rule);
  const rule = `${capital(phrase)} follows no gradient. It moves this weight by rate × ${delta_word} × input.`;
  const jumps = "A threshold unit's output jumps, so there is no gradient to follow.";
  if (!follows_gradient || shape.value.some(isThreshold))
    return said(title, follows_gradient ? jumps : rule, holds(weight));
  if (lacksTargets(walk.value))
    return said(title, "This row has no target, so there is no error to follow.", holds(weight));
  const found = inspection();
  if (found?.problem) return said(title, found.problem, holds(weight));
  const due = /** @type {Moment} */ ({ phase: "backward", layer: weight.layer, unit: weight.to });
  const early = walk.value && !reached(walk.value, due.phase, due.layer, due.unit);
  const working = chainWorking(names.value, weight, early ? null : (found?.check ?? null));
  return worked(working, [early && workItOut(due), holds(weight)]);
}

const Invitation = () =>
  html`<p>The → key and a clicker work too. Click a weight to change it.</p>
    <div class="row">
      <button onClick=${openExercise}>Type in an exercise…</button>
      <button onClick=${checkMyWorking}>Check my working</button>
    </div>`;

const PHASE_NAMES = { forward: "Output", backward: "Delta", update: "Update" };

export function Arithmetic() {
  // What was chosen on the card holds only until the moment or the focus moves on.
  const [choice, choose] = useState(
    /** @type {{at?: unknown, on?: unknown, phase?: Phase, from?: string}} */ ({}),
  );
  const [oneWeight, setOneWeight] = useState(false);
  const chosen =
    choice.at === moment.value && choice.on === focus.value
      ? choice
      : { at: moment.value, on: focus.value };

  if (focus.value?.weight) return weightCard(focus.value.weight);
  const picked = focus.value?.unit;
  const trace = walk.value?.trace ?? (picked && inspection()?.trace);
  if (!trace) {
    if (picked)
      return said(
        capital(names.value.unitPhrase(picked.layer, picked.unit)),
        playing.value ? "Pause to see its arithmetic." : "",
      );
    const { pocket } = shown.value;
    if (pocket) return said(pocketTitle(pocket), html`<${Pocket} pocket=${pocket} />`);
    if (playing.value)
      return said("Training", "Pause at any time, and Next goes on number by number.");
    const piece = notation.value.form === "matrix" ? "layer" : "number";
    return said(
      `Press Next to follow a pattern, one ${piece} at a time`,
      isOwnNetwork() && html`<${Invitation} />`,
    );
  }

  const source = {
    experiment: present.value.experiment,
    trace,
    names: names.value,
    row: walk.value?.row,
  };
  const progress = walk.value ?? { moments: momentsOf(source.experiment, trace), index: Infinity };
  let shownMoment = /** @type {Moment} */ ({ ...moment.value, ...subjectOf(walk.value) });
  const tools = [];
  if (picked && picked.layer < 0) shownMoment = { phase: "input" };
  else if (picked) {
    const phases = /** @type {(keyof PHASE_NAMES)[]} */ (Object.keys(PHASE_NAMES)).filter((phase) =>
      reached(progress, phase, picked.layer, picked.unit),
    );
    if (!phases.length) {
      const title = capital(names.value.unitPhrase(picked.layer, picked.unit));
      return said(
        title,
        "The pattern has not reached it yet.",
        workItOut({ phase: "forward", ...picked }),
      );
    }
    shownMoment = { phase: chosen.phase ?? phases[walk.value ? phases.length - 1 : 0], ...picked };
    if (phases.length > 1) {
      const choices = phases.map((name) => ({ name, label: PHASE_NAMES[name] }));
      tools.push(
        html`<${Select}
          label="Which arithmetic"
          value=${shownMoment.phase}
          choices=${choices}
          onChange=${(/** @type {Phase} */ phase) => choose({ ...chosen, phase })}
        />`,
      );
    }
  }

  const { phase, layer, unit } = shownMoment;
  let weight;
  if (layer !== undefined && unit !== undefined && !shownMoment.matrix) {
    if (moment.value && moment.value.unit === undefined && moment.value.layer === layer) {
      const choices = trace.layers[layer].outputs.map((_, i) => ({
        name: String(i),
        label: clipped(names.value.unitPhrase(layer, i) + classSuffix(layer, i), 20),
      }));
      tools.push(
        html`<${Select}
          label="Which unit"
          value=${String(unit)}
          choices=${choices}
          onChange=${(/** @type {string} */ name) => focusUnit(layer, +name)}
        />`,
      );
    }
    if (phase === "update" && !lacksNumbers.value) {
      const weights = weightsOf(source, layer, unit);
      const from = chosen.from ?? String(notableWeight(trace, layer, unit).from);
      const choices = weights.map((each, i) => ({
        name: String(i),
        label: names.value.weightText(each),
      }));
      weight = weights[+from];
      if (oneWeight)
        tools.push(
          html`<${Select}
            label="Which weight"
            value=${from}
            choices=${choices}
            onChange=${(/** @type {string} */ name) => choose({ ...chosen, from: name })}
          />`,
        );
    }
  }
  if (lacksNumbers.value) return said("Fetching the numbers…", "", tools);
  return worked(workingOf(source, shownMoment, weight), tools, (form) =>
    setOneWeight(!!form.oneWeight),
  );
}
