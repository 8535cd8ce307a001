// Writes equations of matrices. As among single numbers, = stands where a pencil gets the same digits, and else ≈.
import { agrees, ROUGHLY } from "../equations.js";
import { minus, plus, times } from "../expressions.js";
import { plain, tex } from "../tex.js";

/** @import {Expression} from "../expressions.js" */

/**
 * A matrix or a vector of the trace.
 * @typedef {object} Block
 * @property {string} symbol in TeX
 * @property {number} rows
 * @property {number} columns
 * @property {(row: number, column: number) => Entry} entry
 * @property {string} [tone] "sign" colours each number by its own sign
 * @property {number} [firstRow] dots stand for those before it, if any must be left out
 * @property {number} [firstColumn]
 * @property {number} [keyRow] dots never stand for it
 * @property {string} [note] follows its shape
 * @property {number} [spare] from 1 to 3: how late its symbol replaces it when room is short; left out, never
 * @property {import("../tex.js").Beat} [after] it is a result, and appears after this beat
 *
 * `held`: a weight that may not move has no number here. `apart`: a bias beside the weights.
 * @typedef {{value: number, place?: import("../../../store/pointing.js").Place, held?: boolean, apart?: boolean}} Entry
 *
 * @typedef {string | {arrow: string} | Block} Item what stands in a line; a string is TeX
 * @typedef {{items: Item[], columns: number, at: (row: number, column: number) => Expression}} Term
 */

/** No more rows or columns than this are ever written out. */
export const MOST_WRITTEN = 10;

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

/** @param {Block | Term} part @returns {Term} */
const termOf = (part) =>
  "items" in part
    ? part
    : { items: [part], columns: part.columns, at: (i, j) => plain(part.entry(i, j).value) };

/** ⊤ goes beside a layer's number. @param {string} symbol */
const topped = (symbol) =>
  symbol.endsWith(")}") ? tex`${symbol.slice(0, -1)}\top}` : tex`${symbol}^{\top}`;

/** @param {Block} block @param {string} [symbol] @returns {Block} */
export const transposed = (block, symbol = topped(block.symbol)) => ({
  ...block,
  symbol,
  rows: block.columns,
  columns: block.rows,
  firstRow: block.firstColumn,
  firstColumn: block.firstRow,
  entry: (row, column) => block.entry(column, row),
});

/**
 * @param {string} sign
 * @param {(a: Expression, b: Expression) => Expression} join
 * @returns {(left: Block | Term, right: Block | Term) => Term}
 */
const entryByEntry = (sign, join) => (left, right) => {
  const [a, b] = [termOf(left), termOf(right)];
  return {
    items: [...a.items, sign, ...b.items],
    columns: a.columns,
    at: (i, j) => join(a.at(i, j), b.at(i, j)),
  };
};

export const add = entryByEntry("+", plus);
export const subtract = entryByEntry("-", (a, b) => plus(a, minus(b)));
export const hadamard = entryByEntry(tex`\odot`, times);

/** @param {Block | Term} left @param {Block | Term} right @returns {Term} */
export function multiply(left, right) {
  const [a, b] = [termOf(left), termOf(right)];
  return {
    items: [...a.items, tex`\cdot`, ...b.items],
    columns: b.columns,
    at: (i, j) => plus(...upTo(a.columns).map((k) => times(a.at(i, k), b.at(k, j)))),
  };
}

/**
 * The same thing done to every entry, and written before and after the whole.
 * @param {string} before
 * @param {Block | Term} part
 * @param {string} after
 * @param {(entry: Expression) => Expression} [change]
 * @returns {Term}
 */
export function around(before, part, after, change = (entry) => entry) {
  const { items, columns, at } = termOf(part);
  return {
    items: [before, ...items, after].filter(Boolean),
    columns,
    at: (i, j) => change(at(i, j)),
  };
}

/** @param {Block | Term} part */
export const bracketed = (part) => around(tex`\Big(`, part, tex`\Big)`);
/** @param {Block | Term} part */
export const negated = (part) => around("-", part, "", minus);
/** A factor of 1 is not written. @param {import("../tex.js").Quantity} factor @param {Block | Term} part */
export const scaled = (factor, part) =>
  factor.value === 1 && !factor.symbol
    ? termOf(part)
    : around(tex`${factor.factor} \cdot {}`, part, "", (entry) => times(factor, entry));

/** @param {Item} item @returns {item is Block} */
export const isBlock = (item) => typeof item === "object" && "entry" in item;

/** @param {Block | Term} left @param {Block} result @returns {Item[]} */
export function equals(left, result) {
  const { items, at } = termOf(left);
  // With numbers left out, there is nothing for a pencil to disagree with.
  const large = items.some(
    (item) => isBlock(item) && Math.max(item.rows, item.columns) > MOST_WRITTEN,
  );
  /** @param {number} i @param {number} j */
  const right = (i, j) =>
    result.entry(i, j).held || agrees(at(i, j), plain(result.entry(i, j).value));
  const exact =
    large || upTo(result.rows).every((i) => upTo(result.columns).every((j) => right(i, j)));
  return [...items, exact ? "=" : ROUGHLY, result];
}
