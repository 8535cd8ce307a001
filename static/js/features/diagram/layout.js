// Where each unit stands and how much it has room to say. All lengths are in pixels.
import { numberWidth, widthOf } from "../../ui/text.js";

/**
 * @typedef {{x: number, y: number, w: number, h: number}} Box x and y are its centre
 * @typedef {{x1: number, y1: number, x2: number, y2: number}} Segment
 *
 * @typedef {object} Column
 * @property {number} layer −1 for the inputs
 * @property {number} x
 * @property {"full" | "small" | "map" | "weights" | "folded"} kind
 *   with every number; a plain disc; a small map; a picture of its weights; a cell in a block
 * @property {number} pitch the height that each unit has to itself
 * @property {boolean} open a full unit that shows its sum and its curve, side by side
 * @property {boolean} biasInput x₀ stands over each unit
 * @property {Box[]} boxes
 *
 * @typedef {object} Plan
 * @property {number} width
 * @property {number} height
 * @property {number} rem
 * @property {number[]} sizes the number of inputs, then of each layer's units
 * @property {number} decimals
 * @property {number} digits before the point, in the largest weight
 * @property {boolean} maps
 * @property {string[]} inputNames written left of the inputs; may be empty
 * @property {string[]} [outputNames] what the outputs stand for
 * @property {number} rightMargin in rem
 * @property {number[] | null} [picture] the inputs' width and height in pixels
 * @property {"open" | "plain" | "brief"} [detail]
 *   units open where there is room; never (the default); only the unit in focus has numbers
 * @property {boolean} [biasInput] the bias is written as a weight from x₀
 *
 * @typedef {Plan & {columns: Column[], spacing: number, labelWidth: number, targetAbove: boolean}} Layout
 */

/** Heights in rem of what stands over and under a unit. */
export const BIAS_HEIGHT = 1.3;
export const DELTA_HEIGHT = 1.4;
export const LABEL_HEIGHT = 1.4;
/** The line under a network whose units cannot all show their numbers. */
export const FOOTER_HEIGHT = 1.7;
const RING = 0.3;
const LEAST_HEIGHT = 1.5;
/** From this height on, a unit has its name over its value, not beside it. */
export const TWO_LINES = 2.5;
const MOST_MAPS = 8;
/** A brief network still writes out this many inputs. */
const FEW_INPUTS = 4;
const BIAS_INPUT_HEIGHT = 2;
const [LEAST_OPEN_HEIGHT, MOST_OPEN_HEIGHT] = [3.1, 4.6];
/** Between open units: the gap that lets a number travel, and the least that holds a label. */
const [ROOMY_GAP, LEAST_GAP, MOST_GAP] = [10, 7, 20];
/** What f′ needs right of an open unit, in rem. */
const SLOPE_MARGIN = 2.4;
/** Of a weight picture's place in its grid, the share that it fills; and its greatest width in rem. */
const [PICTURE_SHARE, WIDEST_PICTURE] = [0.9, 9];

/** Whether each input is a pixel. @param {Plan} plan */
export const hasPixels = ({ picture, sizes }) => !!picture && picture[0] * picture[1] === sizes[0];

/**
 * The grid that gives the first layer's pictures most room. Outputs have a line under them, for their targets.
 * @param {Plan} plan
 * @param {number} room the width it may take
 */
function weightPictures({ height, rem, sizes, picture }, room) {
  const [count, tall] = [sizes[1], picture ? picture[1] / picture[0] : 1];
  const line = sizes.length > 2 ? 0 : LABEL_HEIGHT * rem;
  /** @param {number} across */
  const strideOf = (across) =>
    Math.min(
      room / across,
      (height / Math.ceil(count / across) - line) / tall,
      WIDEST_PICTURE * rem,
    );
  const choices = Array.from({ length: count }, (_, i) => i + 1);
  /** A grid with holes counts for less. @param {number} across */
  const merit = (across) => strideOf(across) / (across * Math.ceil(count / across));
  const across = choices.reduce((best, each) => (merit(each) > merit(best) ? each : best));
  const stride = strideOf(across);
  const w = stride * PICTURE_SHARE;
  return {
    kind: /** @type {const} */ ("weights"),
    pitch: stride * tall + line,
    w,
    h: w * tall,
    across,
    stride,
  };
}

/** @param {Plan} plan @param {number} index @param {number} room the width it may take */
function shapeOf(plan, index, room) {
  const { height, rem, sizes, decimals, maps, picture, detail, biasInput } = plan;
  const count = sizes[index];
  const pitch = Math.min(height / count, 12 * rem);
  const isPicture = index === 0 && hasPixels(plan) && picture;
  if (isPicture || pitch < 1.5 * rem) {
    const across = isPicture
      ? picture[0]
      : Math.max(1, Math.ceil(Math.sqrt((count * Math.min(room * 0.6, 6 * rem)) / height)));
    const side = Math.min(
      (room * 0.8) / across,
      (8.5 * rem) / across,
      (height - 1.5 * rem) / Math.ceil(count / across),
      1.7 * rem,
    );
    return { kind: /** @type {const} */ ("folded"), pitch: side, w: side, h: side, across };
  }
  if (maps && count <= MOST_MAPS) {
    const tallest = Math.max(...sizes.filter((size) => size <= MOST_MAPS));
    const side = Math.min((height / tallest) * 0.84, room * 0.55, 6 * rem);
    return {
      kind: /** @type {const} */ ("map"),
      pitch: Math.min(pitch, side * 1.35),
      w: side,
      h: side,
      across: 1,
    };
  }
  const around = index === 0 ? 0.3 : BIAS_HEIGHT + DELTA_HEIGHT + 2 * RING + 0.1;
  const fed = !!biasInput && index > 0 && pitch / rem >= around + BIAS_INPUT_HEIGHT + TWO_LINES;
  const free = pitch - (around + (fed ? BIAS_INPUT_HEIGHT : 0)) * rem;
  const value = numberWidth(decimals) * rem;
  const full = { kind: /** @type {const} */ ("full"), pitch, across: 1, biasInput: fed };
  if (detail === "open" && index > 0 && free >= LEAST_OPEN_HEIGHT * rem) {
    const w = 2 * Math.max(value + 0.6 * rem, 4 * rem);
    return { ...full, open: true, w, h: Math.min(free, MOST_OPEN_HEIGHT * rem) };
  }
  const h = Math.min(free, (index === 0 ? 4.6 : 5.6) * rem, Math.max(room - 8 * rem, 3.2 * rem));
  const w = h >= TWO_LINES * rem ? Math.max(h, value + 0.5 * rem) : value + 2.4 * rem;
  const numbered = !maps && (detail !== "brief" || (index === 0 && count <= FEW_INPUTS));
  if (numbered && h >= LEAST_HEIGHT * rem && w + 1.5 * rem <= room) return { ...full, w, h };
  const side = Math.min(pitch * 0.84, room * 0.5, 3 * rem);
  return {
    kind: /** @type {const} */ ("small"),
    pitch: Math.min(pitch, 5 * rem),
    w: side,
    h: side,
    across: 1,
  };
}

/**
 * Units open if that leaves room between them. Where the room is tight, a lone target moves over its unit.
 * @param {Plan} plan
 * @returns {Layout}
 */
export function layoutOf(plan) {
  /** @param {Plan} wanted */
  function roomiest(wanted) {
    const beside = arrange(wanted, false);
    const { kind, open, boxes } = beside.layout.columns[plan.sizes.length - 1];
    const fitsAbove = kind === "full" && boxes.length === 1 && plan.height >= 18 * plan.rem;
    if (!fitsAbove || beside.gap >= ROOMY_GAP * plan.rem) return beside;
    return arrange({ ...wanted, rightMargin: open ? SLOPE_MARGIN : 1 }, true);
  }
  if (plan.detail !== "open") return arrange(plan, false).layout;
  const open = roomiest(plan);
  return (open.gap >= LEAST_GAP * plan.rem ? open : roomiest({ ...plan, detail: "plain" })).layout;
}

/** @param {Plan} plan @param {boolean} targetAbove @returns {{layout: Layout, gap: number}} the mean gap */
function arrange(plan, targetAbove) {
  const { width, rem, sizes, inputNames, rightMargin } = plan;
  const named = (sizes[0] * 1.5 + FOOTER_HEIGHT) * rem <= plan.height && inputNames.length > 0;
  const left = (0.8 + (named ? Math.max(...inputNames.map(widthOf)) + 0.3 : 0)) * rem;
  const right = width - rightMargin * rem;
  const room = (right - left) / (sizes.length - 0.5);
  /** @param {number} height */
  function shapesIn(height) {
    const shapes = sizes.map((_, index) => shapeOf({ ...plan, height }, index, room));
    const others = shapes.reduce((sum, { w, across }, i) => sum + (i === 1 ? 0 : w * across), 0);
    const gaps = (sizes.length - 1) * Math.min(3.2 * rem, room / 4);
    const pictures = weightPictures(
      { ...plan, height },
      Math.max(room / 2, right - left - others - gaps),
    );
    // A unit with room for its numbers keeps them, and so do outputs too many to have a line each.
    const pictured =
      hasPixels(plan) &&
      shapes[1].kind !== "full" &&
      (sizes.length > 2 || shapes[1].kind === "small");
    return shapes.map((shape, index) => ({
      open: false,
      biasInput: false,
      stride: shape.w,
      ...(index === 1 && pictured ? pictures : shape),
    }));
  }
  const allFull = shapesIn(plan.height).every(({ kind }) => kind === "full");
  const height = plan.height - (allFull ? 0 : FOOTER_HEIGHT * rem);
  const shapes = shapesIn(height);
  const widths = shapes.map(({ w, across, stride }) => w + stride * (across - 1));
  const free = widths.reduce((rest, each) => rest - each, right - left);
  const gap = Math.min(free / (sizes.length - 1), MOST_GAP * rem);
  const start = left + (free - gap * (sizes.length - 1) + widths[0]) / 2;

  // Between units with numbers, a layer of many labels takes room from a layer of few.
  const labelWidth = (numberWidth(plan.decimals, plan.digits) + 0.5) * rem;
  const spare = allFull ? Math.max(0, gap - labelWidth - 2 * rem) : 0;
  const needs = sizes.slice(1).map((size, layer) => (Math.min(size, sizes[layer]) > 1 ? 2 : 1));
  const meanNeed = needs.reduce((sum, need) => sum + need, 0) / needs.length;
  const strides = needs.map(
    (need, i) => (widths[i] + widths[i + 1]) / 2 + gap + spare * (need / meanNeed - 1),
  );

  const columns = shapes.map(({ kind, pitch, w, h, across, stride, open, biasInput }, index) => {
    const x = strides.slice(0, index).reduce((sum, each) => sum + each, start);
    const down = Math.ceil(sizes[index] / across);
    const middle =
      height / 2 +
      (kind === "folded" || (kind === "weights" && sizes.length === 2)
        ? -0.7
        : biasInput
          ? BIAS_INPUT_HEIGHT / 2
          : 0) *
        rem;
    const boxes = Array.from({ length: sizes[index] }, (_, unit) => ({
      x: x + ((unit % across) - (across - 1) / 2) * stride,
      y: middle + (Math.floor(unit / across) - (down - 1) / 2) * pitch,
      w,
      h,
    }));
    return { layer: index - 1, x, kind, pitch, open, biasInput, boxes };
  });
  const spacing = Math.min(...strides);
  return {
    layout: {
      ...plan,
      inputNames: named ? inputNames : [],
      columns,
      spacing,
      labelWidth,
      targetAbove,
    },
    gap,
  };
}

/**
 * The visible part of an edge.
 * @param {Layout} layout
 * @param {number} layer
 * @param {number} to
 * @param {number} from
 * @returns {Segment}
 */
export function edgeOf({ columns }, layer, to, from) {
  const [before, after] = [columns[layer], columns[layer + 1]];
  const [a, b] = [before.boxes[from], after.boxes[to]];
  // A rounded unit's edges point at the centre of its rounded end; a map's meet at its side.
  const [radiusA, radiusB] = [before, after].map(({ kind, boxes }) =>
    kind === "full" || kind === "small" ? boxes[0].h / 2 : 0,
  );
  const x1 = before.kind === "folded" ? a.x : a.x + a.w / 2 - radiusA;
  const x2 = after.kind === "folded" ? b.x : b.x - b.w / 2 + radiusB;
  const length = Math.hypot(x2 - x1, b.y - a.y);
  const [dx, dy] = [(x2 - x1) / length, (b.y - a.y) / length];
  return {
    x1: x1 + dx * radiusA,
    y1: a.y + dy * radiusA,
    x2: x2 - dx * radiusB,
    y2: b.y - dy * radiusB,
  };
}

/** @param {Segment} segment @param {number} share */
export const along = ({ x1, y1, x2, y2 }, share) => ({
  x: x1 + (x2 - x1) * share,
  y: y1 + (y2 - y1) * share,
});

/** The attributes of a <rect>. @param {Box} box @param {number} [grow] */
export const corners = ({ x, y, w, h }, grow = 0) => ({
  x: x - w / 2 - grow,
  y: y - h / 2 - grow,
  width: w + 2 * grow,
  height: h + 2 * grow,
});

/** Where a unit's bias stands. @param {Layout} layout @param {Box} unit @param {boolean} [open] @returns {Box} */
export const biasBox = ({ rem, labelWidth, spacing }, { x, y, w, h }, open) => ({
  x: x - (open ? w * 0.21 : 0),
  y: y - h / 2 - (RING + BIAS_HEIGHT / 2) * rem,
  w: Math.min(labelWidth + (open || spacing > 11.5 * rem ? 2.2 : 1) * rem, spacing - 2),
  h: BIAS_HEIGHT * rem,
});

/** Where x₀ stands. @param {Layout} layout @param {Box} bias @returns {Box} */
export const biasInputBox = ({ rem }, { x, y }) => ({
  x,
  y: y - (BIAS_INPUT_HEIGHT - 0.05) * rem,
  w: 4.4 * rem,
  h: 1.35 * rem,
});

/** Where a unit's δ stands. @param {Layout} layout @param {Box} unit @param {boolean} [open] @returns {Box} */
export const deltaBox = ({ rem, decimals, spacing }, { x, y, w, h }, open) => ({
  x: x - (open ? w * 0.28 : 0),
  y: y + h / 2 + (RING + DELTA_HEIGHT / 2) * rem,
  w: Math.min((numberWidth(decimals) + 1.5) * rem, spacing - 2),
  h: DELTA_HEIGHT * rem,
});

/** Where a full unit writes its sum (if it is open) and its output. @param {Column} column @param {number} unit */
export function slotsOf({ open, boxes }, unit) {
  const { x, y, w, h } = boxes[unit];
  const [aside, down] = open ? [w * 0.23, h * 0.16] : [0, h * 0.1];
  return { sum: { x: x - aside, y: y + down }, output: { x: x + aside, y: y + down } };
}

/** Whether the outputs have room for their names inside them, in place of their numbers. @param {Layout} layout */
export function holdsNames({ rem, columns, outputNames = [] }) {
  const { kind, boxes } = columns[columns.length - 1];
  const fits = (/** @type {string} */ name) => widthOf(name) * rem <= 0.9 * boxes[0].w;
  const plain = kind === "small" || kind === "folded";
  return plain && boxes[0].h >= 1.1 * rem && outputNames.length > 0 && outputNames.every(fits);
}

/** Where an output's target and its error stand. @param {Layout} layout @param {number} unit @returns {Box} */
export function targetBox({ rem, width, columns, rightMargin, targetAbove }, unit) {
  const { kind, boxes, pitch, biasInput } = columns[columns.length - 1];
  const { x, y, w, h } = boxes[unit];
  if (kind === "weights")
    return { x, y: y + (h + LABEL_HEIGHT * rem) / 2, w: w / PICTURE_SHARE, h: LABEL_HEIGHT * rem };
  if (targetAbove) {
    const up = 3.6 + (biasInput ? BIAS_INPUT_HEIGHT : 0);
    return {
      x: Math.min(x + 2 * rem, width - 4.1 * rem),
      y: y - h / 2 - up * rem,
      w: 7.8 * rem,
      h: 3.8 * rem,
    };
  }
  const room = (rightMargin - 1.3) * rem;
  return { x: x + w / 2 + 0.9 * rem + room / 2, y, w: room, h: Math.min(pitch, 6.3 * rem) };
}

/** The block that a column fills. @param {Column} column @returns {Box} */
export function blockOf({ x, boxes }) {
  const [first, last] = [boxes[0], boxes[boxes.length - 1]];
  return {
    x,
    y: (first.y + last.y) / 2,
    w: 2 * (x - first.x) + first.w,
    h: last.y - first.y + first.h,
  };
}

/**
 * All that a column covers, which labels must keep clear of.
 * @param {Layout} layout
 * @param {Column} column
 * @returns {Box[]}
 */
export function obstaclesOf(layout, column) {
  if (column.kind === "folded") {
    const block = blockOf(column);
    return [
      block,
      {
        x: block.x,
        y: block.y + block.h / 2 + 0.8 * layout.rem,
        w: 5.5 * layout.rem,
        h: 1.3 * layout.rem,
      },
    ];
  }
  if (column.kind !== "full") return column.boxes;
  const { layer, open, biasInput } = column;
  return column.boxes.flatMap((box) => {
    const bias = biasBox(layout, box, open);
    return [
      // Two crossed boxes stand for a round unit, and leave its corners free.
      { ...box, h: box.h * 0.55 },
      { ...box, w: box.w - box.h * 0.3 },
      ...(layer < 0 ? [] : [bias, deltaBox(layout, box, open)]),
      ...(open ? [{ ...bias, x: box.x, w: box.w }] : []),
      ...(biasInput ? [biasInputBox(layout, bias)] : []),
    ];
  });
}
