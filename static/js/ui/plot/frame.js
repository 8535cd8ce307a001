// Where a plot's parts go: its scales, ticks that never collide, the titles and the legend.
import { scaleLinear, scaleLog } from "../../../vendor/d3.js";
import { clipped, widthOf } from "../text.js";
import { rangeOf, superscript, typed } from "../../base/numbers.js";
import { placeLegend } from "./Legend.js";

/**
 * @typedef {object} Axis
 * @property {number[]} domain its low and high ends, which must differ
 * @property {string} [title]
 * @property {boolean} [log]
 * @property {boolean} [whole] ticks at whole numbers only
 * @property {number[]} [ticks] the values to label, where there is room
 * @property {string[]} [names] of bands: the first is centred on 0, the next on 1
 * @property {(value: number) => string} [format] of a tick
 * @property {number} [room] the least width, in rem, of the upright axis's ticks
 *
 * @typedef {object} Shape
 * @property {Axis} x
 * @property {Axis} y
 * @property {import("./Legend.js").Key[]} [legend]
 * @property {boolean} [square] the drawing area is as wide as it is tall
 * @property {boolean} [bare] no ticks, titles or legend: a thumbnail
 *
 * @typedef {ReturnType<typeof frameOf>} Frame
 */

/** 0.25, 500, 20k, 3M, 10⁻⁶. @param {number} value */
export function tickText(value) {
  const size = Math.abs(value);
  if (size && (size < 1e-3 || size >= 1e9)) {
    const [digits, power] = Number(value.toPrecision(6)).toExponential().split("e");
    return `${digits}×10${superscript(Number(power))}`.replace(/^(-?)1×/, "$1").replace("-", "−");
  }
  if (size >= 1e6) return `${typed(value / 1e6)}M`;
  return size >= 1e4 && value % 100 === 0 ? `${typed(value / 1e3)}k` : typed(value);
}

/** @param {Axis} axis @param {number} count roughly how many */
function tickValues({ domain, log, whole, ticks }, count) {
  const [low, high] = domain;
  if (ticks) return ticks.filter((_, i) => i % Math.ceil(ticks.length / count) === 0);
  if (log && high / low >= 10) {
    const powers = scaleLinear(domain.map(Math.log10), [0, 1]).ticks(count);
    return powers.filter(Number.isInteger).map((power) => Number(`1e${power}`));
  }
  const values = scaleLinear(domain, [0, 1]).ticks(count);
  return whole ? values.filter(Number.isInteger) : values;
}

/**
 * An axis's scale, with as many ticks as have room.
 * @param {Axis} axis
 * @param {number[]} range in pixels
 * @param {(text: string) => number} roomFor the pixels that a label needs along the axis
 */
function ruler(axis, range, roomFor) {
  const scale = (axis.log ? scaleLog : scaleLinear)(axis.domain, range);
  const format = axis.format ?? tickText;
  for (let count = axis.ticks?.length ?? 7; ; count--) {
    const ticks = tickValues(axis, Math.max(1, count)).map((value) => ({
      at: scale(value),
      text: format(value),
    }));
    const apart = ticks.slice(1).every(({ at, text }, i) => {
      return Math.abs(at - ticks[i].at) >= (roomFor(text) + roomFor(ticks[i].text)) / 2;
    });
    if (apart || count <= 1) return { scale, ticks: apart ? ticks : ticks.slice(0, 1) };
  }
}

/**
 * An axis of named bands. Names are shortened to fit, and some skipped where even that fails.
 * @param {Axis} axis
 * @param {number[]} range in pixels
 * @param {number} least the pixels that the shortest name needs along the axis
 * @param {(band: number) => number} lettersFor how many fit, given a band's pixels
 */
function bands({ domain, names = [] }, range, least, lettersFor) {
  const scale = scaleLinear(domain, range);
  const band = Math.abs(scale(1) - scale(0));
  const every = Math.ceil(least / band);
  const letters = Math.max(2, Math.floor(lettersFor(band * every)));
  const ticks = names.map((name, i) => ({ at: scale(i), text: clipped(name, letters) }));
  return { scale, ticks: ticks.filter((_, i) => i % every === 0) };
}

/** @param {Shape} shape @param {{width: number, height: number, rem: number}} size */
export function frameOf({ x, y, legend = [], square, bare }, { width, height, rem }) {
  /** @param {string} text */
  const wide = (text) => widthOf(text) * rem;
  /** @param {number[]} range */
  const upward = (range) =>
    y.names
      ? bands(y, range, rem, () => (0.33 * width) / rem / 0.56)
      : ruler(y, range, () => 1.5 * rem);
  /** @param {boolean} beside whether the legend stands to the right, rather than above */
  function arrange(beside) {
    const keys = placeLegend(bare ? [] : legend, beside, { width, height, rem });
    // In a low plot a short title shares the line of the ticks.
    const inline = !x.names && height < 22 * rem && wide(x.title ?? "") < 4 * rem;
    let top = bare ? 1 : (beside ? 0 : keys.height) + 0.55 * rem;
    let bottom = height - (bare ? 1 : (x.title && !inline ? 2.6 : 1.4) * rem);
    const labels = upward([bottom, top]).ticks.map(({ text }) => wide(text));
    // Whole steps keep the picture still while its ticks change.
    const margin =
      Math.ceil(Math.max((y.room ?? 1) * rem, ...labels) / (rem / 2)) * (rem / 2) + 0.35 * rem;
    const titled = (y.title ? 1.2 * rem : 0) + margin;
    let left = bare ? 1 : titled;
    let right = width - (bare ? 1 : beside ? keys.width + 0.6 * rem : 0.4 * rem);
    if (square) {
      const side = Math.min(right - left, bottom - top);
      left += (right - left - side) / 2;
      [right, bottom] = [left + side, top + side];
    }
    [left, top] = [left, top].map(Math.round);
    [right, bottom] = [Math.max(left + 1, right), Math.max(top + 1, bottom)].map(Math.round);
    const legendAt = beside
      ? [right + 0.6 * rem, top]
      : [Math.max(0, Math.min(left, width - keys.width)), 0];
    return { left, top, right, bottom, inline, keys, legendAt, titleLeft: left - titled };
  }
  /** @param {ReturnType<typeof arrange>} box */
  const area = (box) => (box.right - box.left) * (box.bottom - box.top);
  const [above, beside] = [arrange(false), arrange(true)];
  const box = square && area(beside) > area(above) ? beside : above;

  const shortest = Math.min(2, Math.max(...(x.names ?? []).map(({ length }) => length)));
  const across = x.names
    ? bands(x, [box.left, box.right], (0.3 + 0.65 * shortest) * rem, (band) => band / rem / 0.54)
    : ruler(x, [box.left, box.right], (text) => wide(text) + 0.8 * rem);
  const up = upward([box.bottom, box.top]);
  const cornered = across.ticks.some(({ at, text }) => at - wide(text) / 2 < box.left - 0.5 * rem);
  const titleRight = Math.min(width, box.right + 0.4 * rem + wide(x.title ?? ""));
  const end = box.inline && x.title ? titleRight - wide(x.title) - 0.3 * rem : width;
  return {
    ...box,
    width,
    height,
    rem,
    titleRight,
    x: across.scale,
    y: up.scale,
    xTicks: bare ? [] : across.ticks.filter(({ at, text }) => at + wide(text) / 2 <= end),
    // A label at the very corner would touch the first one under the plot.
    yTicks: bare ? [] : up.ticks.filter(({ at }) => at < box.bottom - 0.2 * rem || !cornered),
    xTitle: bare ? undefined : x.title,
    yTitle: bare ? undefined : y.title,
  };
}

/**
 * The least and the greatest value, moved apart if they are the same.
 * @param {Iterable<number>} values
 */
export function extentOf(values) {
  let [low, high] = rangeOf(values);
  if (low > high) return [0, 1];
  [low, high] = [low, high].map((end) => Math.max(-1e300, Math.min(1e300, end)));
  if (high - low > 1e-12 * Math.abs(high)) return [low, high];
  const room = Math.abs(high) / 2 || 1;
  return [low && low - room, high + room];
}

/**
 * A domain with round ends that holds the values. On a log axis, zeros do not count.
 * @param {Iterable<number>} values
 * @param {boolean} [log]
 */
export function domainOf(values, log = false) {
  if (!log) return scaleLinear(extentOf(values), [0, 1]).nice(5).domain();
  const positive = [...values].filter((value) => value > 1e-300);
  const [low, high] = (positive.length ? extentOf(positive) : [0.1, 1]).map(Math.log10);
  return [Math.floor(low), Math.ceil(high)].map((power) => Number(`1e${power}`));
}
