// Calls that several parts of the page make.
import { heldWith, isOfTable, matricesIn, nameOf, putBack } from "./matrices.js";
import { pack } from "./packing.js";
import { patched } from "./patch.js";
import { Refusal } from "./refusal.js";
import { call } from "./transport.js";

/**
 * The data without the rows that its preset makes again.
 * @param {Api.Data} data
 */
export const lean = (data) =>
  data.preset ? { ...data, inputs: undefined, targets: undefined } : data;

/**
 * Makes a call with the body `{experiment, ...options}`. Large matrices go by name if they have one,
 * and are sent again when the service no longer knows it.
 * @param {string} name
 * @param {object} document an experiment that the engine may not have checked yet
 * @param {object & {beside?: Api.Trace}} [options] `beside`: an excerpt that the same call gave before
 * @param {AbortSignal} [abort]
 * @returns {Promise<any>}
 */
export async function sendDocument(name, document, { beside, ...options } = {}, abort = undefined) {
  const sent = matricesIn(document);
  const experiment = patched(document, Object.fromEntries(sent.map(([path]) => [path, []])));
  const held = heldWith(sent, beside);
  // The next try may reach another worker, so it carries the numbers itself. Weights are small enough
  // to go with a table, and so there are three tries at most.
  for (let lost = { weights: false, table: false }; ;) {
    const forms = sent.map(([path, matrix]) => {
      const known = !lost[isOfTable(path) ? "table" : "weights"] && nameOf(matrix);
      return [path, known || pack(matrix)];
    });
    const matrices = sent.length ? Object.fromEntries(forms) : undefined;
    try {
      const body = { experiment, ...options, matrices, held: [...held.keys()] };
      return putBack(await call(name, body, { abort }), sent, held);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "not_kept")) throw error;
      lost = { weights: true, table: isOfTable(error.field) };
    }
  }
}

/**
 * The same for an experiment that the engine gave, whose preset can make its rows again.
 * @param {string} name
 * @param {Api.Experiment} experiment
 * @param {object} [options]
 * @param {AbortSignal} [abort]
 */
export const sendExperiment = (name, experiment, options, abort) =>
  sendDocument(name, { ...experiment, data: lean(experiment.data) }, options, abort);

/** @param {string} text @returns {Promise<string>} an address for an <img> */
export const qrCode = async (text) =>
  `data:image/svg+xml,${encodeURIComponent(await call("qr", { text }))}`;
