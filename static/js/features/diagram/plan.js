// What the experiment on screen asks of the layout, and what its units ask of the engine.
import { computed } from "../../../vendor/ui.js";
import { hasBiases } from "../../base/biases.js";
import { notation, unitsShow } from "../../store/display.js";
import { useViews } from "../../store/requests.js";
import { data, outline, present, shape, steady, walk } from "../../store/state.js";
import { clipped, numberWidth } from "../../ui/text.js";
import { layoutOf } from "./layout.js";
import { names } from "../../store/names.js";

/** With more weights than this, numbers everywhere would bury the network. */
const MOST_WEIGHTS_WITH_NUMBERS = 16;
const MOST_OUTPUTS_WITH_LINES = 5;
const MOST_ENLARGED = 1.4;

const canMap = computed(() => data.value.inputs[0].length >= 2 && !data.value.picture);

/** All that the layout depends on but the room, so that play does not lay it out anew. */
export const plan = steady(() => {
  const { input_names, output_names } = outline.value;
  const sizes = [input_names.length, ...shape.value.map(({ size }) => size)];
  const maps = unitsShow.value === "maps" && canMap.value && !walk.value;
  const { decimals } = notation.value;
  const { experiment } = present.value;
  const { state } = experiment;
  const few = !maps && Math.max(...sizes) <= 8;
  const most = few ? Math.max(1, ...[state.weights, state.biases].flat(3).map(Math.abs)) : 1;
  const named = maps || !!data.value.input_names || data.value.features.length > 0;
  const { task, class_names } = outline.value;
  const outputNames =
    (task === "one_of_many" ? class_names : data.value.target_names && output_names) ?? [];
  const longestName = Math.max(0, ...outputNames.map((name) => Math.min(name.length, 11) * 0.56));
  // Many outputs have one line each, for the name and the target.
  const targetWidth = outputNames.length > MOST_OUTPUTS_WITH_LINES ? 2.8 : 0;
  const weights = sizes.slice(1).reduce((sum, size, layer) => sum + size * sizes[layer], 0);
  const biased = hasBiases(experiment);
  /** @type {import("./layout.js").Plan["detail"]} */
  const detail = weights > MOST_WEIGHTS_WITH_NUMBERS ? "brief" : maps ? "plain" : "open";
  return {
    sizes,
    decimals,
    digits: Math.min(3, String(Math.floor(most)).length),
    maps,
    detail,
    biased,
    biasInput: biased && names.value.biasIsWeight,
    inputNames: named ? input_names.map((name) => clipped(name, sizes.length > 3 ? 12 : 18)) : [],
    outputNames,
    rightMargin: Math.max(longestName + targetWidth, maps ? 0.3 : numberWidth(decimals)) + 1.7,
    picture: data.value.picture,
  };
});

/**
 * A small network with room to spare is drawn larger, for the back row.
 * @param {{width: number, height: number, rem: number}} room
 */
export function layoutIn({ width, height, rem }) {
  const { sizes, detail, biasInput, inputNames } = plan.value;
  const [inputs, ...layers] = sizes;
  const needed = {
    width: 21 * layers.length + (inputNames.length ? 18 : 11),
    height: Math.max(4 * inputs, (biasInput ? 11 : 9) * Math.max(...layers)),
  };
  const spare = Math.min(width / needed.width, height / needed.height) / rem;
  const scale = detail === "open" ? Math.min(MOST_ENLARGED, Math.max(1, spare)) : 1;
  return layoutOf({ ...plan.value, width, height, rem: rem * scale });
}

/**
 * Asks for the next pattern, and for curves that reach as far as its sums.
 * @param {import("./layout.js").Layout} layout
 */
export function useUnitViews({ columns, maps }) {
  const curves = columns.slice(1).map(({ layer }) => {
    const farthest = Math.max(4, ...(walk.value?.trace.layers[layer].nets ?? []).map(Math.abs));
    return { layer, reach: Math.min(1e6, 2 ** Math.ceil(Math.log2(farthest))), steps: 16 };
  });
  const open = columns.some((column) => column.open);
  useViews(maps ? {} : { next_pattern: true, unit_curves: open ? curves : [] });
}
