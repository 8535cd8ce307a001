// What things are called in the network on screen, under the chosen notation.
import { computed } from "../../vendor/ui.js";
import { inSymbols, LETTERS, namesFor } from "../base/names.js";
import { notation } from "./display.js";
import { outline, shape } from "./state.js";

/** The names for the network on screen. */
export const names = computed(() =>
  namesFor(
    [outline.value.input_names.length, ...shape.value.map(({ size }) => size)],
    notation.value,
  ),
);

/** What follows an output unit's name, if it stands for a class: “cat”. @param {number} layer @param {number} unit */
export function classSuffix(layer, unit) {
  const { task, class_names } = outline.value;
  return task === "one_of_many" && layer === shape.value.length - 1
    ? ` “${class_names?.[unit]}”`
    : "";
}

/** The letters of the chosen symbols. */
export const letters = computed(() => LETTERS[notation.value.symbols]);

/** Our own words, written with u, o, t and E, in the chosen symbols. @param {string} text */
export const lettered = (text) => inSymbols(text, notation.value);

/** The error that the notation asks for: its label, and its field in the engine's metrics. */
export const errorMeasure = computed(
  () =>
    /** @type {const} */ ({
      mean: { label: lettered("E"), field: "error" },
      rms: { label: "RMS", field: "rms" },
      sum_squares: { label: lettered("Σ(t − o)²"), field: "sum_squares" },
    })[notation.value.error],
);
