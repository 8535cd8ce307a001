// The homework that is being set. The browser keeps it while the lecturer visits the Lab.
import { computed, effect, signal } from "../../../vendor/ui.js";
import { sendExperiment } from "../../base/calls.js";
import { recall, store } from "../../base/storage.js";
import { call } from "../../base/transport.js";
import { labExperiment } from "../../features/navigation/handoff.js";
import { notation } from "../../store/display.js";
import { dismissNotice, showNotice, showProblem } from "../../store/state.js";
import { orSayWhy } from "../../store/problems.js";

/** @typedef {Partial<Api.Schemas["SetExercise"]>} SetExercise */
/** @typedef {{title: string, seed: number, exercises: SetExercise[]}} Draft */

export const draft = signal(
  /** @type {Draft} */ (
    recall("localStorage", "assign") ?? {
      title: "Homework",
      seed: Math.floor(Math.random() * 1_000_000),
      exercises: [{ kind: "forward" }, { kind: "update" }],
    }
  ),
);
effect(() => store("localStorage", "assign", draft.value));

export const homework = computed(
  () =>
    /** @type {Api.Schemas["Homework"]} */ ({
      version: 1,
      ...draft.value,
      notation: notation.value,
    }),
);

/** One student's questions for `of`. Each has every blank that could be asked for. */
export const preview = signal(
  /** @type {{of: Api.Schemas["Homework"], questions: Api.Schemas["Question"][]} | null} */ (null),
);
effect(() => {
  const of = homework.value;
  const exercises = of.exercises.map((each) => ({ ...each, blanks: undefined }));
  orSayWhy(async () => {
    /** @type {Api.Schemas["Question"][]} */
    const questions = exercises.length
      ? (await call("homework", { homework: { ...of, exercises }, student: "example" })).exercises
      : [];
    if (of === homework.peek()) preview.value = { of, questions };
  });
});

/** @param {Partial<Draft>} changes */
export function change(changes) {
  dismissNotice();
  draft.value = { ...draft.value, ...changes };
}

/** @param {number} place @param {SetExercise} changes */
export const changeExercise = (place, changes) =>
  change({
    exercises: draft.value.exercises.map((each, i) =>
      i === place ? { ...each, ...changes } : each,
    ),
  });

/** @param {string[]} kinds */
export function chooseKinds(kinds) {
  const own = draft.value.exercises.filter(({ kind }) => !kind);
  change({
    exercises: [.../** @type {SetExercise[]} */ (kinds.map((kind) => ({ kind }))), ...own],
  });
}

export const addFromTheLab = () =>
  orSayWhy(async () => {
    const shown = await labExperiment();
    if (!shown)
      return showProblem(
        "First set up a small network in the Lab, in this tab. Then come back here.",
      );
    const experiment = await sendExperiment("homework/own", shown, { notation: notation.value });
    change({ exercises: [...draft.value.exercises, { experiment }] });
    showNotice({
      text: `It is exercise ${draft.value.exercises.length}, at the end. Choose its blanks there.`,
    });
  });
