// One error surface, with a ball for every answer. The ground is the slide's, whatever the answers are.
import { html, useMemo } from "../../../../vendor/ui.js";
import { useGlide } from "../../../features/panels/gliding.js";
import { axisName, rounded } from "../../../features/surface/choosing.js";
import { Contours } from "../../../features/surface/Contours.js";
import { ErrorCurve } from "../../../features/surface/ErrorCurve.js";
import { answer, isOpen, leading, mayAnswer, mine } from "../asking.js";
import { presses, strayed } from "../player.js";
import { LOOKS, UNDECIDED } from "./fates.js";
import {
  asked,
  epochsRolled,
  given,
  ground,
  hasRolled,
  outcomes,
  pathOf,
  working,
} from "./outcomes.js";
import { cornersOf, placeAt } from "./paths.js";
import { Rates } from "./Rates.js";
import { paintBalls } from "./rolling.js";

const GLIDE_MS = 450;
const OWN = { colour: "delta", shape: 5 };

/** @param {{question: import("./outcomes.js").Asked, surface: Api.Schemas["Surface"]}} props */
function Picture({ question, surface }) {
  const epochs = useGlide(epochsRolled.value, GLIDE_MS);
  const [all, own, decided] = [outcomes.value, ground.value?.own, hasRolled.value];
  const balls = useMemo(
    () =>
      all.flatMap((outcome) => {
        if (!outcome.path) return [];
        const [path, look] = [pathOf(outcome), (decided && LOOKS[outcome.fate]) || UNDECIDED];
        return {
          path,
          corners: cornersOf(path, question.ranges),
          flies: outcome.fate === "climbed",
          look,
        };
      }),
    [all, decided],
  );
  const ownPath = useMemo(() => own && pathOf(own), [own]);
  const names = question.axes.map(axisName);
  const signs = [names[0].sign, names[1]?.sign ?? 1];

  const chosen = isOpen.value && mine.value?.weights;
  const showsOwn = ownPath && (presses.value > 0 || question.wants === "rate");
  const starts = decided && question.wants === "start";
  const trails = [
    ...(chosen ? [{ points: [chosen], ...UNDECIDED }] : []),
    ...(showsOwn
      ? [{ points: [...ownPath.slice(0, Math.ceil(epochs)), placeAt(ownPath, epochs)], ...OWN }]
      : []),
  ];
  const keys = [
    ...(leading.value || mine.value || mayAnswer.value
      ? [{ label: leading.value ? "the class" : "yours", ...UNDECIDED }]
      : []),
    ...(showsOwn ? [{ label: "the slide's ball", ...OWN }] : []),
    ...(starts && balls.length > 1 ? [{ label: "small: starts" }] : []),
  ];
  /** @type {import("../../../ui/plot/Plot.js").Layer} */
  const layer = {
    paint: (pen, frame) => paintBalls(pen, frame, { balls, epochs, signs, starts }),
    of: [balls, epochs, ...signs],
  };
  const choose = mayAnswer.value
    ? (/** @type {number[]} */ point) =>
        answer({ weights: point.map((value, axis) => rounded(value, surface.ranges[axis])) })
    : undefined;
  return names.length === 2
    ? html`<${Contours}
        square
        aims=${!!choose}
        ...${{ surface, names, trails, keys }}
        above=${[layer]}
        onPick=${choose}
      />`
    : html`<${ErrorCurve}
        ...${{ surface, trails }}
        name=${names[0]}
        xTitle=${names[0].title}
        legend=${keys}
        layers=${[layer]}
        onMove=${choose && ((/** @type {number} */ value) => choose([value]))}
      />`;
}

/** @param {{Usual: unknown, large?: boolean}} props */
export function Balls({ Usual, large }) {
  const [question, surface] = [asked.value, ground.value?.surface];
  const needed = question?.wants === "start" || given.value.length > 0;
  // A run that the reader has changed since the last press is no longer on this ground.
  if (!question || !needed || (strayed.value && presses.value > 0))
    return html`<${Usual} large=${large} />`;
  return html`<div class="landscape balls" aria-busy=${!surface || working.value}>
    ${surface && html`<${Picture} key=${isOpen.value} question=${question} surface=${surface} />`}
    ${surface && question.wants === "rate" && html`<${Rates} />`}
  </div>`;
}
