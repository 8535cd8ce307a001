// A moment of the matrix form, in ever smaller layouts: dots for rows and columns, symbols for whole matrices.
import { digitsOf, typeset, whole } from "../../../base/numbers.js";
import { notation } from "../../../store/display.js";
import { signTone } from "../../../ui/controls/colours.js";
import { ROUGHLY } from "../equations.js";
import { tex, toned } from "../tex.js";
import { isBlock, MOST_WRITTEN, upTo } from "./algebra.js";
import {
  deltaLines,
  errorLines,
  forwardLines,
  gradientLines,
  inputGradientLines,
  inputLines,
} from "./passes.js";
import { updateLines } from "./update.js";
import { blocksOf } from "./blocks.js";

/** @import {Block, Entry, Item} from "./algebra.js" */

/**
 * A block as it is written. A cell has `digits`, or else `words`: dots, or "held".
 * @typedef {{digits?: string, words?: string, tone?: string} & Pick<Entry, "place" | "apart">} Cell
 * @typedef {{symbol: string, shape: string, cells: Cell[][], after?: import("../tex.js").Beat}} Grid
 * @typedef {(string | {arrow: string} | Grid)[]} Line
 */

/** In order of preference: the most rows and columns, and the blocks that go, by their `spare`. */
const LAYOUTS = [
  ...[MOST_WRITTEN, 6, 4].flatMap((most) => [0, 1, 2].map((gone) => [most, gone])),
  [MOST_WRITTEN, 3],
  [4, 3],
  [3, 3],
];
const MOST_SPOKEN = 8;

/**
 * The first few places and the last, or a few from `first` on. Null is the dots.
 * @param {number} count
 * @param {number} most
 * @param {number} [key] a place that must be among them
 */
function placesOf(count, most, first = 0, key = first) {
  if (count <= most) return upTo(count);
  const few = upTo(most - 2).map((place) => first + place);
  const usual = first ? [null, ...few, null] : [...few, null, count - 1];
  return usual.includes(key) ? usual : [...upTo(most - 3), null, key, null];
}

/** @param {Block} block @param {number | null} row @param {number | null} column @returns {Cell} */
function cellOf({ entry, tone }, row, column) {
  if (row === null || column === null)
    return { words: row === column ? "⋱" : row === null ? "⋮" : "⋯" };
  const { value, held, ...where } = entry(row, column);
  if (held) return { ...where, words: "held", tone: "quiet" };
  const digits = digitsOf(value, notation.value.decimals, true);
  return { ...where, digits, tone: tone === "sign" ? signTone(value) : tone };
}

/** @param {Block} block */
const symbolOf = ({ symbol, tone = "" }) => toned(tone === "sign" ? "" : tone, symbol);

/** @param {Block} block @param {number} most @returns {Grid} */
const gridOf = (block, most) => ({
  symbol: symbolOf(block),
  shape: [`${whole(block.rows)} × ${whole(block.columns)}`, block.note ?? []].flat().join(", "),
  after: block.after,
  cells: placesOf(block.rows, most, block.firstRow, block.keyRow).map((row) =>
    placesOf(block.columns, most, block.firstColumn).map((column) => cellOf(block, row, column)),
  ),
});

/** @param {Item[]} items @param {number} most @param {number} gone @returns {Line} */
function lineOf(items, most, gone) {
  const blocks = items.filter(isBlock);
  /** @param {Block} block */
  const goes = ({ spare = Infinity }) => spare <= gone;
  // A line that only leads up to another is kept whole, or in symbols alone.
  const inSymbols = blocks.every(({ spare }) => spare) && blocks.some(goes);
  return items.map((item) => {
    if (!isBlock(item)) return item === ROUGHLY && blocks.some(goes) ? "=" : item;
    return inSymbols || goes(item) ? symbolOf(item) : gridOf(item, most);
  });
}

/** @param {Line[number]} item @returns {item is Grid} */
export const isGrid = (item) => typeof item === "object" && "cells" in item;

/** Lines of symbols alone share one row, and have small brackets. @param {Line[]} lines */
function packed(lines) {
  const symbols = lines
    .filter((line) => !line.some(isGrid))
    .flatMap((line, i) => (i ? [tex`,\quad`, ...line] : line))
    .map((item) => (typeof item === "string" ? item.replace(tex`\Big`, "") : item));
  return [symbols, ...lines.filter((line) => line.some(isGrid))].filter((line) => line.length);
}

/** @param {import("../quantities.js").Source} source @param {import("../../../store/moments.js").Moment} moment */
function linesOf(source, { phase, layer, gradient }) {
  if (layer === undefined) return (phase === "input" ? inputLines : errorLines)(source);
  if (layer < 0) return inputGradientLines(source);
  if (phase === "backward") return (gradient ? gradientLines : deltaLines)(source, layer);
  return (phase === "forward" ? forwardLines : updateLines)(source, layer);
}

/**
 * @param {import("../quantities.js").Source} source
 * @param {import("../../../store/moments.js").Moment} moment
 * @returns {import("../tex.js").Working}
 */
export function matrixWorking(source, moment) {
  const { sentence, lines } = linesOf(source, moment);
  const layouts = LAYOUTS.map(([most, gone]) =>
    packed(lines.map((items) => lineOf(items, most, gone))),
  );
  const distinct = new Map(layouts.map((layout) => [JSON.stringify(layout), layout]));
  const grids = layouts[0].flat().filter(isGrid);
  const said = (grids.findLast(({ after }) => after) ?? grids[0]).cells
    .flat()
    .slice(0, MOST_SPOKEN);
  const skips = lines.flat().some((item) => isBlock(item) && (item.firstRow || item.firstColumn));
  return {
    sentence: skips ? `${sentence} (shown from input ${blocksOf(source, 0).start + 1})` : sentence,
    forms: [...distinct.values()].map((layout) => ({ rows: [], lines: layout })),
    spoken: said.map(({ digits, words }) => words ?? typeset(digits ?? "")).join(", "),
  };
}
