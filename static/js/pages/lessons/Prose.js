// A slide's words. They arrive as a tree of known tags, so nothing in a file is ever read as HTML.
import { html, useLayoutEffect, useRef } from "../../../vendor/ui.js";
import { katex } from "../../../vendor/katex.js";
import { fixed, short } from "../../store/decimals.js";
import { notation } from "../../store/display.js";
import { percent, whole } from "../../base/numbers.js";
import { hatted, LETTERS } from "../../base/names.js";

/**
 * @typedef {Api.Schemas["Node"]} Node
 * @typedef {Record<string, Api.Schemas["Value"]>} Values
 */

const MARK = /\ue000(\d+)\ue001/g;

/** The engine's δ is −∂E/∂u, and the reader's may be +∂E/∂u. @param {Api.Notation} own */
export const deltaIsTurned = (own) => own.delta_sign === "plus";

export const texOptions = (own = notation.value) => ({
  trust: false,
  maxSize: 10,
  maxExpand: 200,
  strict: false,
  macros: {
    "\\deltasign": deltaIsTurned(own) ? "-" : "",
    "\\net": LETTERS[own.symbols].u,
    "\\hidden": LETTERS[own.symbols].hidden,
    "\\out": hatted(LETTERS[own.symbols].o),
    "\\target": LETTERS[own.symbols].t,
    "\\loss": LETTERS[own.symbols].E,
  },
});

/** @param {Api.Schemas["Value"]} filling @param {Api.Notation} own */
export function written({ value, style, decimals, is_delta }, own) {
  /** @param {number} given */
  function one(given) {
    const number = is_delta && deltaIsTurned(own) ? -given : given;
    if (style === "percent") return percent(number);
    if (style === "fixed") return fixed(number, decimals ?? own.decimals);
    return Number.isInteger(number) && number >= 1000 && number < 1e9
      ? whole(number)
      : short(number, own.decimals);
  }
  if (typeof value === "string") return value;
  if (!Array.isArray(value)) return one(value);
  return `(${value.map(one).join(value.length > 3 ? ", " : ",\u00a0")})`;
}

/** A written number in TeX; words stay words. @param {Api.Schemas["Value"]} filling @param {Api.Notation} own */
function inTex(filling, own) {
  const text = written(filling, own);
  if (typeof filling.value === "string") return `\\text{${text.replace(/[^\p{L}\d .,-]/gu, " ")}}`;
  return `{${text
    .replaceAll("%", "\\%")
    .replace(/,(?=\d)/g, "{,}")
    .replaceAll("×", "{\\times}")}}`;
}

/** @param {{source: string, block: boolean, own: Api.Notation}} props */
function Formula({ source, block, own }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const shown = block ? `\\displaystyle ${source}` : source;
    if (element.current)
      katex.render(shown, element.current, { ...texOptions(own), throwOnError: false });
  }, [source, block, own.delta_sign, own.symbols]);
  return html`<span class=${block ? "formula" : "math"} ref=${element} />`;
}

/** @param {Node} node @param {Values} values @param {Api.Notation} own @returns {unknown} */
function elementOf({ tag, text, children, start }, values, own) {
  const inner = children?.map((child) => elementOf(child, values, own));
  /** @param {typeof written} write */
  const filled = (write) =>
    (text ?? "").replace(MARK, (_, n) => (values[n] ? write(values[n], own) : ""));
  if (tag === "text") return filled(written);
  if (tag === "math" || tag === "formula")
    return html`<${Formula} source=${filled(inTex)} block=${tag === "formula"} own=${own} />`;
  if (tag === "a") return html`<a href=${text} target="_blank" rel="noreferrer">${inner}</a>`;
  return html`<${tag} start=${start}>${inner ?? filled(written)}<//>`;
}

/** @param {{nodes: Node[], values?: Values, own?: Api.Notation}} props `own`: for a slide that is not on show */
export const Prose = ({ nodes, values = {}, own = notation.value }) =>
  nodes.map((node) => elementOf(node, values, own));

/** A title where TeX cannot be set, as on a browser's tab. @param {Node[]} nodes */
export const plainText = (nodes) =>
  nodes.map(({ tag, text = "" }) => (tag === "text" ? text : text.replace(/[\\{}]/g, ""))).join("");
