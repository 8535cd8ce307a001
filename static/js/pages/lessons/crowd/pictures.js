// Which panel shows the answers.
import { tally } from "../asking.js";
import { presses } from "../player.js";
import { Balls } from "./Balls.js";
import { Lines } from "./Lines.js";
import { asked } from "./outcomes.js";

/** @param {string} panel @param {import("./outcomes.js").Asked} [question] */
export function answersIn(panel, question) {
  // A slide may be drawn while another is on show.
  if (!question || question !== asked.value) return undefined;
  if (question.inputs && panel === "map") return Lines;
  return question.axes.length === { slice: 1, surface: 2 }[panel] ? Balls : undefined;
}

/**
 * From the question's close to the next press, a class's answers have the stage alone.
 * @param {Api.Schemas["Slide"]} slide
 */
export function partsOf({ show, question }) {
  const theirs =
    tally.value && !presses.value ? show.filter((name) => answersIn(name, question?.crowd)) : [];
  return theirs.length ? theirs : show;
}
