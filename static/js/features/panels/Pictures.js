// Patterns that are pictures: the current one, some test ones, and a pad to draw one.
import { html, signal, useMemo } from "../../../vendor/ui.js";
import { short } from "../../store/decimals.js";
import { whole } from "../../base/numbers.js";
import { NumberField } from "../../ui/controls/fields.js";
import { PanelOptions } from "../../ui/controls/PanelOptions.js";
import { colouringOf } from "../../ui/plot/colouring.js";
import { Plot } from "../../ui/plot/Plot.js";
import { offered, settingsOf } from "../../store/display.js";
import { useViews } from "../../store/requests.js";
import { data, outline, shown, showProblem } from "../../store/state.js";
import { Answer, answerTo, Walker } from "./Answer.js";
import { pixelsOf } from "./handwriting.js";
import { whyNot } from "./parts.js";
import { format, Gallery, Picture, rowOnShow, walkTableRow, wordy } from "./Picture.js";

/**
 * @import {Frame} from "../../ui/plot/frame.js"
 * @import {Pixel} from "../../ui/plot/Plot.js"
 * @import {Stroke} from "./handwriting.js"
 */

/** The strokes behind the drawing. They outlast the panel, which is made anew when it is enlarged. */
const sketch = signal({
  strokes: /** @type {Stroke[]} */ ([]),
  drawn: /** @type {number[]} */ ([]),
});

/** @param {{large?: boolean}} props */
function Pad({ large }) {
  const { width, height } = format.value;
  const [settings, change] = settingsOf("picture", {
    drawn: /** @type {number[] | null} */ (null),
    meant: /** @type {number | null} */ (null),
  });
  const fits =
    Array.isArray(settings.drawn) &&
    settings.drawn.length === width * height &&
    settings.drawn.every(Number.isFinite);
  const drawn = fits ? settings.drawn : null;
  const strokes = sketch.value.drawn === drawn ? sketch.value.strokes : [];
  useViews(drawn ? { drawn: { inputs: drawn } } : {});

  /** @param {Pixel} from @param {Frame} frame */
  function begin(from, { x, y }) {
    /** @type {Stroke} */
    const stroke = [[x.invert(from[0]), y.invert(from[1])]];
    return (/** @type {Pixel} */ to) => {
      stroke.push([x.invert(to[0]), y.invert(to[1])]);
      const all = [...strokes, stroke];
      const drawn = pixelsOf(all, format.value);
      sketch.value = { strokes: all, drawn };
      change({ drawn });
    };
  }

  /** @param {Frame} frame */
  const draw = ({ x, y }) =>
    strokes.length
      ? html`<path
        class="curve"
        style=${{ strokeWidth: (x(1) - x(0)) / 11 }}
        d=${strokes.map((stroke) => `M${stroke.map(([a, b]) => [x(a), y(b)]).join("L")}`).join("")}
      />`
      : html`<text x=${x(0.5)} y=${y(0.5)} dy="0.36em" text-anchor="middle">Draw here</text>`;

  return html`<div class="pad">
      <${Plot}
        label="Drawing pad. Shift with the arrow keys draws"
        bare
        square
        x=${{ domain: [0, 1] }}
        y=${{ domain: [1, 0] }}
        draw=${draw}
        read=${(/** @type {Pixel} */ at) => ({ at, lines: [] })}
        onGrab=${begin}
        holdsTouch
      />
    </div>
    <div class="pad-side">
      <${Current} drawn=${drawn} large=${large} />
      <${Walker} inputs=${drawn} meant=${settings.meant} change=${change}>
        <button disabled=${!drawn} onClick=${() => change({ drawn: null, meant: null })}>Clear</button>
      <//>
    </div>`;
}

/**
 * The pattern under way; between patterns, the drawing as the network gets it.
 * @param {{drawn: number[] | null, large?: boolean}} props
 */
function Current({ drawn, large }) {
  const { inputs, targets } = data.value;
  const colouring = useMemo(() => colouringOf(targets, outline.value), [targets, outline.value]);
  const row = rowOnShow.value;
  const target =
    row !== undefined &&
    (colouring.names[colouring.classOf(row)] ?? short(colouring.targetOf(row)));
  return html`${
    row !== undefined &&
    (large || !drawn) &&
    html`<div class="beside">
      <${Picture} values=${inputs[row]} label="The current pattern" />
      <p>Row ${whole(row + 1)}, target${" "}<b>${target}</b></p>
    </div>`
  }
  ${
    drawn &&
    html`<div class="beside">
      <${Picture} values=${drawn} label="The drawing, as the network gets it" />
      <div><${Answer} answer=${answerTo(shown.value.views.drawn, drawn)} most=${large ? 3 : 1} /></div>
    </div>`
  }`;
}

/** @param {{large?: boolean}} props */
function Samples({ large }) {
  useViews({ samples: { most: wordy.value ? (large ? 10 : 2) : large ? 18 : 7 } });
  const view = shown.value.views.samples;
  if (!view) return null;
  const { rows, predicted, actual, outputs, targets } = view;
  const classes = outline.value.class_names ?? [];
  const items = rows.map((row, i) => ({
    row,
    answer: predicted ? classes[predicted[i]] : short(outputs[i][0], 1),
    target: actual ? classes[actual[i]] : short(targets[i][0]),
    wrong: !!predicted && predicted[i] !== actual?.[i],
  }));
  const { experiment, metrics } = shown.value;
  const untrained = experiment.state.epoch === 0 && (metrics.accuracy ?? 1) < 0.5;
  return html`<div class="samples">
    ${
      untrained && offered("play")
        ? html`<p>It only guesses until you press <b>Play</b>.</p>`
        : html`<p data-tone="quiet">${view.test[0] ? "Test" : "Training"} patterns, with answers</p>`
    }
    <${Gallery} items=${items} />
  </div>`;
}

/** @param {number} number from 1 */
function walkNumbered(number) {
  const { inputs } = data.value;
  if (inputs[number - 1]) return walkTableRow(number - 1);
  showProblem(`Give a row from 1 to ${whole(inputs.length)}.`);
  return false;
}

/** @param {{large?: boolean}} props */
export function Pictures({ large }) {
  if (!data.value.picture)
    return whyNot("These patterns are not pictures. The handwritten digits are.");
  const row = rowOnShow.value;
  return html`<div class="pictures">
    <${PanelOptions}>
      <${NumberField} label="Walk row" integer value=${row === undefined ? null : row + 1} onChange=${walkNumbered} />
    <//>
    <${Pad} large=${large} /><${Samples} large=${large} />
  </div>`;
}
