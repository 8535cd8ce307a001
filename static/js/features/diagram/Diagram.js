// The diagram of the experiment on screen, and what a click on it does.
import { computed, html, useMemo, useState } from "../../../vendor/ui.js";
import { stacked, useSize } from "../../ui/controls/size.js";
import { names } from "../../store/names.js";
import { whole } from "../../base/numbers.js";
import { putFocusOn } from "../../ui/shell/focus.js";
import { arrived, beats, turns } from "../../store/clock.js";
import { offered } from "../../store/display.js";
import {
  clearFocus,
  focus,
  focusUnit,
  focusWeight,
  playing,
  present,
  shown,
  walk,
} from "../../store/state.js";
import { Drawing } from "./Drawing.js";
import { along, edgeOf } from "./layout.js";
import { layoutIn, plan, useUnitViews } from "./plan.js";
import { MOST_EDGES, sceneOf } from "./scene.js";
import { SpareWeights } from "./SpareWeights.js";
import { LayerHeadings, Phases } from "./Strip.js";
import { CUES_A_BEAT, hasNumbers } from "./timing.js";
import { Tokens } from "./Tokens.js";
import { Traces } from "./Traces.js";
import { UnitMaps } from "./UnitMaps.js";
import { Sweep, Waves } from "./Waves.js";
import { WeightEditor } from "./WeightEditor.js";
import { WeightPictures } from "./WeightPictures.js";
import { pointAt } from "../../store/pointing.js";
import { PointedEdges, PointedNumber } from "./Pointed.js";

/** @import {Label} from "./labels.js" */
/** @import {Layout} from "./layout.js" */

/**
 * The drawn edge under a point, if one is within reach.
 * @param {Layout} layout
 * @param {import("./labels.js").Link[]} links
 * @param {number} x
 * @param {number} y
 */
function edgeAt(layout, links, x, y) {
  let nearest = { distance: 0.7 * layout.rem, link: /** @type {Api.Weight | null} */ (null) };
  for (const link of links) {
    const edge = edgeOf(layout, link.layer, link.to, link.from);
    const [dx, dy] = [edge.x2 - edge.x1, edge.y2 - edge.y1];
    const share = ((x - edge.x1) * dx + (y - edge.y1) * dy) / (dx * dx + dy * dy);
    const foot = along(edge, Math.min(1, Math.max(0, share)));
    const distance = Math.hypot(x - foot.x, y - foot.y);
    if (distance < nearest.distance) nearest = { distance, link };
  }
  return nearest.link;
}

const scenery = computed(() =>
  sceneOf({
    experiment: present.value.experiment,
    names: names.value,
    walk: walk.value,
    focus: focus.value,
    notes: shown.value.notes,
    // In Play, patterns would only flicker on the inputs; and a map has no one pattern.
    views:
      playing.value || plan.value.maps
        ? { ...present.value.views, next_pattern: undefined }
        : present.value.views,
  }),
);

/** The drawing changes only a few times a beat. What moves on it follows the clock by itself. */
const cue = computed(() => Math.floor(beats.value * CUES_A_BEAT) / CUES_A_BEAT);

/** ↑ and ↓ on a unit go to its neighbour. @param {KeyboardEvent} event @param {number[]} sizes */
function moveInLayer(event, sizes) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const { dataset, ownerSVGElement } = /** @type {SVGElement} */ (event.target);
  if (!by || !dataset.unit || !offered("focus")) return;
  event.preventDefault();
  const [layer, unit] = dataset.unit.split(".").map(Number);
  const next = (unit + by + sizes[layer + 1]) % sizes[layer + 1];
  focusUnit(layer, next);
  putFocusOn(
    /** @type {SVGElement} */ (ownerSVGElement?.querySelector(`[data-unit="${layer}.${next}"]`)),
  );
}

/** @param {{layout: Layout, editing: boolean, setEditing: (on: boolean) => void}} props */
function Network({ layout, editing, setEditing }) {
  const still = scenery.value;
  const numbered = hasNumbers(layout, still);
  const scene = { ...still, turns: turns.value, beats: cue.value, numbered };
  const flow = { layout, scene: still };
  useUnitViews(layout);

  /** @param {MouseEvent} event */
  function edgeUnder({ currentTarget, clientX, clientY }) {
    const { left, top } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    return edgeAt(layout, scene.links.flat(), clientX - left, clientY - top);
  }

  /** @param {Event} event @returns {import("../../store/pointing.js").Place | null} */
  function placeUnder(event) {
    const target = /** @type {Element} */ (event.target);
    const { unit, weight } =
      /** @type {SVGElement | null} */ (target.closest("[data-unit], [data-weight]"))?.dataset ??
      {};
    const [layer, to, from] = (unit ?? weight ?? "").split(".").map(Number);
    if (unit) return { layer, unit: to };
    return weight ? { layer, to, from } : event instanceof MouseEvent ? edgeUnder(event) : null;
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  function pick(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(".weight-editor") || !offered("focus")) return;
    const place = placeUnder(event);
    pointAt(null);
    if (!place) clearFocus();
    else if ("unit" in place) focusUnit(place.layer, place.unit);
    else focusWeight(place);
    setEditing(!!target.closest("[data-weight]"));
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    moveInLayer(event, layout.sizes);
    if (!["Enter", " "].includes(event.key) || !(event.target instanceof SVGElement)) return;
    if (event.key === " " && !event.target.matches(":focus-visible")) return;
    event.preventDefault();
    pick(event);
  }

  /** @param {MouseEvent | FocusEvent} event */
  function point(event) {
    const place = placeUnder(event);
    /** @type {HTMLElement} */ (event.currentTarget).style.cursor = place ? "pointer" : "";
    if (scene.moment?.matrix && !scene.focus) pointAt(place);
  }

  const weight = focus.value?.weight;
  return html`<div
    class="drawing ${walk.value?.animate ? "animated" : ""}"
    data-moving=${numbered && !arrived.value ? "" : undefined}
    data-phase=${scene.moment?.phase}
    onClick=${pick}
    onKeyDown=${press}
    onPointerMove=${point}
    onFocusIn=${point}
    onPointerLeave=${() => pointAt(null)}
    onFocusOut=${() => pointAt(null)}
  >
    ${layout.maps && html`<${UnitMaps} layout=${layout} />`}
    ${layout.columns[1].kind === "weights" && html`<${WeightPictures} ...${flow} />`}
    <${Drawing}
      layout=${layout}
      scene=${scene}
      under=${html`<${Traces} ...${flow} /><${Waves} ...${flow} />
        ${!numbered && html`<${Sweep} ...${flow} />`}
        <${PointedEdges} ...${flow} />`}
      over=${(/** @type {Label[]} */ labels) =>
        html`<${numbered ? Tokens : PointedNumber} ...${flow} labels=${labels} />`}
    />
    ${
      editing &&
      weight &&
      offered("weights") &&
      !playing.value &&
      html`<${WeightEditor} layout=${layout} scene=${scene} weight=${weight} onClose=${() => setEditing(false)} />`
    }
  </div>`;
}

/** @param {{layout: Layout}} props */
function Legend({ layout: { sizes, maps, columns } }) {
  const weights = sizes.slice(1).map((size, layer) => size * sizes[layer]);
  const folded = weights.some((count) => count > MOST_EDGES);
  const crowded = columns.some(({ kind }) => kind !== "full");
  const pictured = columns[1].kind === "weights";
  if ((!maps && !folded && !pictured) || !crowded || focus.value || walk.value) return null;
  const words = pictured
    ? html`<span>each picture: one unit's ${whole(sizes[0])} weights</span>`
    : folded
      ? html`<span>the strongest of ${whole(weights.reduce((sum, count) => sum + count))} weights</span>`
      : html`<span>thicker: larger weight</span>${plan.value.biased && html`<span>● ${names.value.biasWord}</span>`}`;
  return html`<p class="legend" data-tone="quiet">
    <span data-tone="positive">━ positive</span>
    <span data-tone="negative">━ negative</span>
    ${words}
  </p>`;
}

const walking = computed(() => !!walk.value);

export function Diagram() {
  const [room, size] = useSize();
  const layout = useMemo(() => layoutIn(size), [plan.value, size]);
  const [editing, setEditing] = useState(false);
  /** @param {Api.Weight} weight */
  function editWeight(weight) {
    focusWeight(weight);
    setEditing(true);
  }
  return html`<section class="diagram card" aria-label="Diagram">
    <div class="strip">
      ${walking.value ? html`<${Phases} />` : size.width > 0 && html`<${LayerHeadings} layout=${layout} />`}
    </div>
    <div class="room" ref=${room}>
      ${
        size.width > 0 &&
        html`<${Network}
          layout=${layout}
          editing=${editing}
          setEditing=${setEditing}
        />`
      }
    </div>
    ${
      size.width > 0 &&
      stacked.value &&
      html`<${SpareWeights} layout=${layout} scene=${scenery.value} onPick=${editWeight} />`
    }
    <${Legend} layout=${layout} />
  </section>`;
}
