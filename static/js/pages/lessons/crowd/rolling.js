// Paints many balls, each part of the way along its path.
import { visiblePieces } from "../../../features/surface/overlay.js";
import { clamp, within } from "../../../features/surface/terrain.js";
import { palette } from "../../../ui/controls/colours.js";
import { markPath } from "../../../ui/plot/marks.js";
import { shownAt } from "./paths.js";

/**
 * @import {Frame} from "../../../ui/plot/frame.js"
 * @import {Look} from "./fates.js"
 * @typedef {{path: import("./paths.js").Path, corners: number[], flies: boolean, look: Look}} Ball
 */

/** The trails share this many pieces, so that a frame costs about the same for any class. */
const TRAIL_PIECES = 1000;

/** Smaller among many. @param {number} count @param {Frame} frame */
export const radiusAmong = (count, { rem }) => rem * clamp(0.8 / count ** 0.2, [0.28, 0.45]);

/** @param {Look} look @param {number} radius @param {boolean} hollow */
function sprite({ shape, colour }, radius, hollow) {
  const side = Math.ceil(4 * radius * devicePixelRatio);
  const canvas = new OffscreenCanvas(side, side);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const outline = new Path2D(markPath(shape, side / 4));
  pen.translate(side / 2, side / 2);
  pen.fillStyle = palette.value(hollow ? "card" : colour);
  pen.strokeStyle = palette.value(hollow ? colour : "card");
  pen.lineWidth = side / (hollow ? 12 : 32);
  pen.fill(outline);
  pen.stroke(outline);
  return canvas;
}

/**
 * Gives a function that puts a mark at a pixel. Each kind is drawn once and then copied, which is quicker.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} radius
 */
export function stamper(pen, radius) {
  /** @type {Record<string, OffscreenCanvas>} */
  const sprites = {};
  /** @param {number[]} at @param {Look} look */
  return ([x, y], look, hollow = false) => {
    const image = (sprites[`${look.colour} ${look.shape} ${hollow}`] ??= sprite(
      look,
      radius,
      hollow,
    ));
    pen.drawImage(image, x - 2 * radius, y - 2 * radius, 4 * radius, 4 * radius);
  };
}

/**
 * A ball that is off the picture waits at its edge, hollow.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {{balls: Ball[], epochs: number, signs: number[], starts: boolean}} scene
 *   `signs`: of the two axes as shown; `starts`: whether to mark where each ball began
 */
export function paintBalls(pen, frame, { balls, epochs, signs, starts }) {
  const { x, y, left, right, top, bottom, rem } = frame;
  const ranges = [x, y].map((scale, axis) =>
    scale
      .domain()
      .map((end) => signs[axis] * end)
      .sort((a, b) => a - b),
  );
  const pixelOf = (/** @type {number[]} */ point) => [
    x(signs[0] * point[0]),
    y(signs[1] * point[1]),
  ];
  const places = balls.map((ball) => shownAt(ball, epochs, ranges));
  const radius = radiusAmong(balls.length, frame);
  const tail = Math.ceil(TRAIL_PIECES / balls.length);

  pen.lineWidth = radius / 4;
  pen.globalAlpha = clamp(2.5 / Math.sqrt(balls.length), [0.2, 0.9]);
  /** @type {Record<string, string>} */
  const inks = {};
  balls.forEach(({ path, corners, look }, ball) => {
    const end = corners.findLastIndex((epoch) => epoch <= epochs) + 1;
    const points = corners.slice(Math.max(0, end - tail), end).map((epoch) => path[epoch]);
    if (places[ball]) points.push(places[ball]);
    pen.beginPath();
    for (let i = 1; i < points.length; i++) {
      if (!within(points[i - 1], ranges) && !within(points[i], ranges)) continue;
      for (const [from, to] of visiblePieces(points[i - 1], points[i], { ranges, pixelOf, rem })) {
        pen.moveTo(from[0], from[1]);
        pen.lineTo(to[0], to[1]);
      }
    }
    pen.strokeStyle = inks[look.colour] ??= palette.value(look.colour);
    pen.stroke();
  });

  pen.globalAlpha = 1;
  const [dot, stamp] = [stamper(pen, 0.6 * radius), stamper(pen, radius)];
  if (starts) for (const { path, look } of balls) dot(pixelOf(path[0]), look);
  places.forEach((place, ball) => {
    if (!place) return;
    const [across, down] = pixelOf(place);
    const inside = [
      clamp(across, [left + radius, right - radius]),
      clamp(down, [top + radius, bottom - radius]),
    ];
    stamp(inside, balls[ball].look, !within(place, ranges));
  });
}
