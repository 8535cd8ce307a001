// A network's answer over a plane of two inputs, with the patterns on top.
import { html, useMemo } from "../../../vendor/ui.js";
import { bytesOf } from "../../base/bytes.js";
import { palette, signRamp } from "../controls/colours.js";
import { fixed, short } from "../../store/decimals.js";
import { whole } from "../../base/numbers.js";
import { notation } from "../../store/display.js";
import { classRamps, colouringOf } from "./colouring.js";
import { classMark, KINDS } from "./marks.js";
import { Plot } from "./Plot.js";
import { paintPoints, pixelOf, pointAt, rowsToDraw } from "./points.js";

/**
 * @import {Colouring} from "./colouring.js"
 * @import {Frame} from "./frame.js"
 * @import {Content, Pixel} from "./Plot.js"
 * @typedef {Api.Schemas["Map"]} Grid
 */

/** Every map is first put on this, a pixel a cell, and stretched from there. */
const sheet = document.createElement("canvas");

/** @param {Grid} map */
const outputsOf = (map) => new Float32Array(bytesOf(map.outputs).buffer);

/**
 * A pixel for each cell. In a soft map the colour fades where the network is unsure.
 * @param {Grid} map
 * @param {Colouring} colouring
 * @param {boolean} hard
 * @param {Uint32Array[]} ramps of the classes
 */
function imageOf(map, { many, names, output, shareOf }, hard, ramps) {
  const image = new ImageData(map.points, map.points);
  const pixels = new Uint32Array(image.data.buffer);
  const [outputs, cells, ramp] = [outputsOf(map), pixels.length, signRamp.value];
  for (let cell = 0; cell < cells; cell++) {
    if (many) {
      let [best, first, second] = [0, -Infinity, -Infinity];
      for (let each = 0; each < names.length; each++) {
        const value = outputs[each * cells + cell];
        if (value > first) [best, second, first] = [each, first, value];
        else if (value > second) second = value;
      }
      const lead = hard ? 1 : Math.min(1, shareOf(first) - shareOf(second));
      pixels[cell] =
        ramps[classMark(best, names.length).shape % KINDS][Math.round(63 * Math.sqrt(lead))];
    } else {
      const share = Math.min(1, Math.max(0, shareOf(outputs[output * cells + cell])));
      pixels[cell] = ramp[Math.round(1 + 254 * (hard && names.length ? Math.round(share) : share))];
    }
  }
  return image;
}

/** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {ImageData} image its rows run upward */
function stretch(pen, { left, top, right, bottom }, image) {
  if (sheet.width !== image.width) sheet.width = sheet.height = image.width;
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.scale(1, -1);
  pen.drawImage(sheet, left, -bottom, right - left, bottom - top);
}

/**
 * The patterns as points in a plane.
 * @param {number[][]} inputs
 * @param {number[]} axes
 * @param {number[]} testRows
 */
export function usePoints(inputs, [across, up], testRows) {
  return useMemo(() => {
    const test = new Set(testRows);
    return rowsToDraw(inputs.length).map((row) => ({
      row,
      x: inputs[row][across],
      y: inputs[row][up],
      test: test.has(row),
    }));
  }, [inputs, across, up, testRows.length, testRows.reduce((sum, row) => (31 * sum + row) | 0, 0)]);
}

/** "row 3 (test)", "target no". @param {import("./points.js").Point} point @param {Colouring} colouring */
export const aboutPoint = ({ row, test }, { names, classOf, targetOf }) => [
  `row ${whole(row + 1)}${test ? " (test)" : ""}`,
  `target ${names.length ? names[classOf(row)] : short(targetOf(row))}`,
];

/**
 * Takes whatever else `Plot` does; `bare` makes a thumbnail.
 * @param {Partial<Content> & {
 *   map: Grid, data: Api.Data, outline: Api.Outline, testRows?: number[], hard?: boolean,
 *   output?: number, bare?: boolean, keys?: import("./Legend.js").Key[],
 *   field?: import("./Plot.js").Layer, between?: import("./Plot.js").Layer,
 * }} props `map`: the view of that name; `keys`: more for the legend; `field`: painted in its place;
 *   `between`: painted over it, and under the patterns
 */
export function DecisionMap(props) {
  const {
    map,
    data,
    outline,
    testRows = [],
    hard = false,
    output = 0,
    keys = [],
    field,
    between,
    ...rest
  } = props;
  const colouring = useMemo(
    () => colouringOf(data.targets, outline, output),
    [data.targets, JSON.stringify(outline), output],
  );
  const ramps = useMemo(classRamps, [palette.value]);
  const points = usePoints(data.inputs, map.axes, testRows);
  const [x0, x1, y0, y1] = map.bounds;
  const titles = map.axes.map((column) => outline.input_names[column]);

  /** @param {Pixel} at @param {Frame} frame */
  function read(at, frame) {
    /** @param {{x: number, y: number}} place */
    const where = ({ x, y }) => [`${titles[0]} ${short(x)}`, `${titles[1]} ${short(y)}`];
    const point = pointAt(points, at, frame);
    if (point)
      return {
        at: pixelOf(point, frame),
        lines: [...aboutPoint(point, colouring), ...where(point)],
      };
    // The engine worked out the middle of each cell, so the readout goes there.
    const [column, row] = [
      (at[0] - frame.left) / (frame.right - frame.left),
      (frame.bottom - at[1]) / (frame.bottom - frame.top),
    ].map((share) => Math.min(map.points - 1, Math.floor(share * map.points)));
    const middle = {
      x: x0 + ((column + 0.5) * (x1 - x0)) / map.points,
      y: y0 + ((row + 0.5) * (y1 - y0)) / map.points,
    };
    const cell = row * map.points + column;
    const answer = map.classes === undefined ? undefined : bytesOf(map.classes)[cell];
    const value =
      outputsOf(map)[(colouring.many ? (answer ?? 0) : output) * map.points ** 2 + cell];
    // The grid holds about seven digits.
    const decimals = Math.max(
      0,
      Math.min(notation.value.decimals, 6 - Math.ceil(Math.log10(Math.abs(value) + 1))),
    );
    const lines = [...where(middle), `output ${fixed(value, decimals)}`];
    if (answer !== undefined) lines.push(`answer ${colouring.names[answer]}`);
    return { at: pixelOf(middle, frame), lines };
  }

  /** @type {import("./Plot.js").Layer[]} */
  const layers = [
    field ?? {
      paint: (pen, frame) => stretch(pen, frame, imageOf(map, colouring, hard, ramps)),
      of: [map, colouring, hard],
    },
    ...(between ? [between] : []),
    { paint: (pen, frame) => paintPoints(pen, frame, points, colouring), of: [points, colouring] },
  ];
  return html`<${Plot}
    label="Decision map"
    square
    x=${{ domain: [x0, x1], title: titles[0] }}
    y=${{ domain: [y0, y1], title: titles[1] }}
    legend=${[...colouring.legend(testRows.length > 0), ...keys]}
    layers=${layers}
    read=${props.bare ? undefined : read}
    ...${rest}
  />`;
}
