// The trace of a pass: each edge as wide as what it carried, on one scale for the whole network.
import { html, useMemo } from "../../../vendor/ui.js";
import { beats, turns } from "../../store/clock.js";
import { along, edgeOf } from "./layout.js";
import { joined, largest, MOST_EDGES } from "./scene.js";
import { eased, progressOn } from "./timing.js";

/** @import {Layout, Segment} from "./layout.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {{link: import("./labels.js").Link, edge: Segment, width: number}} Band */

/** In rem. An edge that carried next to nothing still has to be seen. */
const HAIRLINE = 0.03;

/** @param {Segment} edge */
export const reversed = ({ x1, y1, x2, y2 }) => ({ x1: x2, y1: y2, x2: x1, y2: y1 });

/**
 * Every band of a pass, in its direction.
 * @param {Layout} layout
 * @param {Api.Trace} trace
 * @param {boolean} back
 * @param {number} [gradientsOf] a layer whose edges show their gradients instead, and are the only ones
 */
function bandsOf(layout, trace, back, gradientsOf) {
  const { sizes, rem } = layout;
  const carried = trace.layers.flatMap((own, layer) => {
    const values =
      gradientsOf === undefined
        ? joined((back ? own.blames_sent : own.products) ?? [])
        : own.update.gradients.flatMap((row) => (layer === gradientsOf ? row.slice(0, -1) : []));
    return largest(values, MOST_EDGES).map((i) => ({
      link: { layer, to: Math.floor(i / sizes[layer]), from: i % sizes[layer] },
      size: Math.abs(values[i]),
    }));
  });
  const most = Math.max(...carried.map(({ size }) => size)) || 1;
  // The more edges a layer has, the narrower they must be to stay apart.
  const crowd = Math.min(
    MOST_EDGES,
    Math.max(...trace.layers.map((_, layer) => sizes[layer] * sizes[layer + 1])),
  );
  const widest = Math.min(1.4, 5 / crowd ** 0.7);
  return carried.map(({ link, size }) => {
    const edge = edgeOf(layout, link.layer, link.to, link.from);
    return {
      link,
      edge: back ? reversed(edge) : edge,
      width: (HAIRLINE + (widest * size) / most) * rem,
    };
  });
}

/** Arrowheads along a band that is wide enough for them. @param {Band} band @param {number} share */
function chevrons({ edge: { x1, y1, x2, y2 }, width }, share) {
  const [length, size] = [Math.hypot(x2 - x1, y2 - y1), width * 0.22];
  const heads = Array.from(
    { length: Math.floor((length * share) / (2 * width)) },
    (_, i) => `M${(2 * i + 1) * width},${-size}l${size},${size}l${-size},${size}`,
  );
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return html`<path class="chevrons" transform="translate(${x1} ${y1}) rotate(${angle})" d=${heads.join("")} />`;
}

/**
 * This moment's bands, which grow behind their numbers.
 * @param {{layout: Layout, scene: Scene, bands: Band[]}} props
 */
function Growing({ layout, scene, bands }) {
  const time = { moment: scene.moment, turns: turns.value, beats: beats.value };
  return html`<g class="fresh">
    ${bands.map((band) => {
      const share = eased(progressOn(time, band.link));
      const { x, y } = along(band.edge, share);
      return html`<line x1=${band.edge.x1} y1=${band.edge.y1} x2=${x} y2=${y} stroke-width=${band.width} />
        ${band.width > 0.7 * layout.rem && bands.length <= 4 && chevrons(band, share)}`;
    })}
  </g>`;
}

/** @param {{layout: Layout, scene: Scene}} props */
export function Traces({ layout, scene }) {
  const { trace, goneBack, moment } = scene;
  const gradientsOf = moment?.gradient ? moment.layer : undefined;
  const all = useMemo(
    () => (trace ? bandsOf(layout, trace, goneBack, gradientsOf) : []),
    [layout, trace, goneBack, gradientsOf],
  );
  const bands = all.filter(
    ({ link }) => scene.passed(link) && scene.held(link) !== "cut" && !scene.dropped(link),
  );
  /** @param {Band} band */
  const fresh = ({ link }) => moment?.phase !== "update" && scene.busy(link);
  return html`<g class="traces" data-tone=${goneBack ? "delta" : "activation"}>
    ${bands.map((band) => !fresh(band) && html`<line ...${band.edge} stroke-width=${band.width} />`)}
    <${Growing} layout=${layout} scene=${scene} bands=${bands.filter(fresh)} />
  </g>`;
}
