// Every run's path on one error surface.
import { html, useState } from "../../../vendor/ui.js";
import { namesFor } from "../../base/names.js";
import { seriesColour } from "../../ui/plot/marks.js";
import { notation } from "../../store/display.js";
import { sameWeight } from "../../store/state.js";
import { PLANE_NAMES, shareOfPath } from "../surface/asking.js";
import { Contours } from "../surface/Contours.js";
import { ErrorCurve } from "../surface/ErrorCurve.js";
import { Relief, USUAL_ANGLES } from "../surface/Relief.js";
import { pathsOver, useGround, weightsOf } from "./ground.js";

/** @param {import("./race.js").Race} race @param {Api.Weight[]} weights */
function axisNames({ outline, comparison }, weights) {
  const sizes = comparison.experiment.network.layers.map(({ size }) => size);
  const names = namesFor([outline.input_names.length, ...sizes], notation.value);
  return weights.map((weight) => ({ title: names.weightText(weight), sign: names.signOf(weight) }));
}

/** @param {{race: import("./race.js").Race}} props */
export function Paths({ race }) {
  const ground = useGround(race);
  const [angles, setAngles] = useState(/** @type {typeof USUAL_ANGLES | null} */ (null));
  const surface = ground?.surface;
  if (!surface)
    return html`<div class="landscape" aria-busy=${!ground}><p class="waiting">${ground?.problem}</p></div>`;

  const weights = weightsOf(race);
  const names = weights ? axisNames(race, weights) : PLANE_NAMES;
  const paths = weights ? pathsOver(race.standing.value, weights) : (ground.shadows ?? []);
  const trails = paths.map((points, i) => ({ points, colour: seriesColour(i), shape: i }));
  const { plane } = surface;
  const whole = race.standing.value.learners?.every((moving) =>
    weights?.some((drawn) => sameWeight(moving, drawn)),
  );
  const through = race.comparison.runs[ground.through ?? 0];
  const caption = plane
    ? `A slice through “${through.label}”, with ${shareOfPath(plane)} of the paths' variance`
    : !whole && "A slice at the starting weights";
  if (names.length === 1) {
    return html`<div class="landscape">
      <${ErrorCurve} surface=${surface} name=${names[0]} xTitle=${names[0].title} trails=${trails} />
      ${caption && html`<p data-tone="quiet">${caption}</p>`}
    </div>`;
  }
  const scene = { surface, names, trails };
  return html`<div class="landscape">
    ${angles ? html`<${Relief} ...${scene} angles=${angles} onTurn=${setAngles} />` : html`<${Contours} ...${scene} />`}
    <button class="small corner" aria-pressed=${!!angles} onClick=${() => setAngles(angles ? null : USUAL_ANGLES)}>
      3D
    </button>
    ${caption && html`<p data-tone="quiet">${caption}</p>`}
  </div>`;
}
