// The units: their bodies, and the biases and deltas over and under them.
import { html, useMemo } from "../../../vendor/ui.js";
import { signTone } from "../../ui/controls/colours.js";
import { capital } from "../../base/names.js";
import { fixed, short } from "../../store/decimals.js";
import { counted } from "../../base/numbers.js";
import { keyOf, WeightLabel } from "./Edges.js";
import { Inside, outputText } from "./Inside.js";
import { biasBox, biasInputBox, blockOf, corners, deltaBox, hasPixels } from "./layout.js";
import { arrival } from "./timing.js";
import { Text, widthOf } from "../../ui/text.js";

/** @import {UnitProps} from "./Inside.js" */
/** @import {Box, Layout} from "./layout.js" */
/** @import {Scene} from "./scene.js" */

/** @param {{layout: Layout, box: Box, text: string, arrives: string}} props */
function DeltaLabel({ layout: { rem }, box, text, arrives }) {
  const width = Math.min(box.w, (widthOf(text) + 0.7) * rem);
  return html`<g class="label delta ${arrives && `lit ${arrives}`}" data-tone="delta">
    <rect ...${corners({ ...box, w: width })} rx=${0.35 * rem} />
    <${Text} x=${box.x} y=${box.y} size=${rem} room=${box.w - 0.4 * rem} text=${text} />
  </g>`;
}

/** A unit's bias, and the input x₀ that it may be the weight of. @param {UnitProps} props */
function Bias({ layout, scene, column: { kind, layer, boxes, open, biasInput }, unit }) {
  const [{ rem }, box, weight] = [layout, boxes[unit], { layer, to: unit }];
  if (kind === "map") {
    return html`<circle
      class="bias-dot"
      data-tone=${signTone(scene.names.biasSign * scene.weightAt(weight))}
      data-weight=${keyOf(weight)}
      cx=${box.x - box.w / 2}
      cy=${box.y + box.h / 2}
      r=${Math.min(0.42 * rem, box.h / 7)}
    />`;
  }
  if (kind !== "full") return null;
  const label = biasBox(layout, box, open);
  const input = biasInputBox(layout, label);
  return html`${
    biasInput &&
    html`<g class="bias-input">
        <path d="M${input.x},${input.y}V${box.y - box.h / 2}" />
        <rect ...${corners(input)} rx=${input.h / 2} />
        <${Text} x=${input.x} y=${input.y} size=${rem} text="x₀ = ${scene.names.biasSign > 0 ? "1" : "−1"}" />
      </g>`
  }
    <${WeightLabel} layout=${layout} scene=${scene} weight=${weight} box=${label} />`;
}

/** The right half of an open unit, which holds its output. @param {Box} box */
const rightHalf = ({ x, y, w, h }) =>
  `M${x},${y - h / 2}h${(w - h) / 2}a${h / 2},${h / 2} 0 0 1 0,${h}H${x}z`;

/**
 * How a unit shows its output: by the depth of its colour or, along the foot of a picture, as a bar.
 * @param {UnitProps["column"]} column
 * @param {Box} box
 * @param {number} round
 * @param {number} share from 0 to 1
 */
function fillOf({ kind, open }, box, round, share) {
  const whole = corners(box);
  if (kind === "weights")
    return { ...whole, y: box.y + 0.36 * box.h, width: share * box.w, height: 0.14 * box.h };
  return { ...(open ? { d: rightHalf(box) } : { ...whole, rx: round }), "fill-opacity": share };
}

/** @param {UnitProps} props */
function Unit(props) {
  const { layout, scene, column, unit } = props;
  const { kind, layer, open } = column;
  const { rem, decimals } = layout;
  const box = column.boxes[unit];
  const [output, delta] = [scene.outputAt(layer, unit), scene.deltaAt(layer, unit)];
  const inBlock = kind === "folded" || kind === "weights";
  const round = kind === "map" ? 0.15 * rem : inBlock ? 0 : box.h / 2;
  const [fills, rings] = [
    arrival(scene, "forward", layer, unit),
    arrival(scene, "backward", layer, unit),
  ];
  const ring =
    delta === undefined
      ? 0
      : Math.min(box.h / 8, rem * 0.3) * (0.1 + 0.9 * (Math.abs(delta) / scene.largestDelta || 0));
  const subject = scene.subject?.layer === layer && scene.subject.unit === unit;
  const note = scene.noteOn(layer, unit);
  const deltaText = delta === undefined ? "" : `δ ${fixed(delta, decimals)}`;
  // An open unit's own text names it.
  const shown = [
    layer < 0
      ? `Input ${scene.names.unitText("x", layer, unit)}`
      : capital(scene.names.unitPhrase(layer, unit)),
    column === layout.columns.at(-1) && layout.outputNames?.[unit],
    outputText(scene, layer, unit),
  ];
  const mask = scene.maskAt(layer, unit);
  const masked = mask === undefined ? "" : mask ? `kept: × ${short(mask)}` : "dropped";
  const beside = [deltaText, masked, note?.replace("_", " ")];
  // A block is one stop for Tab; ↑ and ↓ go through its units.
  const picked = scene.focus?.unit?.layer === layer ? scene.focus.unit.unit : 0;
  const stop = !inBlock || unit === picked;
  const under = deltaBox(layout, box, open);
  const inward = kind === "folded" ? -ring : ring / 2;

  return html`<g
      class="unit ${kind} ${subject ? "subject" : ""} ${note ?? ""} ${mask === 0 ? "dropped" : ""}"
      data-unit="${layer}.${unit}"
      role=${stop ? "button" : undefined}
      tabindex=${stop ? 0 : undefined}
      aria-label=${stop && !open ? [...shown, ...beside].filter(Boolean).join(", ") : undefined}
      aria-description=${(open && beside.filter(Boolean).join(", ")) || undefined}
    >
      ${
        subject &&
        kind !== "full" &&
        html`<rect class="halo" ...${corners(box, 0.45 * rem)} rx=${round + 0.45 * rem} />`
      }
      <rect class="body" ...${corners(box)} rx=${round} />
      ${
        output !== undefined &&
        html`<${open ? "path" : "rect"}
          class="fill ${output < 0 ? "negative" : ""} ${fills}"
          ...${fillOf(column, box, round, Math.min(1, Math.abs(output) / scene.fullOutputOf(layer)))}
        />`
      }
      <rect class="rim" ...${corners(box)} rx=${round} />
      ${
        ring > 0 &&
        html`<rect
          class="ring ${rings}"
          ...${corners(box, inward)}
          rx=${round && round + ring / 2}
          stroke-width=${ring}
        />`
      }
      ${
        (note === "dead_units" || (mask === 0 && kind === "folded")) &&
        (kind !== "full" || output === undefined) &&
        html`<path
          class="dead"
          transform="translate(${box.x} ${box.y + (kind === "full" ? box.h * 0.1 : 0)})
            scale(${Math.min(box.h * 0.3, 0.6 * rem)})"
          d="M-1,-1 1,1M1,-1 -1,1"
        />`
      }
      <${Inside} ...${props} />
    </g>
    ${layer >= 0 && scene.biased && html`<${Bias} ...${props} />`}
    ${
      kind === "full" &&
      deltaText &&
      html`<${DeltaLabel} layout=${layout} box=${under} text=${deltaText} arrives=${rings} />`
    }
    ${
      kind === "full" &&
      masked &&
      !deltaText &&
      html`<${Text} class="caption" x=${box.x} y=${under.y} size=${rem} room=${layout.spacing} text=${masked} />`
    }`;
}

const SHADES = 24;

/**
 * The pixels of each shade are one path: restyling every pixel would slow each step.
 * @param {Box[]} boxes
 * @param {number[]} values
 */
function shadesOf(boxes, values) {
  /** @type {Map<number, string>} */
  const paths = new Map();
  values.forEach((value, unit) => {
    const shade = Math.round(SHADES * Math.max(-1, Math.min(1, value))) / SHADES;
    const { x, y, width, height } = corners(boxes[unit]);
    if (shade)
      paths.set(shade, `${paths.get(shade) ?? ""}M${x},${y}h${width}v${height}h${-width}z`);
  });
  return html`<g class="pixels">
    ${[...paths].map(
      ([shade, d]) =>
        html`<path class=${shade < 0 ? "negative" : undefined} d=${d} fill-opacity=${Math.abs(shade)} />`,
    )}
  </g>`;
}

/**
 * Inputs that are a picture. There are hundreds, so each is only a square to click on.
 * Only the one in focus is a whole unit.
 * @param {Omit<UnitProps, "unit">} props
 */
function Pixels(props) {
  const { column, scene } = props;
  const shades = useMemo(() => shadesOf(column.boxes, scene.inputs ?? []), [column, scene.inputs]);
  const targets = useMemo(
    () =>
      html`<g fill="none" pointer-events="all">
        ${column.boxes.map((box, unit) => html`<rect data-unit="-1.${unit}" ...${corners(box)} />`)}
      </g>`,
    [column],
  );
  const picked = scene.focus?.unit?.layer === -1 ? scene.focus.unit.unit : 0;
  return html`${shades}${targets}<rect class="picture-rim" ...${corners(blockOf(column))} />
    <${Unit} ...${props} unit=${picked} />`;
}

/**
 * Between patterns the inputs show the next one, which could be taken for the user's drawing.
 * @param {UnitProps["column"]} column
 * @param {Scene} scene
 * @param {boolean} pictured
 */
function captionOf({ layer, boxes }, { inputs, trace }, pictured) {
  if (layer >= 0) return counted(boxes.length, "unit");
  return pictured && inputs && !trace ? "next pattern" : counted(boxes.length, "input");
}

/** @param {{layout: Layout, scene: Scene}} props */
export function Units({ layout, scene }) {
  const { rem } = layout;
  return layout.columns.map((column) => {
    const block = blockOf(column);
    return html`<g>
      ${
        column.layer < 0 && hasPixels(layout)
          ? html`<${Pixels} layout=${layout} scene=${scene} column=${column} />`
          : column.boxes.map(
              (_, unit) =>
                html`<${Unit} layout=${layout} scene=${scene} column=${column} unit=${unit} />`,
            )
      }
      ${
        column.kind === "folded" &&
        html`<${Text}
          class="caption"
          x=${block.x}
          y=${block.y + block.h / 2 + 0.8 * rem}
          size=${rem}
          room=${layout.spacing}
          text=${captionOf(column, scene, hasPixels(layout))}
        />`
      }
      ${
        column.layer < 0 &&
        column.kind !== "folded" &&
        layout.inputNames.map((name, unit) => {
          const { x, y, w } = column.boxes[unit];
          return html`<${Text}
            class="input-name"
            x=${x - w / 2 - 0.35 * rem}
            y=${y}
            size=${rem}
            room=${widthOf(name) * rem}
            text=${name}
          />`;
        })
      }
    </g>`;
  });
}
