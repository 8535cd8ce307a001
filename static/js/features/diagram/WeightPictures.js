// When the inputs are a picture, so are the weights into each first-layer unit. They lie on one canvas.
import { html, useLayoutEffect, useMemo, useRef } from "../../../vendor/ui.js";
import { useSketch } from "../../store/sketches.js";
import { strongSignRamp } from "../../ui/controls/colours.js";

/** A weight has full colour from this many times its unit's RMS weight, so one large weight hides no others. */
const FULL_COLOUR = 3;

/** @param {{layout: import("./layout.js").Layout, scene: import("./scene.js").Scene}} props */
export function WeightPictures({ layout, scene }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const sheet = useMemo(() => document.createElement("canvas"), []);
  const { boxes } = layout.columns[1];
  const rows = useSketch()?.rows ?? boxes.map((_, unit) => scene.weightsInto(0, unit));
  const [ramp, scale] = [strongSignRamp.value, devicePixelRatio];

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || !layout.picture) return;
    const [width, height] = layout.picture;
    const image = new ImageData(width, height * rows.length);
    const pixels = new Uint32Array(image.data.buffer);
    rows.forEach((row, unit) => {
      let squares = 0;
      for (let i = 0; i < row.length; i++) squares += row[i] * row[i];
      const perWeight = squares && 127 / (FULL_COLOUR * Math.sqrt(squares / row.length));
      for (let i = 0; i < row.length; i++)
        pixels[unit * row.length + i] =
          ramp[Math.max(1, Math.min(255, (128.5 + row[i] * perWeight) | 0))];
    });
    Object.assign(sheet, { width, height: image.height });
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    pen.reset();
    pen.scale(scale, scale);
    pen.imageSmoothingEnabled = boxes[0].w * scale < width;
    boxes.forEach(({ x, y, w, h }, unit) =>
      pen.drawImage(sheet, 0, unit * height, width, height, x - w / 2, y - h / 2, w, h),
    );
  }, [layout, ramp, scale, ...rows]);

  return html`<canvas
    class="weight-pictures"
    ref=${canvas}
    width=${Math.round(layout.width * scale)}
    height=${Math.round(layout.height * scale)}
    aria-hidden="true"
  />`;
}
