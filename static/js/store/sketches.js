// In flat-out play, pictures of many weights move by sketches: a byte for each weight, where a whole
// frame needs sixteen. A sketch is too rough to read a number from, or to go on training from.
import { computed, signal, useEffect } from "../../vendor/ui.js";
import { bytesOf } from "../base/bytes.js";
import { present } from "./state.js";

/**
 * @typedef {object} Sketch
 * @property {number} epoch
 * @property {number} pattern
 * @property {Int8Array[]} rows the first layer's weights, each unit's on a scale of its own
 * @property {Api.Frame} over the frame that everything else on screen shows
 * @property {() => void} end goes on to the next whole frame
 */

const latest = signal(/** @type {Sketch | null} */ (null));
export const sketch = computed(() => (latest.value?.over === present.value ? latest.value : null));

/** @param {Api.Schemas["Sketch"]} sent @param {() => void} end */
export function showSketch({ epoch, pattern, weights }, end) {
  const [all, over] = [new Int8Array(bytesOf(weights).buffer), present.value];
  const units = over.experiment.network.layers[0].size;
  const width = all.length / units;
  const rows = Array.from({ length: units }, (_, to) => all.subarray(to * width, (to + 1) * width));
  latest.value = { epoch, pattern, rows, over, end };
}

let drawers = 0;
export const drawsSketches = () => drawers > 0;

/** While the calling component is on the page, play may bring sketches. */
export function useSketch() {
  useEffect(() => {
    drawers++;
    return () => drawers--;
  }, []);
  return sketch.value;
}
