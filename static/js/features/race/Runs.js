// A race on screen: error curves, paths, decision maps, a table and the buttons. It fills its parent.
import { html, useEffect } from "../../../vendor/ui.js";
import { Slider } from "../../ui/controls/fields.js";
import { goWith } from "../navigation/handoff.js";
import { fixed } from "../../store/decimals.js";
import { counted, typed, whole } from "../../base/numbers.js";
import { CurveThroughPatterns } from "../../ui/plot/CurveThroughPatterns.js";
import { DecisionMap } from "../../ui/plot/DecisionMap.js";
import { domainOf } from "../../ui/plot/frame.js";
import { LineChart } from "../../ui/plot/LineChart.js";
import { markPath, seriesColour, seriesDash } from "../../ui/plot/marks.js";
import { BACK_KEYS, NEXT_KEYS } from "../../ui/shell/keys.js";
import { hasPaths } from "./ground.js";
import { Paths } from "./Paths.js";
import { lettered, letters } from "../../store/names.js";

/** @import {Race, Runner} from "./race.js" */

/** How far the curves' axis reaches above the starting error. */
const REACH = 100;
/** More runs than this are named in the table alone, to leave the curves their room. */
const MOST_NAMED_TWICE = 4;

/** A run's line and mark, as the plots draw them. @param {{index: number}} props */
const Swatch = ({ index }) =>
  html`<svg
    class="swatch"
    viewBox="-22 -8 44 16"
    aria-hidden="true"
    style=${{ color: `var(--${seriesColour(index)})` }}
  >
    <path class="line" d="M-22,0H22" stroke-dasharray=${seriesDash(index)} /><path d=${markPath(index, 5.5)} />
  </svg>`;

/** @param {Runner} run @param {number} target */
function outcomeOf({ status, reached, curve, metrics: { error }, state }, target) {
  if (status === "diverged") return `diverged in epoch ${whole(state.epoch + 1)}`;
  if (reached !== undefined) return error <= target ? "reached" : "reached, then rose";
  if (status === "stopped") return `stopped at epoch ${whole(state.epoch)}`;
  if (state.epoch === 0) return "";
  const half = Math.max(
    0,
    curve.findLastIndex(({ epoch }) => epoch <= state.epoch / 2),
  );
  if (curve.slice(half).every((each) => Math.abs(each.error - error) <= error / 100)) return "flat";
  return error > curve[half].error ? "rising" : "falling";
}

/** @param {{race: Race, named: boolean}} props `named`: the legend names the runs */
function Curves({ race, named }) {
  const { runs, epochs, target } = race.comparison;
  const series = race.standing.value.runs.map(({ curve }, i) => ({
    label: runs[i].label,
    xs: curve.map(({ epoch }) => epoch),
    ys: curve.map(({ error }) => error),
    colour: seriesColour(i),
    dash: seriesDash(i),
  }));
  const keys = named ? series.map(({ label, colour, dash }) => ({ label, colour, dash })) : [];
  if (target > 0) keys.push({ label: `target ${typed(target)}`, colour: "quiet", dash: "1 5" });
  const highest = REACH * Math.max(...series.map(({ ys }) => ys[0]));
  const errors = series.flatMap(({ ys }) => ys.map((y) => Math.min(y, highest)));
  /** @param {import("../../ui/plot/frame.js").Frame} frame */
  const marks = (frame) => html`
    ${target > 0 && html`<path class="target" d=${`M${frame.left},${frame.y(target)}H${frame.right}`} />`}
    ${series.map(({ xs, ys, colour }, i) => {
      // A log scale has no place for 0, so that lies on the axis.
      const error = Math.max(ys[ys.length - 1], frame.y.domain()[0]);
      const [x, y] = [frame.x(xs[xs.length - 1]), frame.y(error)];
      return (
        y >= frame.top &&
        html`<path
          class="ball"
          transform=${`translate(${x},${y})`}
          d=${markPath(i, 0.36 * frame.rem)}
          style=${{ color: `var(--${colour})` }}
        />`
      );
    })}`;
  return html`<${LineChart}
    label="Error by epoch"
    series=${series}
    legend=${keys}
    x=${{ title: "epoch", whole: true, domain: [0, epochs] }}
    y=${{ title: lettered("E (log scale)"), log: true, domain: domainOf([...errors, target / 2], true) }}
    over=${marks}
    onPick=${race.seek}
  />`;
}

/** @param {{race: Race}} props */
const Maps = ({ race }) =>
  html`<div class="maps" data-count=${race.starts.length}>
    ${race.standing.value.runs.map(
      ({ views, outline }, i) =>
        (views.map || views.curve) &&
        html`<div>
          <${views.map ? DecisionMap : CurveThroughPatterns}
            label=${`${views.map ? "Decision map" : "Fitted curve"} of ${race.comparison.runs[i].label}`}
            ...${views.map ? { map: views.map, bare: true } : { curve: views.curve }}
            data=${race.starts[i].data}
            outline=${outline}
            testRows=${views.test_rows}
          />
          <p title=${race.comparison.runs[i].label}>
            <${Swatch} index=${i} /><span>${race.comparison.runs[i].label}</span>
          </p>
        </div>`,
    )}
  </div>`;

/** @param {{race: Race, opens: boolean}} props */
function Table({ race, opens }) {
  const { runs, target } = race.comparison;
  return html`<table class="figures">
    <thead>
      <tr><th>run</th><th>epochs to target</th><th>${letters.value.E}</th><th>outcome</th>${opens && html`<td />`}</tr>
    </thead>
    <tbody>
      ${race.standing.value.runs.map(
        (run, i) => html`<tr>
          <th scope="row" title=${runs[i].label}><${Swatch} index=${i} />${runs[i].label}</th>
          <td>${run.reached === undefined ? "–" : whole(run.reached)}</td>
          <td>${fixed(run.metrics.error)}</td>
          <td>${outcomeOf(run, target)}</td>
          ${
            opens &&
            html`<td>
              <button
                class="small"
                aria-label=${`Open ${runs[i].label} in the Lab`}
                onClick=${() => goWith("", race.workOf(i))}
              >Open</button>
            </td>`
          }
        </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {{race: Race}} props */
function Controls({ race }) {
  const { epochs } = race.comparison;
  const { epoch } = race.standing.value;
  const stride = counted(race.stride, "epoch");
  const rushing = race.busy.value && !race.playing.value && race.goal.value - epoch > race.stride;
  return html`<div class="playback">
    <div class="buttons">
      <button title="Back to the start (R)" onClick=${() => race.seek(0)}>Reset</button>
      <button title=${`${stride} back (←)`} aria-disabled=${epoch === 0} onClick=${race.back}>
        <span aria-hidden="true">‹ </span>Back
      </button>
      <button title=${`${stride} on (→)`} aria-disabled=${epoch === epochs} onClick=${race.next}>
        Next<span aria-hidden="true"> ›</span>
      </button>
      <button class="play primary" title="Play or pause (Space)" onClick=${race.togglePlay}>
        ${race.playing.value ? "Pause" : "Play"}
      </button>
      <button title="To the last epoch (End)" onClick=${() => (rushing ? race.pause() : race.seek(epochs))}>
        ${rushing ? "Cancel" : "Finish"}
      </button>
    </div>
    <div class="timeline">
      <div>
        <span>
          <span data-tone="quiet">Epoch </span>
          <b data-testid="epoch">${epoch}</b>
          <span data-tone="quiet"> of ${whole(epochs)}</span>
        </span>
      </div>
      <${Slider}
        label="Timeline"
        min="0"
        max=${epochs}
        value=${race.playing.value ? epoch : race.goal.value}
        onChange=${race.seek}
      />
    </div>
  </div>`;
}

/**
 * @param {{race: Race, controls?: boolean, opens?: boolean}} props without `opens` it is compact:
 *   no run has an Open button, and the table is the curves' legend
 */
export function Runs({ race, controls = true, opens = true }) {
  useEffect(() => () => void race.pause(), [race]);
  const { show = ["curves", "paths", "maps", "table"] } = race.comparison;
  /** @param {string} name @param {unknown} content */
  const part = (name, content) =>
    show.includes(name) && html`<div key=${name} class="card part-${name}">${content}</div>`;
  const paths = hasPaths(race) && part("paths", html`<${Paths} race=${race} />`);
  const maps = race.hasMaps && part("maps", html`<${Maps} race=${race} />`);
  const table = part("table", html`<${Table} race=${race} opens=${opens} />`);
  return html`<div class="race">
    <div class="pictures">
      ${part(
        "curves",
        html`<${Curves} race=${race} named=${!table || (opens && race.starts.length <= MOST_NAMED_TWICE)} />`,
      )}
      ${paths || maps}
    </div>
    ${(table || (paths && maps)) && html`<div class="results">${table}${paths && maps}</div>`}
    ${controls && html`<${Controls} race=${race} />`}
  </div>`;
}

/** The keys of a race, for `useKeys`. @param {Race} race @returns {import("../../ui/shell/keys.js").Shortcut[]} */
export const raceKeys = (race) => [
  { keys: NEXT_KEYS, does: "Next", run: race.next },
  { keys: BACK_KEYS, does: "Back", run: race.back },
  { keys: [" "], does: "Play or pause", run: race.togglePlay },
  { keys: ["e"], does: "One epoch", run: () => race.seek(race.standing.value.epoch + 1) },
  { keys: ["r"], does: "Reset", run: () => race.seek(0) },
  { keys: ["End"], does: "Finish", run: () => race.seek(race.comparison.epochs) },
];
