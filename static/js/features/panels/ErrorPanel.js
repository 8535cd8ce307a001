// The error, or the accuracy, at the end of each epoch.
import { computed, html } from "../../../vendor/ui.js";
import { SelectField, Toggle } from "../../ui/controls/fields.js";
import { errorMeasure, lettered } from "../../store/names.js";
import { fixed } from "../../store/decimals.js";
import { percent, whole } from "../../base/numbers.js";
import { domainOf } from "../../ui/plot/frame.js";
import { LineChart } from "../../ui/plot/LineChart.js";
import { offered, settingsOf } from "../../store/display.js";
import { calm } from "../../store/calm.js";
import { useViews } from "../../store/requests.js";
import { outline, walk } from "../../store/state.js";
import { rewind } from "../../store/stepping.js";
import { PanelOptions } from "../../ui/controls/PanelOptions.js";
import { baselines, hasCome } from "./parts.js";

/** @typedef {"error" | "rms" | "sum_squares" | "accuracy"} Field */

/** @type {{name: Field, label: string}[]} */
const MEASURES = [
  { name: "error", label: "E" },
  { name: "rms", label: "RMS" },
  { name: "sum_squares", label: "Σ(t − o)²" },
  { name: "accuracy", label: "accuracy" },
];

/** The axis grows in steps, so that its ticks stand still while the curve runs on. @param {number} epoch */
function axisEnd(epoch) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, epoch)));
  return Math.max(5, power * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((n) => n * power >= epoch) ?? 10));
}

const ownSettings = () => settingsOf("error", { measure: "", log: false });
const measured = () => MEASURES.filter(({ name }) => calm.value.frame.metrics[name] != null);

export const measureShown = computed(
  () =>
    measured().find(({ name }) => name === ownSettings()[0].measure)?.name ??
    errorMeasure.value.field,
);

export function ErrorPanel() {
  useViews({ metrics: true });
  const [settings, change] = ownSettings();
  const { metrics, test_metrics: testMetrics, experiment } = calm.value.frame;
  const { measures } = calm.value;
  const field = measureShown.value;
  const shares = field === "accuracy";
  const log = !!settings.log && !shares;
  const write = shares ? percent : fixed;
  // With one pattern, E is that pattern's error, which has a moment of its own.
  const early = outline.value.training_rows === 1 && walk.value && !hasCome("error");

  /** @param {"" | "test_"} set @param {Api.Metrics} now */
  function seriesOf(set, now) {
    const [xs, ys] = /** @type {number[][]} */ ([[], []]);
    for (const measure of measures) {
      const value = measure[`${set}${field}`];
      if (value == null) continue;
      xs.push(measure.epoch);
      ys.push(value);
    }
    return {
      xs,
      ys,
      label: set ? "test" : "training",
      note: early ? "" : write(now[field] ?? 0),
      colour: set ? "series-3" : "ink",
      dash: set ? "6 6" : "",
    };
  }
  const series = [seriesOf("", metrics), ...(testMetrics ? [seriesOf("test_", testMetrics)] : [])];
  const baseline = shares && baselines()?.[testMetrics ? "test" : "training"];
  const { xs } = series[0];
  const majority = baseline
    ? [
        {
          xs,
          ys: xs.map(() => baseline),
          label: "majority",
          note: percent(baseline),
          colour: "quiet",
          dash: "2 6",
        },
      ]
    : [];
  const samples = [
    metrics.sampled_rows && `${whole(metrics.sampled_rows)} training`,
    testMetrics?.sampled_rows && `${whole(testMetrics.sampled_rows)} test`,
  ].filter(Boolean);
  const [first, last] = [measures[0]?.epoch ?? 0, measures.at(-1)?.epoch ?? 0];
  const { epoch } = experiment.state;
  const title = lettered(MEASURES.find(({ name }) => name === field)?.label ?? "");

  /** A dot where the run stands. @param {import("../../ui/plot/frame.js").Frame} frame */
  const dots = (frame) =>
    series.map(({ xs, ys, colour }) => {
      const row = frame.y(ys[xs.indexOf(epoch)]);
      return (
        Number.isFinite(row) &&
        html`<circle cx=${frame.x(epoch)} cy=${row} r=${frame.rem / 4} style=${{ fill: `var(--${colour})` }} />`
      );
    });

  return html`<${PanelOptions}>
      <${SelectField}
        label="Show"
        value=${field}
        choices=${measured().map(({ name, label }) => ({ name, label: lettered(label) }))}
        onChange=${(/** @type {string} */ measure) => change({ measure })}
      />
      ${
        !shares &&
        html`<${Toggle} label="Log scale" value=${log} onChange=${(/** @type {boolean} */ log) => change({ log })} />`
      }
    <//>
    <${LineChart}
      label=${`${title} by epoch`}
      series=${[...series, ...majority]}
      x=${{ title: "epoch", whole: true, domain: [first, first + axisEnd(last - first)] }}
      y=${{
        title,
        log,
        format: shares ? percent : undefined,
        domain: shares ? [0, 1] : domainOf([0].concat(...series.map(({ ys }) => ys)), log),
      }}
      write=${write}
      faintFrom=${epoch < last ? epoch : undefined}
      over=${dots}
      onPick=${offered("timeline") ? rewind : undefined}
    />
    ${samples.length > 0 && html`<p class="caption">Sample: ${samples.join(", ")} rows</p>`}`;
}
