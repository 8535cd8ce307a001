// What one press of the clicker does to a slide, in a sentence.
import { counted } from "../../base/numbers.js";

/**
 * @import {Names} from "../../base/names.js"
 * @typedef {{phase: string, layer?: number, unit?: number, gradient?: boolean}} Moment of a pattern or a graph
 */

/** @type {Record<string, string>} */
const PHASES = {
  input: "the inputs",
  forward: "the forward pass",
  error: "the error",
  backward: "the backward pass",
  check: "the check of the gradients",
  update: "the update",
};

/** What a change is to, by its path. The first that fits counts. @type {[RegExp, string][]} */
const CHANGED = [
  [/biases/, "the biases"],
  [/weights|^state|^seed/, "the weights"],
  [/rate$/, "the rate"],
  [/^data/, "the data"],
  [/^network/, "the network"],
  [/^values/, "the inputs"],
];

/** @param {Api.Changes} changes */
function changed(changes) {
  const things = Object.keys(changes).map(
    (path) => CHANGED.find(([pattern]) => pattern.test(path))?.[1] ?? "the settings",
  );
  return new Intl.ListFormat("en-GB").format(new Set(things));
}

/** @param {Moment} moment @param {Names} [names] */
function momentWords({ phase, layer, unit, gradient }, names) {
  if (phase === "input") return "Shows the next inputs.";
  if (layer === undefined || !names)
    return phase === "forward" || phase === "backward"
      ? `Shows the next moment of ${PHASES[phase]}.`
      : `Shows ${PHASES[phase]}.`;
  if (gradient) return `Shows the gradient of the weights of layer ${layer + 1}.`;
  const subject = unit === undefined ? `layer ${layer + 1}` : names.unitPhrase(layer, unit);
  return `Shows ${PHASES[phase]} for ${layer < 0 ? "the inputs" : subject}.`;
}

/**
 * @param {Api.Schemas["PlannedClick"]} planned
 * @param {Moment} coming the moment after the one on show
 * @param {Names} [names] a graph and compared runs have none
 * @returns {string} empty for a click that leaves the picture as it is
 */
export function pressWords({ click, epochs }, coming, names) {
  if (click.moments) return momentWords(coming, names);
  if (click.jump) {
    const part = click.layer == null ? "" : ` for layer ${click.layer + 1}`;
    const isOneMoment = ["input", "error", "check"].includes(click.jump);
    return `Shows ${PHASES[click.jump]}${part}${isOneMoment ? "" : ", all at once"}.`;
  }
  if (click.patterns) return `Presents ${counted(click.patterns, "pattern")}.`;
  if (click.change) return `Changes ${changed(click.change)}.`;
  if (click.focus) return `Shows the working for ${names?.weightText(click.focus)}.`;
  if (click.settings) return "Changes what the panel shows.";
  const most = click.epochs ?? click.play;
  if (!most) return "";
  const length = `${epochs < most ? "up to " : ""}${counted(most, "epoch")}`;
  return click.play ? `Plays ${length} of training.` : `Trains for ${length} at once.`;
}
