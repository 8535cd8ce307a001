// Paints many balls, each part of the way along its path.
import { partWay } from "../../../features/panels/gliding.js";
import { visiblePieces } from "../../../features/surface/overlay.js";
import { clamp, within } from "../../../features/surface/terrain.js";
import { palette } from "../../../ui/controls/colours.js";
import { markPath } from "../../../ui/plot/marks.js";

/**
 * @import {Frame} from "../../../ui/plot/frame.js"
 * @import {Look} from "./fates.js"
 * @typedef {{path: number[][], look: Look, flies: boolean}} Ball `flies`: where its path ends, it has diverged
 */

/** The trails share this many pieces, so that a frame costs about the same for any class. */
const TRAIL_PIECES = 2000;
/** A trail leaves out steps shorter than this share of the picture. */
const GRAIN = 0.015;

/** Smaller among many. @param {number} count @param {Frame} frame */
export const radiusAmong = (count, { rem }) => rem * clamp(0.8 / count ** 0.2, [0.28, 0.45]);

/** Gives a function that puts a mark at a pixel. @param {CanvasRenderingContext2D} pen @param {number} radius */
export function stamper(pen, radius) {
  /** @type {Path2D[]} */
  const shapes = [];
  const plain = pen.getTransform();
  /** @param {number[]} at @param {Look} look @param {boolean} [hollow] */
  return ([x, y], { shape, colour }, hollow) => {
    shapes[shape] ??= new Path2D(markPath(shape, radius));
    pen.fillStyle = palette.value(hollow ? "card" : colour);
    pen.strokeStyle = palette.value(hollow ? colour : "card");
    pen.lineWidth = hollow ? radius / 3 : radius / 8;
    pen.translate(x, y);
    pen.fill(shapes[shape]);
    pen.stroke(shapes[shape]);
    pen.setTransform(plain);
  };
}

/** The path so far, the ball last. @param {number[][]} path @param {number} epochs it need not be whole */
export function soFar(path, epochs) {
  const done = Math.floor(epochs);
  const points = path.slice(0, done + 1);
  return path[done + 1] && epochs > done
    ? [...points, partWay(path[done], path[done + 1], epochs - done)]
    : points;
}

/** Both ends stay. @param {number[][]} points @param {number[]} grains the least step along each axis */
function thinned(points, [across, up]) {
  let [x, y] = [Infinity, Infinity];
  return points.filter((point, i) => {
    const far = Math.abs(point[0] - x) > across || Math.abs(point[1] - y) > up;
    if (far) [x, y] = point;
    return far || i === points.length - 1;
  });
}

/**
 * A ball that is off the picture waits at its edge, hollow.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {{balls: Ball[], epochs: number, signs: number[], starts: boolean}} scene
 *   `signs`: of the two axes as shown; `starts`: whether to mark where each ball began
 */
export function paintBalls(pen, frame, { balls, epochs, signs, starts }) {
  const scales = [frame.x, frame.y];
  const ranges = scales.map((scale, axis) =>
    scale
      .domain()
      .map((end) => signs[axis] * end)
      .sort((a, b) => a - b),
  );
  const pixelOf = (/** @type {number[]} */ point) =>
    scales.map((scale, axis) => scale(signs[axis] * point[axis]));
  const picture = { ranges, pixelOf, rem: frame.rem };
  const radius = radiusAmong(balls.length, frame);
  const grains = ranges.map(([low, high]) => GRAIN * (high - low));
  const tail = Math.ceil(TRAIL_PIECES / balls.length);

  pen.lineWidth = radius / 4;
  pen.globalAlpha = clamp(2 / Math.sqrt(balls.length), [0.2, 0.9]);
  for (const { path, look } of balls) {
    const points = thinned(soFar(path, epochs), grains).slice(-tail - 1);
    pen.beginPath();
    for (let i = 1; i < points.length; i++) {
      if (!within(points[i - 1], ranges) && !within(points[i], ranges)) continue;
      for (const [from, to] of visiblePieces(points[i - 1], points[i], picture)) {
        pen.moveTo(from[0], from[1]);
        pen.lineTo(to[0], to[1]);
      }
    }
    pen.strokeStyle = palette.value(look.colour);
    pen.stroke();
  }

  pen.globalAlpha = 1;
  const [dot, stamp] = [stamper(pen, 0.7 * radius), stamper(pen, radius)];
  if (starts) for (const { path, look } of balls) dot(pixelOf(path[0]), look);
  for (const { path, look, flies } of balls) {
    const [last, next = last] = path.slice(Math.min(Math.floor(epochs), path.length - 1));
    if (flies && epochs > path.length - 1 && within(last, ranges)) continue;
    // Between two places that are both off the picture, it would only flash across.
    const here =
      within(last, ranges) || within(next, ranges) ? partWay(last, next, epochs % 1) : last;
    const [x, y] = pixelOf(here);
    if (within(here, ranges)) stamp([x, y], look);
    else
      stamp(
        [
          clamp(x, [frame.left + radius, frame.right - radius]),
          clamp(y, [frame.top + radius, frame.bottom - radius]),
        ],
        look,
        true,
      );
  }
}
