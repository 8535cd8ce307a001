// What the Save menu hands out, other than pictures.
import { sendExperiment } from "../../base/calls.js";
import { Refusal } from "../../base/refusal.js";
import { names } from "../../store/names.js";
import { momentsOf } from "../../store/moments.js";
import { workNow } from "../../store/work.js";
import { inTurn } from "../../store/requests.js";
import { experiment, present, shown, walk } from "../../store/state.js";
import { measures } from "../../store/timeline.js";
import { completeTrace, sendForTrace } from "../../store/traces.js";
import { historyCsv, weightsCsv } from "../../base/csv.js";
import { download, fileName } from "../../base/download.js";
import { latexOf } from "./latex.js";

/** @param {string} ending @param {string} content */
function hand(ending, content) {
  const { title, data } = experiment.value;
  download(fileName(title ?? data.title ?? "") + ending, content);
}

/** Needs no server. The file holds its rows, even a preset's, and has a line for each part. */
export function saveExperiment() {
  const parts = Object.entries(workNow())
    .filter(([, part]) => part !== undefined)
    .map(([name, part]) => `  "${name}": ${JSON.stringify(part)}`);
  hand(".json", `{\n${parts.join(",\n")}\n}\n`);
}

export const saveHistory = () => hand("-history.csv", historyCsv(measures.value));
export const saveWeights = () => hand("-weights.csv", weightsCsv(shown.value, names.value));

/** Of the pattern under way, or else of the next. */
export const saveArithmetic = () =>
  inTurn(async () => {
    await completeTrace();
    const { experiment } = present.value;
    const { trace, moments, row } =
      walk.value ?? (await sendForTrace("step", experiment, { rows: false }));
    if (!trace) {
      const message = "The next step diverges, so it has no arithmetic. Lower the rate.";
      throw new Refusal({ code: "diverged", field: "", message });
    }
    const source = { experiment, trace, names: names.value, row };
    hand("-step.tex", latexOf(source, moments ?? momentsOf(experiment, trace)));
  });

/** @param {"numpy" | "pytorch"} library */
export const saveScript = (library) =>
  inTurn(async () =>
    hand(`-${library}.py`, await sendExperiment("script", experiment.value, { library })),
  );
