// Turns strokes on the pad into a picture like those of the data. Sets of digits were prepared in two
// ways: fitted into a box with a margin around it, as MNIST; or stretched to the full height, as the 8×8 digits.
import { rangeOf } from "../../base/numbers.js";

/**
 * @typedef {[number, number][]} Stroke points across and down: from 0 to 1 on the pad, then in pixels
 * @typedef {{width: number, height: number, blank: number, ink: number, box: number}} Format
 *   `box` is how many pixels the ink usually spans, along its longer side
 */

/** A pixel is the share of ink among so many points across, and as many down. */
const BLOCK = 4;
/** MNIST's usual stroke is 2.6 pixels wide, in a box of 20. */
const PEN_IN_A_BOX = 0.13;
/** As shares of the picture: the 8×8 digits' pen, and their usual and greatest width. */
const [PEN, USUAL_WIDTH, GREATEST_WIDTH] = [0.18, 0.6, 0.7];

/**
 * How a table's pictures look, judged by the first of them.
 * @param {number[][]} inputs
 * @param {number[]} picture its width and height
 * @returns {Format}
 */
export function formatOf(inputs, [width, height]) {
  const some = inputs.slice(0, 200);
  const [blank, most] = rangeOf(some.flatMap(rangeOf));
  const spans = some.map((row) => {
    const inked = [...row.keys()].filter((i) => row[i] > blank);
    const ranges = [inked.map((i) => i % width), inked.map((i) => Math.floor(i / width))];
    return Math.max(1, ...ranges.map(rangeOf).map(([first, last]) => last - first + 1));
  });
  const box = spans.sort((a, b) => a - b)[spans.length >> 1];
  return { width, height, blank, ink: most > blank ? most : blank + 1, box };
}

/**
 * Each pixel's share of ink, row by row.
 * @param {Stroke[]} strokes in pixels
 * @param {number} pen its width
 * @param {Format} format
 */
function inked(strokes, pen, { width, height }) {
  const points = new Uint8Array(width * height * BLOCK ** 2);
  const pixels = Array(width * height).fill(0);
  /** The points within the pen's reach, along one axis. @param {number} a @param {number} b @param {number} size */
  const near = (a, b, size) => [
    Math.max(0, Math.floor((Math.min(a, b) - pen / 2) * BLOCK)),
    Math.min(size * BLOCK, Math.ceil((Math.max(a, b) + pen / 2) * BLOCK)),
  ];
  for (const stroke of strokes)
    stroke.forEach(([x1, y1], n) => {
      const [x2, y2] = stroke[n + 1] ?? [x1, y1];
      const [dx, dy] = [x2 - x1, y2 - y1];
      const [[left, right], [top, bottom]] = [near(x1, x2, width), near(y1, y2, height)];
      for (let j = top; j < bottom; j++)
        for (let i = left; i < right; i++) {
          const [x, y] = [(i + 0.5) / BLOCK - x1, (j + 0.5) / BLOCK - y1];
          const along = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
          const point = j * width * BLOCK + i;
          if (points[point] || Math.hypot(x - along * dx, y - along * dy) > pen / 2) continue;
          points[point] = 1;
          pixels[Math.floor(j / BLOCK) * width + Math.floor(i / BLOCK)] += 1 / BLOCK ** 2;
        }
    });
  return pixels;
}

/** Where the ink balances, in pixels from the corner. @param {number[]} pixels @param {number} width */
function centreOf(pixels, width) {
  let [x, y, mass] = [0, 0, 0];
  pixels.forEach((ink, i) => {
    x += ink * ((i % width) + 0.5);
    y += ink * (Math.floor(i / width) + 0.5);
    mass += ink;
  });
  return [x / mass, y / mass];
}

/** Keeps the drawing's shape. @param {number} wide @param {number} tall @param {Format} format */
function inBox(wide, tall, { box }) {
  const pen = Math.max(1, PEN_IN_A_BOX * box);
  const scale = (box - pen) / Math.max(wide, tall, 1e-3);
  return { across: scale, down: scale, pen };
}

/** A narrow stroke is a 1 and stays narrow; anything else is drawn toward the usual width. @type {typeof inBox} */
function atFullHeight(wide, drawnTall, { width, height }) {
  const tall = Math.max(drawnTall, wide / 3, 1e-3);
  const [narrow, down] = [wide < 0.3 * tall, (1 - PEN) / tall];
  const wanted = Math.min(GREATEST_WIDTH - PEN, (wide * down + 2 * (USUAL_WIDTH - PEN)) / 3);
  return {
    across: (narrow ? down : wanted / wide) * width,
    down: down * height,
    pen: (narrow ? 1.6 : 1) * PEN * Math.min(width, height),
  };
}

/**
 * The drawing as a row of the table.
 * @param {Stroke[]} strokes
 * @param {Format} format
 * @returns {number[]}
 */
export function pixelsOf(strokes, format) {
  const { width, height, blank, ink, box } = format;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    rangeOf(strokes.flat().map((point) => point[axis])),
  );
  const boxed = box < Math.min(width, height);
  const { across, down, pen } = (boxed ? inBox : atFullHeight)(right - left, bottom - top, format);
  /** The picture with the middle of the drawing's box at this place. @param {number} atX @param {number} atY */
  const placed = (atX, atY) =>
    inked(
      strokes.map((stroke) =>
        stroke.map(([x, y]) => [
          atX + (x - (left + right) / 2) * across,
          atY + (y - (top + bottom) / 2) * down,
        ]),
      ),
      pen,
      format,
    );
  const [x, y] = centreOf(placed(width / 2, height / 2), width);
  // MNIST's ink balances on the middle of pixel 14, counted from 0: half a pixel past the picture's middle.
  const pixels = boxed ? placed(width + 0.5 - x, height + 0.5 - y) : placed(width - x, height / 2);
  return pixels.map((share) => blank + share * (ink - blank));
}
