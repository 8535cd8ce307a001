// A homework in a link or a file, and its questions as the sheets that Practice draws.
import { codeIn, deflate, inflate } from "../../base/link.js";
import { Unreadable } from "../../base/reading.js";
import { sheetOf } from "../practice/sheet.js";

/** @typedef {Api.Schemas["Homework"]} Homework */

/** @param {string} json @returns {Homework | null} The engine checks the rest of it. */
export function homeworkIn(json) {
  try {
    const found = JSON.parse(json);
    return Array.isArray(found.exercises) ? found : null;
  } catch {
    return null;
  }
}

/** @param {Homework} homework */
export const fragmentOf = async (homework) => `#e=${await deflate(JSON.stringify(homework))}`;

/** Throws Unreadable. @param {string} address */
export async function homeworkAt(address) {
  const found = homeworkIn(await inflate(codeIn(address) ?? ""));
  if (found) return found;
  throw new Unreadable("This link holds no homework. It may be cut off, so ask for it again.");
}

/**
 * A trace before any working: it has what the question tells, and 0 for all else.
 * @param {Api.Schemas["Question"]} question
 * @param {Api.Schemas["GivenRow"]} pattern
 */
function unworked({ experiment, learns }, pattern) {
  const { weights, biases } = /** @type {Api.Experiment} */ (experiment).state;
  const layers = weights.map((rows, layer) => {
    const none = rows.map(() => 0);
    const gradients = learns[layer].map((row) => row.map(() => 0));
    return {
      ...{ weights: rows, biases: biases[layer], update: { learns: learns[layer], gradients } },
      ...{ sums: none, nets: none, outputs: none, deltas: none },
      inputs: layer ? rows[0].map(() => 0) : pattern.inputs,
    };
  });
  return { ...pattern, layers, batch_size: 1 };
}

/**
 * Only its statement, picture and tables mean anything.
 * @param {Api.Schemas["Question"]} question
 * @param {Api.Notation} style
 */
export function askedSheet(question, style) {
  const { graph, blanks, patterns, kind, wording, ...rest } = question;
  const answers = Object.fromEntries(blanks.map((path) => [path, 0]));
  const subject = graph
    ? {
        graph: {
          ...graph,
          // Of the gradients, only the output's own is told.
          nodes: graph.nodes.map((node) => ({
            ...node,
            value: graph.values[node.name] ?? 0,
            gradient: 1,
          })),
        },
      }
    : { traces: patterns.map((pattern) => unworked(question, pattern)) };
  const asks = wording || (kind ? null : "Work this pattern through.");
  return sheetOf(/** @type {any} */ ({ ...rest, ...subject, kind, answers, wording: asks }), style);
}
