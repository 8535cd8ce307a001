// The theme's colours as numbers, for drawing on a canvas.
import { computed, signal } from "../../../vendor/ui.js";

/** @typedef {[number, number, number]} Rgb */

const root = document.documentElement;
const theme = signal(root.dataset.theme);
new MutationObserver(() => (theme.value = root.dataset.theme)).observe(root, {
  attributeFilter: ["data-theme"],
});

/** Gives a colour of theme.css, such as "ink", as `#rrggbb`; changes with the theme. */
export const palette = computed(() => {
  void theme.value;
  const style = getComputedStyle(root);
  /** Each reading makes the browser work out the whole page's styles. @type {Record<string, string>} */
  const known = {};
  return (/** @type {string} */ name) =>
    (known[name] ||= style.getPropertyValue(`--${name}`).trim());
});

/** @param {string} hex @returns {Rgb} */
export const rgbOf = (hex) =>
  /** @type {Rgb} */ ([1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));

/** An opaque pixel for a Uint32Array over ImageData. @param {Rgb} from @param {Rgb} to @param {number} share */
export function mixedPixel(from, to, share) {
  const [red, green, blue] = from.map((start, i) => Math.round(start + (to[i] - start) * share));
  return ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/** @param {string} orange @param {string} blue @param {number} power above 1, small values stay pale */
const rampOf = (orange, blue, power) =>
  computed(() => {
    const [middle, low, high] = ["card", orange, blue].map((name) => rgbOf(palette.value(name)));
    return Uint32Array.from({ length: 256 }, (_, i) =>
      mixedPixel(middle, i < 128 ? low : high, Math.min(1, Math.abs(i - 128) / 127) ** power),
    );
  });

/** Pixels from orange (index 0) through the card's colour (128) to blue (255). */
export const signRamp = rampOf("negative-fill", "positive-fill", 0.8);
/** The same, for a picture that has nothing drawn over it. */
export const strongSignRamp = rampOf("negative", "positive", 1);

/** The `data-tone` of a weight. @param {number} value */
export const signTone = (value) =>
  Math.abs(value) < 1e-13 ? "quiet" : value < 0 ? "negative" : "positive";
