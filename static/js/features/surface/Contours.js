// The error over two weights, seen from above.
import { contours } from "../../../vendor/d3.js";
import { html, useMemo } from "../../../vendor/ui.js";
import { palette } from "../../ui/controls/colours.js";
import { fixed, short } from "../../store/decimals.js";
import { Plot } from "../../ui/plot/Plot.js";
import { noteIn, overlay } from "./overlay.js";
import { shadeKeys, shadeOf } from "./shades.js";
import { BANDS, bandsOf, cellOf, shownRange, valueAt, within } from "./terrain.js";
import { letters } from "../../store/names.js";

/**
 * @import {Frame} from "../../ui/plot/frame.js"
 * @import {Pixel} from "../../ui/plot/Plot.js"
 * @import {AxisName, Point, Surface} from "./terrain.js"
 *
 * @typedef {object} Scene
 * @property {Surface} surface
 * @property {AxisName[]} names
 * @property {import("./overlay.js").Trail[]} trails
 * @property {import("./overlay.js").Arrow[]} [arrows]
 * @property {import("../../ui/plot/Legend.js").Key[]} [keys] more for the legend
 * @property {import("../../ui/plot/Plot.js").Layer[]} [above] painted over the ground
 * @property {string} [note] what must be known to read the arrows. A legend might have no room for it
 * @property {(point: Point) => unknown} [onPick]
 */

/** What the readout says of one of the grid's points. @param {Scene} scene @param {number[]} cells */
export function aboutCell({ surface, names }, cells) {
  const grid = /** @type {number[][]} */ (surface.error);
  const point = cells.map((cell, axis) => valueAt(cell, surface.ranges[axis], grid.length));
  const where = names.map(({ title, sign }, axis) => `${title} ${short(sign * point[axis])}`);
  return { point, lines: [...where, `${letters.value.E} ${fixed(grid[cells[0]][cells[1]])}`] };
}

/**
 * @param {Scene & {square?: boolean, onDrag?: (point: Point) => unknown, aims?: boolean}} props
 *   `onDrag`: of the first ball; `aims`: see `Plot`
 */
export function Contours(props) {
  const {
    surface,
    names,
    trails,
    arrows = [],
    keys = [],
    note,
    square,
    aims,
    onPick,
    onDrag,
  } = props;
  const { ranges, terraced } = surface;
  const grid = /** @type {number[][]} */ (surface.error);
  const bands = useMemo(() => bandsOf(grid), [grid]);
  /** @param {Frame} frame @returns {(point: Point) => Pixel} */
  const pixelsIn = (frame) => (point) => [
    frame.x(names[0].sign * point[0]),
    frame.y(names[1].sign * point[1]),
  ];
  /** @param {Pixel} at @param {Frame} frame */
  const pointUnder = ([x, y], frame) => [
    names[0].sign * frame.x.invert(x),
    names[1].sign * frame.y.invert(y),
  ];

  /** @param {CanvasRenderingContext2D} pen @param {Frame} frame */
  function paint(pen, frame) {
    const [points, values] = [grid.length, grid.flat()];
    // Terraces are told apart by their own levels, however close those lie.
    const steps = terraced ? [...new Set(values)].sort((a, b) => a - b) : [];
    const levels =
      terraced && steps.length <= 2 * BANDS
        ? steps
        : Array.from({ length: BANDS }, (_, band) => bands.floorOf(band));
    const tracer = contours().size([points, points]).smooth(!terraced);
    pen.strokeStyle = `${palette.value("ink")}40`;
    for (const [index, level] of levels.entries()) {
      pen.beginPath();
      for (const ring of tracer.contour(values, level).coordinates.flat()) {
        ring.forEach(([j, i], corner) => {
          // d3 puts each value in the middle of a cell.
          const point = [i, j].map((cell, axis) => valueAt(cell - 0.5, ranges[axis], points));
          pen[corner ? "lineTo" : "moveTo"](...pixelsIn(frame)(point));
        });
      }
      pen.fillStyle = shadeOf(levels === steps ? bands.bandOf(level) : index);
      pen.fill("evenodd");
      pen.stroke();
    }
  }

  /** @param {Pixel} at @param {Frame} frame */
  function read(at, frame) {
    const cells = pointUnder(at, frame).map((value, axis) =>
      Math.abs(Math.round(cellOf(value, ranges[axis], grid.length))),
    );
    const { point, lines } = aboutCell(props, cells);
    return { at: pixelsIn(frame)(point), lines };
  }

  /** @param {Pixel} at @param {Frame} frame */
  function grab([x, y], frame) {
    const [ballX, ballY] = pixelsIn(frame)(surface.position);
    if (!onDrag || Math.hypot(x - ballX, y - ballY) > frame.rem) return undefined;
    return (/** @type {Pixel} */ to) => onDrag(pointUnder(to, frame));
  }

  /** @param {Frame} frame */
  function marks(frame) {
    const [x, y] = pixelsIn(frame)(surface.position);
    const movable = onDrag && within(surface.position, ranges);
    return html`${overlay(trails, arrows, { ranges, pixelOf: pixelsIn(frame), rem: frame.rem })}
      ${movable && html`<circle class="handle unseen" cx=${x} cy=${y} r=${0.8 * frame.rem} />`}
      ${noteIn(frame, note, y < (frame.top + frame.bottom) / 2)}`;
  }

  const [x, y] = names.map((name, axis) => ({
    domain: shownRange(ranges[axis], name),
    title: name.title,
  }));
  return html`<${Plot}
    label=${`Error contours over ${x.title} and ${y.title}`}
    square=${square}
    x=${x}
    y=${y}
    legend=${[...shadeKeys(bands), ...keys]}
    layers=${[{ paint, of: [grid, names[0].sign, names[1].sign] }, ...(props.above ?? [])]}
    over=${marks}
    read=${read}
    onGrab=${grab}
    aims=${aims}
    onPick=${onPick && ((/** @type {Pixel} */ at, /** @type {Frame} */ frame) => onPick(pointUnder(at, frame)))}
  />`;
}
