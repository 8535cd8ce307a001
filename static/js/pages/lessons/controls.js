// Which of the Lab's controls a slide leaves out.

const SETTINGS = ["data", "network", "rule", "rate", "momentum"];
const ON_REQUEST = [
  ...SETTINGS,
  "weights",
  "notes",
  "panel-options",
  "reset",
  "step",
  "epoch",
  "play",
  "speed",
  "timeline",
];
const NEVER = ["undo", "phases", "panel-choice"];

/** @param {Api.Schemas["Slide"]} slide */
export function hiddenOn(slide) {
  const controls = slide.experiment ? slide.controls : [];
  return new Set([
    ...NEVER,
    ...ON_REQUEST.filter((name) => !controls.includes(name)),
    ...(SETTINGS.some((name) => controls.includes(name)) ? [] : ["settings"]),
  ]);
}
