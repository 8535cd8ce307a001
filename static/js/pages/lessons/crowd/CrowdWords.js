// Under a slide's text: how to answer with a network, a start or a rate, and then what became of the answers.
import { html } from "../../../../vendor/ui.js";
import { counted, typed } from "../../../base/numbers.js";
import { letters } from "../../../store/names.js";
import { inTurn } from "../../../store/requests.js";
import { steady } from "../../../store/state.js";
import { markPath } from "../../../ui/plot/marks.js";
import { following, leading, mayAnswer, mine, tally } from "../asking.js";
import { showing, strayed } from "../player.js";
import { Standing } from "../questions/Standing.js";
import { summaryOf } from "./fates.js";
import { asked, hasRolled, outcomes } from "./outcomes.js";
import { isSent, maySend, send } from "./sending.js";

/** @param {import("./outcomes.js").Asked} question */
function summary({ wants, epochs, target }) {
  if (!outcomes.value.length || (epochs && (!hasRolled.value || strayed.value))) return [];
  const goal = `${letters.value.E}\u00a0≤\u00a0${typed(target)}`;
  const lines = summaryOf(outcomes.value, wants, { goal, own: !tally.value });
  return epochs ? [{ words: `After ${counted(epochs, "epoch")}:` }, ...lines] : lines;
}

function advice() {
  if (!maySend.value)
    return mine.value
      ? "That is your start. You may move it."
      : "Tap a start, or use arrows and Enter.";
  // A task has its Check, and a phone in a room has Send at its foot.
  if (showing.value?.slide.task || following.value) return null;
  if (!mine.value) return "";
  return isSent.value ? "That is your answer." : "Not your answer yet.";
}

/** All that changes the room which these words take. */
export const crowdText = steady(() => ({
  counts: leading.value,
  advice: asked.value && mayAnswer.value ? advice() : null,
  fates: asked.value ? summary(asked.value) : [],
}));

/** @param {import("./fates.js").Look} look */
const mark = ({ colour, shape }) =>
  html`<svg viewBox="-8 -8 16 16" aria-hidden="true"><path d=${markPath(shape, 5.5)} fill="var(--${colour})" /></svg>`;

export function CrowdWords() {
  const { counts, advice, fates } = crowdText.value;
  if (fates.length)
    return html`<div class="fates">${fates.map(({ words, look }) => html`<p>${look && mark(look)}${words}</p>`)}</div>`;
  if (counts) return html`<div class="poll crowd"><${Standing} right=${null} /></div>`;
  return (
    advice !== null &&
    html`<div class="checking crowd">
      ${maySend.value && html`<button onClick=${() => inTurn(send)}>Answer with this</button>`}
      <span role="status" data-tone="quiet">${advice}</span>
    </div>`
  );
}
