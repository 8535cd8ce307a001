// Lets a large matrix travel once: a table, a layer's weights, a part of a trace. After that it goes
// by the name that the service gave it. app/service/matrices.py is the other end.
import { unpack } from "./packing.js";

/** @typedef {number[][]} Matrix */
/** @typedef {Map<string, () => Matrix>} Held by name */

/** As in the service. A smaller matrix stays in its place. */
const LEAST_CELLS = 4096;
/** The inputs and the targets of two tables. */
const MOST_RECENT = 4;

/** @type {WeakMap<Matrix, string>} */
const names = new WeakMap();
/** So that a slide or an edit does not bring a preset's rows again. @type {Map<string, Matrix>} */
const recent = new Map();

/** For a trace that came only in part, the matrices that came with it. @type {WeakMap<Api.Trace, Held>} */
const besides = new WeakMap();

/** Such a trace has NaN where a number was left out. @param {Api.Trace} trace */
export const isExcerpt = (trace) => besides.has(trace);
/** @param {Matrix} matrix */
export const nameOf = (matrix) => names.get(matrix);
/** @param {string} path */
export const isOfTable = (path) => /^(experiment\.)?data\./.test(path);

/** A file may hold anything. What is no matrix stays, and the engine says what is wrong with it. @param {any} rows */
const isLarge = (rows) =>
  names.has(rows) ||
  (Array.isArray(rows) &&
    rows.length * rows[0]?.length >= LEAST_CELLS &&
    rows.every(
      (row) => Array.isArray(row) && row.length === rows[0].length && row.every(Number.isFinite),
    ));

/** @param {any} part @param {string[]} steps "*" is any key @param {string[]} path @returns {[string, Matrix][]} */
function found(part, [step, ...rest], path) {
  if (step === undefined) return isLarge(part) ? [[path.join("."), part]] : [];
  if (typeof part !== "object" || part === null) return [];
  const keys = step === "*" ? Object.keys(part).filter((key) => /^\w+$/.test(key)) : [step];
  return keys.flatMap((key) => found(part[key], rest, [...path, key]));
}

const PLACES = [
  "data.inputs",
  "data.targets",
  "network.layers.*.weights",
  "network.layers.*.previous_weight_changes",
  "state.weights.*",
  "state.previous_weight_changes.*",
  "state.memory.*.*",
].map((place) => place.split("."));

/** An experiment's large matrices, each with its path. @param {object} experiment */
export const matricesIn = (experiment) => PLACES.flatMap((steps) => found(experiment, steps, []));

/**
 * The matrices that a reply need not bring.
 * @param {[string, Matrix][]} sent
 * @param {Api.Trace} [excerpt] an earlier reply's to the same request
 * @returns {Held}
 */
export function heldWith(sent, excerpt) {
  const held = new Map(excerpt && besides.get(excerpt));
  for (const matrix of [...recent.values(), ...sent.map(([, matrix]) => matrix)]) {
    const name = names.get(matrix);
    if (name) held.set(name, () => matrix);
  }
  return held;
}

/**
 * Unpacks when first asked: most of a trace is never drawn, and play's next request must not wait.
 * @param {Api.Schemas["Packed"] | Matrix} form
 * @param {string} [name]
 */
function readerOf(form, name) {
  return () => {
    if (!Array.isArray(form)) form = unpack(form);
    if (name) names.set(form, name);
    return form;
  };
}

/** @param {any} reply @param {string} path @param {() => Matrix} get */
function put(reply, path, get) {
  const steps = path.split(".");
  const key = /** @type {string} */ (steps.pop());
  const holder = steps.reduce((part, step) => part[step], reply);
  if (isOfTable(path)) holder[key] = get();
  else Object.defineProperty(holder, key, { get });
}

/**
 * Puts a reply's large matrices in their places.
 * @param {any} reply
 * @param {[string, Matrix][]} [sent] the request's
 * @param {Held} [held]
 */
export function putBack(reply, sent = [], held = new Map()) {
  if (!reply.matrices) return reply;
  const { places, packed, received, excerpts } = /** @type {Api.Schemas["Matrices"]} */ (
    reply.matrices
  );
  delete reply.matrices;
  for (const [path, matrix] of sent) {
    names.set(matrix, received[path]);
    held.set(received[path], () => matrix);
  }
  for (const [name, form] of Object.entries(packed)) held.set(name, readerOf(form, name));
  for (const [path, name] of Object.entries(places)) {
    const get = /** @type {() => Matrix} */ (held.get(name));
    put(reply, path, get);
    if (!isOfTable(path)) continue;
    recent.delete(name);
    recent.set(name, get());
  }
  for (const [path, cells] of Object.entries(excerpts ?? {}))
    put(reply, path, readerOf({ ...cells, usual: NaN }));
  if (excerpts) besides.set(reply.trace, held);
  for (const name of [...recent.keys()].slice(0, -MOST_RECENT)) recent.delete(name);
  return reply;
}
