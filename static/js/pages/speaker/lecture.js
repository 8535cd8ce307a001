// The tab that opened this window. pages/lessons/speakerWindow.js is the other side.
import { computed, signal } from "../../../vendor/ui.js";

const CALL_MS = 1000;
/** After this many calls with no reply, the tab is taken to show some other page. */
const PATIENCE = 3;

const opened = !!opener;
const heard = signal("null");
const unanswered = signal(0);
const closed = signal(false);

/** The last report. Null while no slide is on show. */
export const report = computed(
  () =>
    /** @type {import("../lessons/speakerWindow.js").Report | null} */ (JSON.parse(heard.value)),
);

/** Why this window cannot follow the lecture; empty while it does. */
export const trouble = computed(() => {
  if (closed.value)
    return opened
      ? "The lecture's tab has been closed. Open the lesson again, and press Notes there."
      : "This window follows no lecture. Open a lesson, and press Notes there.";
  return unanswered.value > PATIENCE
    ? "The lecture's tab is not on a lesson now. This window goes on when it is back."
    : "";
});

/** @param {string} [key] for the lecture to take as its own */
export const send = (key) => opener?.postMessage({ speaker: true, key }, location.origin);

addEventListener("message", ({ origin, source, data }) => {
  if (origin !== location.origin || source !== opener || !data?.report) return;
  heard.value = data.report;
  unanswered.value = 0;
});

// A tab that has been reloaded knows nothing of this window until it calls.
function call() {
  closed.value = !opener || opener.closed;
  unanswered.value++;
  send();
}
call();
setInterval(call, CALL_MS);
