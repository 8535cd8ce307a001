// One pattern's arithmetic as a LaTeX document, from the same working that the page shows.
import { isGrid } from "../arithmetic/matrix/working.js";
import { weightsOf } from "../arithmetic/quantities.js";
import { digitsInTex, tex } from "../arithmetic/tex.js";
import { workingOf } from "../arithmetic/working.js";
import { whole } from "../../base/numbers.js";

/** @import {Form} from "../arithmetic/tex.js" */
/** @import {Moment} from "../../store/moments.js" */
/** @import {Source} from "../arithmetic/quantities.js" */

/** A unit with more weights than this has only its most notable one written out. */
const MOST_WEIGHTS = 12;
const MOST_TEX_IN_A_CELL = 9000;
/** About as many characters of maths as fit across the page. */
const LINE = 64;

const [SUBSCRIPTS, SUPERSCRIPTS] = ["₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾"];
/** @type {Record<string, string>} */
const SYMBOLS = {
  δ: "\\delta",
  Δ: "\\Delta",
  η: "\\eta",
  α: "\\alpha",
  θ: "\\theta",
  ε: "\\varepsilon",
  λ: "\\lambda",
  ŷ: "\\hat{y}",
  Σ: "\\Sigma",
  "∂": "\\partial",
  "−": "-",
  "×": "\\times",
  "·": "\\cdot",
  "√": "\\surd",
  "→": "\\to",
  "≥": "\\ge",
  "≤": "\\le",
  "′": "'",
  "<": "<",
  ">": ">",
  "\\": "\\backslash",
  "^": "\\hat{}",
  "~": "\\sim",
  ...Object.fromEntries([..."#$%&_{}"].map((mark) => [mark, `\\${mark}`])),
};

/** @param {string} run @param {string} small */
const fullSize = (run, small) =>
  Array.from(run, (mark) => "0123456789-()"[small.indexOf(mark)] ?? mark).join("");

/** A sentence in ASCII, which every LaTeX reads. @param {string} text */
export const prose = (text) =>
  Array.from(text, (mark) => (SYMBOLS[mark] ? `\\(${SYMBOLS[mark]}\\)` : mark))
    .join("")
    .replace(/[₀-₉]+(,[₀-₉]+)?/g, (run) => `\\({}_{${fullSize(run, SUBSCRIPTS)}}\\)`)
    .replace(/[⁰¹²³⁴-⁹⁻⁽⁾]+/g, (run) => `\\({}^{${fullSize(run, SUPERSCRIPTS)}}\\)`)
    .replaceAll("’", "'");

/** Without the page's colours. @param {string} cell */
export const uncoloured = (cell) => cell.replace(/\\htmlData\{[^}]*\}/g, "");
/** @param {string} cell */
const lengthOf = (cell) =>
  cell.replace(/\\(text|math|operator)\w*|[{}_^ ]|(?<=\\)[a-z]+/gi, "").length;

/** @type {Record<string, string>} */
const WORDS = { "⋮": tex`\vdots`, "⋯": tex`\cdots`, "⋱": tex`\ddots`, held: tex`\text{held}` };

/** @param {import("../arithmetic/matrix/working.js").Line[number]} item */
function itemTex(item) {
  if (typeof item === "string") return item;
  if (!isGrid(item)) return tex`\xrightarrow{\text{${prose(item.arrow)}}}`;
  const rows = item.cells.map((row) =>
    row.map(({ digits, words = "" }) => WORDS[words] ?? digitsInTex(digits ?? "")).join(" & "),
  );
  const columns = "r".repeat(item.cells[0].length);
  const numbers = tex`\left[\begin{array}{${columns}} ${rows.join(" \\\\ ")} \end{array}\right]`;
  return tex`\overset{\textstyle ${item.symbol}}{\underset{\text{${prose(item.shape)}}}{${numbers}}}`;
}

/** A long line of matrices breaks between them. @param {NonNullable<Form["lines"]>} lines */
const writtenMatrices = (lines) =>
  lines.flatMap((line) => [
    tex`\begin{flushleft}\setlength{\lineskip}{1ex}\(`,
    ...line.map((item) => `  ${uncoloured(itemTex(item))}`),
    tex`\)\end{flushleft}`,
  ]);

/** Whether each matrix fits across the page. @param {Form} form */
const narrow = ({ lines = [] }) =>
  lines
    .flat()
    .filter(isGrid)
    .every(({ cells }) =>
      cells.every((row) => row.map(({ digits }) => digits).join("  ").length <= LINE),
    );

/** @param {Form} form */
export function written({ rows, table, lines: matrices }) {
  if (matrices) return writtenMatrices(matrices);
  const cells = rows.map((row) => row.map(uncoloured));
  if (table) {
    const [heading, ...body] = cells.map((row) => `  ${row.join(" & ")} \\\\`);
    const columns = "l".repeat(cells[0].length);
    return [tex`\[\begin{array}{${columns}}`, tex`${heading} \hline`, ...body, tex`\end{array}\]`];
  }
  const lines = cells.map(([left, right = ""]) => {
    const wrapped = tex`\parbox[t]{0.8\linewidth}{\raggedright\({}${right}\)}`;
    return `  ${left} &${lengthOf(right) > LINE ? wrapped : right}`;
  });
  return [tex`\begin{align*}`, lines.join(" \\\\\n"), tex`\end{align*}`];
}

/** The fullest form that suits a page. @param {Form[]} forms */
function fitting(forms) {
  const fits = (/** @type {Form} */ { rows, table }) =>
    rows.flat().every((cell) => cell.length <= MOST_TEX_IN_A_CELL) &&
    (!table ||
      (rows.length <= MOST_WEIGHTS + 2 &&
        rows.every((row) => lengthOf(uncoloured(row.join(""))) <= LINE)));
  return forms.filter(narrow).find(fits) ?? forms[forms.length - 1];
}

/** @param {Source} source @param {Moment} moment */
function section(source, moment) {
  const { sentence, forms } = workingOf(source, moment);
  let chosen = [fitting(forms)];
  if (chosen[0].oneWeight && moment.layer !== undefined && moment.unit !== undefined) {
    const weights = weightsOf(source, moment.layer, moment.unit);
    if (weights.length <= MOST_WEIGHTS)
      chosen = weights.map((weight) => fitting(workingOf(source, moment, weight).forms.slice(-1)));
  }
  return ["", tex`\subsection*{${prose(sentence)}}`, ...chosen.flatMap(written)];
}

/**
 * As on screen, a large network has one unit of each layer written out, or dots in its matrices.
 * @param {Source} source
 * @param {Moment[]} moments
 */
export function latexOf(source, moments) {
  const { epoch, pattern } = source.experiment.state;
  const title = source.row
    ? "The chosen row, from which nothing is learned"
    : `Step ${whole(pattern + 1)} of epoch ${whole(epoch + 1)}`;
  return [
    tex`\documentclass{article}`,
    tex`\usepackage{amsmath}`,
    tex`\usepackage[margin=2cm]{geometry}`,
    tex`\allowdisplaybreaks`,
    tex`\renewcommand{\arraystretch}{1.3}`,
    tex`\begin{document}`,
    tex`\section*{${title}}`,
    ...moments.flatMap((moment) => section(source, moment)),
    "",
    tex`\end{document}`,
    "",
  ].join("\n");
}
