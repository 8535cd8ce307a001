// The buttons that move a run along, its speed, and its timeline.
import { computed, html } from "../../../vendor/ui.js";
import { Slider } from "../../ui/controls/fields.js";
import { whole } from "../../base/numbers.js";
import { useAnnouncement } from "../../ui/shell/announce.js";
import { chooseSpeed, offered, unitsShow } from "../../store/display.js";
import { reset } from "../../store/edits.js";
import { notch, speed, SPEEDS, togglePlay } from "../../store/play.js";
import { sketch } from "../../store/sketches.js";
import { experiment, outline, playing, present, walk } from "../../store/state.js";
import { back, canGoBack, epoch, next, rewind, step } from "../../store/stepping.js";
import { firstEpoch, lastEpoch } from "../../store/timeline.js";

/** The button that a newcomer should press. */
const suggested = computed(() =>
  playing.value || (unitsShow.value === "maps" && !walk.value) ? "play" : "next",
);

/** @param {{name: string, hint: string, children: unknown} & Record<string, unknown>} props */
export const Button = ({ name, hint, children, ...attributes }) =>
  offered(name) &&
  html`<button class="${name} ${suggested.value === name ? "primary" : ""}" title=${hint} ...${attributes}>
    ${children}
  </button>`;

/** @param {{onNext?: () => unknown, onBack?: () => unknown}} props a page's own Next and Back */
export function Buttons({ onNext = next, onBack }) {
  return html`<div class="buttons">
    <${Button} name="reset" hint="Back to the starting weights (R)" onClick=${reset}>Reset<//>
    <${Button}
      name="back"
      hint="One moment back (←)"
      aria-disabled=${!onBack && !canGoBack.value}
      onClick=${() => (onBack ?? back)()}
    >
      <span aria-hidden="true">‹ </span>Back
    <//>
    <${Button} name="next" hint="One moment on (→)" onClick=${() => onNext()}>Next<span aria-hidden="true"> ›</span><//>
    <${Button} name="step" hint="Finish this pattern (S)" onClick=${step}>Step<//>
    <${Button} name="epoch" hint="Finish this epoch (E)" onClick=${() => epoch()}>Epoch<//>
    <${Button} name="play" hint="Play or pause (Space)" onClick=${togglePlay}>${playing.value ? "Pause" : "Play"}<//>
  </div>`;
}

export function Speed() {
  if (!offered("speed")) return null;
  return html`<div class="speed">
    <div><span data-tone="quiet">Speed</span>${speed.value.label}</div>
    <${Slider}
      label="Speed"
      min="0"
      max=${SPEEDS.length - 1}
      value=${notch.value}
      aria-valuetext=${speed.value.label}
      onChange=${chooseSpeed}
    />
  </div>`;
}

export function Timeline() {
  const { state } = experiment.value;
  const { epoch: done, pattern } = sketch.value ?? state;
  const rows = outline.value.training_rows;
  // With one row, a pattern is an epoch and needs no number of its own.
  const place =
    walk.value?.row || rows === 1 ? null : (walk.value?.trace.place ?? (pattern || null));
  // An epoch's last pattern still belongs to it, although the state has moved on.
  const count = walk.value && place !== null ? present.value.experiment.state.epoch : done;
  const [first, last] = [firstEpoch.value, lastEpoch.value];
  useAnnouncement(!playing.value && !walk.value && `Epoch ${state.epoch}`);
  return html`<div class="timeline">
    <div>
      <span><span data-tone="quiet">Epoch </span><b data-testid="epoch">${count}</b></span>
      ${
        place !== null &&
        html`<span>
        <span data-tone="quiet">Pattern </span>
        <b>${whole(place + 1)} of ${whole(rows)}</b>
      </span>`
      }
    </div>
    ${
      offered("timeline") &&
      html`<${Slider}
      label="Timeline"
      title="Drag back to an earlier epoch"
      min=${first}
      max=${last}
      disabled=${first === last}
      value=${state.epoch}
      aria-valuetext=${`epoch ${state.epoch} of ${last}`}
      onChange=${rewind}
    />`
    }
  </div>`;
}

export const Playback = () =>
  html`<div class="playback"><${Buttons} /><${Speed} /><${Timeline} /></div>`;
