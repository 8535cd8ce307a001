// The files that the lecturer has given, and the grades that come of them.
import { signal } from "../../../vendor/ui.js";
import { base64Of } from "../../base/bytes.js";
import { Unreadable } from "../../base/reading.js";
import { call } from "../../base/transport.js";
import { dismissNotice } from "../../store/state.js";
import { orSayWhy } from "../../store/problems.js";
import { homeworkIn } from "../homework/documents.js";

/** @import {Homework} from "../homework/documents.js" */

const MOST_BYTES = 128 * 2 ** 20;
/** The start of a longer file is enough for the engine to refuse it. */
const MOST_FILE_BYTES = 256 * 1024;
const AT_ONCE = 50;

export const homework = signal(/** @type {Homework | null} */ (null));
export const files = signal(/** @type {{name: string, content: string}[]} */ ([]));
export const progress = signal("");
export const outcome = signal(
  /** @type {Api.Schemas["Report"] & {grades: Api.Schemas["Grade"][], skipped: Api.Schemas["Skipped"][]} | null} */ (
    null
  ),
);

/** Empty if it cannot be read, as with a folder. @param {Blob} blob */
const contentOf = async (blob) =>
  base64Of(new Uint8Array(await blob.arrayBuffer().catch(() => [])));

/** Hand-ins, zips and the homework file, in any order. @param {File[]} given */
export const take = (given) =>
  orSayWhy(async () => {
    const found = [];
    for (const file of given) {
      const blob = /\.zip$/i.test(file.name) ? file.slice() : file.slice(0, MOST_FILE_BYTES + 1);
      const set = blob.size <= MOST_FILE_BYTES && homeworkIn(await blob.text().catch(() => ""));
      if (set && !homework.value) homework.value = set;
      else found.push({ name: file.name, blob });
    }
    const held = files.value.reduce((sum, { content }) => sum + 0.75 * content.length, 0);
    if (found.reduce((sum, { blob }) => sum + blob.size, held) > MOST_BYTES)
      throw new Unreadable(
        `These files hold more than ${MOST_BYTES / 2 ** 20} MB, the limit. Unzip them, and choose the .json files.`,
      );
    const read = await Promise.all(
      found.map(async ({ name, blob }) => ({ name, content: await contentOf(blob) })),
    );
    files.value = [...files.value, ...read];
    await gradeAll();
  });

let running = new AbortController();

export function startAgain() {
  running.abort();
  [homework.value, files.value, outcome.value, progress.value] = [null, [], null, ""];
}

export async function gradeAll() {
  if (!homework.value || !files.value.length) return;
  running.abort();
  const { signal: abort } = (running = new AbortController());
  /** @param {string} step @param {object} body */
  const ask = (step, body) =>
    call(`homework/${step}`, { homework: homework.value, ...body }, { abort });
  dismissNotice();
  [outcome.value, progress.value] = [null, "Reading the files…"];
  try {
    const { handed, skipped } = await ask("collect", { files: files.value });
    const grades = [];
    while (grades.length < handed.length) {
      progress.value = `${grades.length} of ${handed.length} graded…`;
      grades.push(
        ...(await ask("grade", { handed: handed.slice(grades.length, grades.length + AT_ONCE) }))
          .grades,
      );
    }
    outcome.value = { ...(await ask("report", { grades })), grades, skipped };
  } catch (error) {
    if (!abort.aborted) throw error;
  } finally {
    if (!abort.aborted) progress.value = "";
  }
}
