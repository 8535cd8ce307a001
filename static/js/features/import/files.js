// Taking in what the user drops, chooses or pastes: an experiment opens, and a table is imported.
import { signal } from "../../../vendor/ui.js";
import { goToGraph } from "../navigation/handoff.js";
import { importTable } from "./importing.js";
import { open } from "../../store/edits.js";
import { orSayWhy } from "../../store/problems.js";
import { showProblem } from "../../store/state.js";
import { codeIn, unpack } from "../../base/link.js";
import {
  documentIn,
  isGraph,
  MOST_BYTES,
  MOST_TABLE_BYTES,
  tooLarge,
  Unreadable,
} from "../../base/reading.js";

/** Whether a file is being held over the page. */
export const hovering = signal(false);

/** What the page does with each kind of thing; at first, what the Lab does. */
let take = {
  /** @param {Api.Work} work @returns {Promise<unknown>} */
  work: (work) => (isGraph(work) ? goToGraph(work) : open(work, "opened")),
  /** @type {(table: Blob, name?: string) => unknown} */
  table: importTable,
};

/** A reader, unlike `Blob.text`, follows a byte-order mark. @param {Blob} file @returns {Promise<string>} */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(/** @type {string} */ (reader.result));
    reader.onerror = () => reject(new Unreadable("That cannot be read as a file. Choose another."));
    reader.readAsText(file);
  });

/** @param {File} file */
export const openFile = (file) =>
  orSayWhy(async () => {
    const start = await textOf(file.slice(0, 256));
    if (/\.json$/i.test(file.name) || /^\s*\{\s*"/.test(start)) {
      if (file.size > MOST_BYTES) throw tooLarge("This file");
      if (await take.work(documentIn(await textOf(file), "This file"))) importTable(null);
    } else {
      // A copy, so that the preview can read it again even if the file changes on disk.
      const content = file.size > MOST_TABLE_BYTES ? file : new Blob([await file.arrayBuffer()]);
      take.table(content, file.name.replace(/(?<=.)\.\w+$/, ""));
    }
  });

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && openFile(input.files[0]);
  input.click();
}

/** @param {ClipboardEvent} event */
function paste(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.defaultPrevented || target.closest?.("input[type=text], textarea")) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const code = /^\W*http/.test(text) ? codeIn(text) : null;
  const file = event.clipboardData?.files[0];
  if (code !== null) orSayWhy(async () => take.work(await unpack(code)));
  else if (/^\s*\{/.test(text)) orSayWhy(async () => take.work(documentIn(text, "This text")));
  else if (/[\r\n]/.test(text.trim())) take.table(new Blob([text]));
  else if (file && !text) openFile(file);
}

export function listenForFiles(own = take) {
  take = own;
  /** @param {DragEvent} event */
  const hasFiles = (event) => !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hovering.value = true;
  });
  addEventListener("dragleave", ({ relatedTarget }) => (hovering.value &&= !!relatedTarget));
  addEventListener("drop", (event) => {
    hovering.value = false;
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    if (files.length === 1) openFile(files[0]);
    else showProblem("Drop one file at a time.");
  });
  addEventListener("paste", paste);
}
