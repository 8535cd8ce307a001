// The network as SVG. It reads no store, so a worksheet can draw many.
import { html, useMemo } from "../../../vendor/ui.js";
import { sameWeight } from "../../store/state.js";
import { Edges, WeightLabel } from "./Edges.js";
import { Footer } from "./Footer.js";
import { placeLabels, standingLabels } from "./labels.js";
import { blockOf, corners, hasPixels } from "./layout.js";
import { Targets } from "./Targets.js";
import { Units } from "./Units.js";

/** @import {Layout} from "./layout.js" */
/** @import {Scene} from "./scene.js" */

const MOST_PASSING_LABELS = 10;

/** The labels that always stand, and those of the unit in focus. @param {Layout} layout @param {Scene} scene */
function useLabels(layout, scene) {
  const standing = standingLabels(layout);

  const picked = scene.focus?.weight;
  // A whole layer flows without numbers, until one of its units is picked.
  const labelled = scene.focus || scene.moment?.unit !== undefined;
  // The picked weight comes first and then the strongest, so they are the last to lose their place.
  const links = scene.subjectLinks
    .filter(({ layer }) => labelled && !standing[layer])
    .sort((a, b) => +sameWeight(b, picked) - +sameWeight(a, picked))
    .slice(0, MOST_PASSING_LABELS);
  const passing = useMemo(
    () => placeLabels(layout, links).flatMap((box, i) => (box ? [{ link: links[i], box }] : [])),
    [layout, JSON.stringify(links)],
  );
  return [...standing.flatMap((all) => all ?? []), ...passing];
}

/** Edges pass behind the inputs' picture and the weights'. @param {{layout: Layout, children: unknown}} props */
function BehindPictures({ layout, children }) {
  if (!hasPixels(layout)) return children;
  const blocks = layout.columns
    .filter(({ layer, kind }) => layer < 0 || kind === "weights")
    .flatMap((column) => {
      // The last row of a grid may be short.
      const [block, { boxes }] = [corners(blockOf(column)), column];
      const last = corners(boxes[boxes.length - 1]);
      const upper = Math.max(0, block.height - column.pitch);
      return [
        { ...block, height: upper },
        {
          ...block,
          y: block.y + upper,
          height: block.height - upper,
          width: last.x + last.width - block.x,
        },
      ];
    });
  const outlines = [{ x: 0, y: 0, width: layout.width, height: layout.height }, ...blocks].map(
    ({ x, y, width, height }) => `M${x},${y}h${width}v${height}h${-width}z`,
  );
  return html`<clipPath id="around-pictures"><path clip-rule="evenodd" d=${outlines.join("")} /></clipPath>
    <g clip-path="url(#around-pictures)">${children}</g>`;
}

/**
 * @param {object} props
 * @param {Layout} props.layout
 * @param {Scene} props.scene
 * @param {unknown} [props.under] what lies on the edges, under the units
 * @param {(labels: import("./labels.js").Label[]) => unknown} [props.over] what lies over everything
 */
export function Drawing({ layout, scene, under, over }) {
  const labels = useLabels(layout, scene);
  return html`<svg
    class="network"
    width=${layout.width}
    height=${layout.height}
    viewBox="0 0 ${layout.width} ${layout.height}"
    role="group"
    aria-label="The network: ${layout.sizes.join("–")}"
  >
    <${BehindPictures} layout=${layout}><${Edges} layout=${layout} scene=${scene} />${under}<//>
    <${Units} layout=${layout} scene=${scene} />
    <${Targets} layout=${layout} scene=${scene} />
    <g>
      ${labels.map(
        ({ link, box }) =>
          html`<${WeightLabel} layout=${layout} scene=${scene} weight=${link} box=${box} />`,
      )}
    </g>
    <${Footer} layout=${layout} scene=${scene} />
    ${over?.(labels)}
  </svg>`;
}
