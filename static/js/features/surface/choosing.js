// What the two panels share: picking weights, training them alone, and moving them.
import {
  computed,
  effect,
  html,
  untracked,
  useEffect,
  useRef,
  useState,
} from "../../../vendor/ui.js";
import { gestureNow } from "../../ui/controls/gesture.js";
import { Select, Toggle } from "../../ui/controls/fields.js";
import { names } from "../../store/names.js";
import { offered } from "../../store/display.js";
import { edit } from "../../store/edits.js";
import { reached } from "../../store/moments.js";
import { waiting } from "../../store/requests.js";
import {
  experiment,
  finished,
  focus,
  outline,
  pathOf,
  sameWeight,
  shape,
  training,
  walk,
} from "../../store/state.js";
import { clamp } from "./terrain.js";
import { addressOf, exists, listedWeights, suggestedWeights } from "./weights.js";

/** The saved choices that this network has, made up to a number. @param {unknown[]} saved @param {number} count */
export function chosenWeights(saved, count) {
  const kept = /** @type {Api.Weight[]} */ (
    saved.filter((weight) => exists(experiment.value.state, weight))
  );
  return [...kept.map(addressOf), ...suggestedWeights(experiment.value)]
    .filter((weight, i, all) => all.findIndex((other) => sameWeight(weight, other)) === i)
    .slice(0, count);
}

/** Calls back with each weight that is picked on the diagram. @param {(weight: Api.Weight) => void} picked */
export function usePicks(picked) {
  useEffect(
    () =>
      effect(() => {
        const weight = focus.value?.weight;
        if (weight) untracked(() => picked(addressOf(weight)));
      }),
    [],
  );
}

/** @param {Api.Weight[]} weights */
const learnAlone = (weights) =>
  training.value.only.length === weights.length &&
  weights.every((weight) => training.value.only.some((other) => sameWeight(weight, other)));

/** The switch goes with the picture to its new weights. @param {Api.Weight[]} old @param {Api.Weight[]} now */
export function moveSwitch(old, now) {
  if (learnAlone(old) && !learnAlone(now)) edit({ "training.only": now });
}

/** @param {{weights: Api.Weight[]}} props */
export const OnlySwitch = ({ weights }) =>
  html`<${Toggle}
    label=${weights.length === 1 ? "Train only this weight" : "Train only these two"}
    value=${learnAlone(weights)}
    onChange=${(/** @type {boolean} */ on) => edit({ "training.only": on ? weights : [] })}
  />`;

/** @param {Api.Weight} weight */
const choiceOf = (weight) => ({
  name: JSON.stringify(weight),
  label: names.value.weightPhrase(weight),
});
const listed = computed(() =>
  listedWeights([outline.value.input_names.length, ...shape.value.map(({ size }) => size)]).map(
    choiceOf,
  ),
);

/** @param {{label: string, weight: Api.Weight, onChange: (weight: Api.Weight) => unknown}} props */
export function WeightList({ label, weight, onChange }) {
  const own = choiceOf(weight);
  const choices = listed.value.some(({ name }) => name === own.name)
    ? listed.value
    : [own, ...listed.value];
  return html`<${Select}
    label=${label}
    value=${own.name}
    choices=${choices}
    onChange=${(/** @type {string} */ name) => onChange(JSON.parse(name))}
  />`;
}

/** @param {Api.Weight} weight @returns {import("./terrain.js").AxisName} */
export const axisName = (weight) => ({
  title: names.value.weightText(weight),
  sign: names.value.signOf(weight),
});

/**
 * What may be shown of these weights without giving away a moment that is still to come.
 * @param {Api.Weight[]} weights
 * @returns {{tangent: boolean, slope: boolean, step: boolean}} the way downhill, its number, and the coming update
 */
export function revealed(weights) {
  const now = walk.value;
  if (!now || finished.value) {
    // Between patterns, look ahead only if the run goes by whole epochs, or is led by a slide.
    const led = !offered("next") || !offered("phases");
    const ahead = !now && (experiment.value.state.epoch > 0 || led);
    return { tangent: true, slope: ahead, step: ahead };
  }
  /** @param {import("../../store/moments.js").Phase} phase */
  const past = (phase) => weights.every(({ layer, to }) => reached(now, phase, layer, to));
  const hasDeltas = now.moments.some(({ phase }) => phase === "backward");
  const slope = hasDeltas ? past("backward") : reached(now, "error");
  return { tangent: slope, slope, step: !now.row && now.trace.updated && past("update") };
}

/** A dragged value, short enough for a pencil and inside its range. @param {number} value @param {number[]} range */
export function rounded(value, [low, high]) {
  const decimals = clamp(Math.ceil(2 - Math.log10(high - low)), [0, 12]);
  const grain = 10 ** -decimals;
  return Number(clamp(value, [low + grain, high - grain]).toFixed(decimals));
}

/**
 * Dragging the ball. It stays under the hand, on ground that a drag does not change, while the
 * network and then the survey catch up.
 * @param {import("./survey.js").Survey | null} survey
 * @param {boolean} stale
 */
export function useDrag(survey, stale) {
  const [hand, setHand] = useState(/** @type {number[] | null} */ (null));
  const placed = useRef("");
  const held = hand && (stale || waiting.value > 0) ? hand : null;
  useEffect(() => setHand((now) => (now === hand ? held : now)), [hand, held]);

  /** @param {number[]} point */
  function drag(point) {
    if (!survey?.surface || survey.choice === "principal") return;
    const values = survey.surface.ranges.map((range, axis) => rounded(point[axis], range));
    edit(Object.fromEntries(survey.choice.map((weight, axis) => [pathOf(weight), values[axis]])), {
      drag: gestureNow(),
    });
    setHand(values);
    placed.current = String(values);
  }
  /** Whether the ball is in the hand, or lies where the hand left it. */
  const moved = !!held || placed.current === String(survey?.surface?.position);
  return { held, moved, drag };
}

/** @typedef {ReturnType<typeof useDrag>} Hand */
