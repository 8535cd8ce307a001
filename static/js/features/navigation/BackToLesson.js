// The way back from the Lab or Compare, shown only in a tab that came from a lesson or a room.
import { html } from "../../../vendor/ui.js";
import { ROOT } from "../../base/site.js";
import { recall } from "../../base/storage.js";
import { useKeys } from "../../ui/shell/keys.js";

/**
 * @typedef {object} WayBack
 * @property {string} slug
 * @property {number} index the slide
 * @property {number} clicks made on it
 * @property {Api.Work | Api.GraphWork} [experiment] as the user had changed it since the last click
 * @property {(Api.Work | Api.GraphWork | undefined)[]} [earlier] the same before each click
 * @property {boolean} [solved] its task
 * @property {boolean} [closed] its question
 * @property {{comparison: import("../race/race.js").Comparison, epoch: number}} [race] for Compare
 */

/** @returns {WayBack | null} */
export const wayBack = () => recall("sessionStorage", "lesson");

/** @param {string} slug @param {number} index */
export const addressOf = (slug, index) => `${ROOT}lessons/${encodeURIComponent(slug)}#${index + 1}`;

/** The room that this tab has joined. @returns {{code: string, away: boolean} | null} */
export const roomJoined = () => recall("sessionStorage", "joined");

function goBack() {
  const [way, room] = [wayBack(), roomJoined()];
  if (room) location.assign(`${ROOT}join/${room.code}`);
  else if (way) location.assign(addressOf(way.slug, way.index));
}

const KEYS = [{ keys: ["l"], does: "Back to the lesson", run: goBack }];

export function BackToLesson() {
  useKeys(KEYS);
  if (!wayBack() && !roomJoined()) return null;
  const [label, short] = roomJoined()
    ? ["Back to the lecture", "Lecture"]
    : ["Back to the lesson", "Lesson"];
  return html`<button
    class="back-to-lesson ${roomJoined() ? "to-room" : ""}"
    aria-label=${label}
    title="${label} (L)"
    onClick=${goBack}
  >
    <span aria-hidden="true">‹</span><span class="in-full">${label}</span><span class="in-short">${short}</span>
  </button>`;
}
