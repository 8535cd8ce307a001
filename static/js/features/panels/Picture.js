// A row as a picture; and rows of the table side by side, each a button that walks it.
import { computed, html, useLayoutEffect, useRef } from "../../../vendor/ui.js";
import { whole } from "../../base/numbers.js";
import { mixedPixel, palette, rgbOf } from "../../ui/controls/colours.js";
import { data, outline, walk } from "../../store/state.js";
import { walkRow } from "./Answer.js";
import { formatOf } from "./handwriting.js";
import { currentRow } from "./parts.js";

/** @import {Format} from "./handwriting.js" */

const inputs = computed(() => data.value.inputs);
const [width, height] = [0, 1].map((axis) => computed(() => data.value.picture?.[axis] ?? 0));

/** Of the table's pictures. Ask only when it has some. */
export const format = computed(() => formatOf(inputs.value, [width.value, height.value]));

const walked = computed(() => walk.value?.row?.inputs);

/** The table's row that is on the diagram, in training or picked. */
export const rowOnShow = computed(() => {
  const own = walked.value;
  if (!own) return currentRow.value;
  const found = inputs.value.findIndex((row) => row.every((value, i) => value === own[i]));
  return found < 0 ? undefined : found;
});

/** @param {number[]} values @param {Format} format */
function imageOf(values, { width, height, blank, ink }) {
  const image = new ImageData(width, height);
  const [card, dark] = [rgbOf(palette.value("card")), rgbOf(palette.value("ink"))];
  new Uint32Array(image.data.buffer).set(
    values.map((value) =>
      mixedPixel(card, dark, Math.min(1, Math.max(0, (value - blank) / (ink - blank)))),
    ),
  );
  return image;
}

/** @param {{values: number[], label: string}} props */
export function Picture({ values, label }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(imageOf(values, format.value), 0, 0);
  }, [values, format.value, palette.value]);
  return html`<canvas
    class="picture"
    ref=${canvas}
    width=${format.value.width}
    height=${format.value.height}
    role="img"
    aria-label=${label}
    title=${label}
  />`;
}

/** @param {number} row */
export const walkTableRow = (row) =>
  walkRow({ inputs: inputs.value[row], targets: data.value.targets[row] });

/** Whether the classes' names are too long to stand under a picture. They then stand beside it. */
export const wordy = computed(() => !!outline.value.class_names?.some((name) => name.length > 2));

/** @param {{items: {row: number, target: string, answer: string, wrong?: boolean}[]}} props */
export const Gallery = ({ items }) =>
  html`<ul class="gallery ${wordy.value ? "wordy" : ""}">
    ${items.map(({ row, target, answer, wrong }) => {
      const caption = row === currentRow.value ? ["…"] : wrong ? [answer, `≠${target}`] : [answer];
      return html`<li>
        <button
          data-tone=${wrong ? "negative" : undefined}
          aria-current=${row === rowOnShow.value || undefined}
          onClick=${() => walkTableRow(row)}
        >
          <${Picture} values=${inputs.value[row]} label="Walk row ${whole(row + 1)}, target ${target}" />
          <span>${caption.map((part) => html`<span>${part}</span>`)}</span>
        </button>
      </li>`;
    })}
  </ul>`;
