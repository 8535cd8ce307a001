// The room on screen: its menu, the box for a code, and its part of the row of buttons.
import { html, signal, useState } from "../../../../vendor/ui.js";
import { SERVERLESS } from "../../../base/site.js";
import { presenting, roomCode, showInvitation } from "../../../features/present/mode.js";
import { inTurn } from "../../../store/requests.js";
import { Dialog } from "../../../ui/controls/Dialog.js";
import { Menu } from "../../../ui/controls/Menu.js";
import { following, isSame, mine, posed } from "../asking.js";
import { isSent, maySend, send } from "../crowd/sending.js";
import { sent } from "./ballot.js";
import { explore, joined, joinRoom, leaveRoom, lecture, openInRoom, rejoin } from "./following.js";
import { endRoom, lastRoom, leadAgain, openRoom } from "./leading.js";
import { showing } from "../player.js";

/** Null while the box for a code is closed. */
const joining = signal(/** @type {{typed: string, problem?: string} | null} */ (null));

/** @param {string} typed a code; without one, the box asks for it */
export async function join(typed) {
  const problem = typed ? await joinRoom(typed) : "";
  joining.value = problem === undefined ? null : { typed, problem };
}

/** Opens a room, or shows how to join the one that is open. */
export const invite = () => (roomCode.value ? showInvitation() : !joined.value && openRoom());

export function JoinBox() {
  if (!joining.value) return null;
  const { typed, problem } = joining.value;
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    join(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("code")));
  }
  return html`<${Dialog} title="Join a room" onClose=${() => (joining.value = null)}>
    <form class="join" onSubmit=${submit}>
      <label>
        The code on the projector
        <input
          type="text"
          name="code"
          defaultValue=${typed}
          required
          autofocus
          maxlength="20"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck=${false}
        />
      </label>
      ${problem && html`<p role="alert"><b>${problem}</b></p>`}
      <button class="primary">Join</button>
      <p data-tone="quiet">Your answers carry no name.</p>
    </form>
  <//>`;
}

function EndRoom() {
  const [asked, setAsked] = useState(false);
  return html`<button onClick=${asked ? endRoom : () => setAsked(true)}>
    ${asked ? "Yes, end it and delete its answers" : "End the room…"}
  </button>`;
}

function RoomChoices() {
  const last = lastRoom.value;
  if (joined.value)
    return html`<button data-closes onClick=${leaveRoom}>Leave room ${joined.value}</button>`;
  if (roomCode.value)
    return html`<button data-closes onClick=${invite}>Show the code, ${roomCode.value}</button><${EndRoom} />`;
  return html`<button data-closes onClick=${() => join("")}>Join with a code…</button>
    <button data-closes onClick=${invite}>Open a room for phones to follow</button>
    ${last && html`<button data-closes onClick=${leadAgain}>Lead room ${last.code} again</button>`}`;
}

export const RoomMenu = () =>
  !SERVERLESS && html`<${Menu} label="Room"><div class="choices"><${RoomChoices} /></div><//>`;

/** On the projector. Whoever comes late reads the code here. */
export function RoomButton() {
  if (SERVERLESS || joined.value || !(presenting.value || roomCode.value)) return null;
  return html`<button title="Phones follow the slides and answer (J)" onClick=${invite}>
    ${roomCode.value ? html`Room <b>${roomCode.value}</b>` : "Open a room"}
  </button>`;
}

/** Whether the network or the rate on screen is not yet this student's answer. */
const isUnsent = () => maySend.value && !isSent.value;

function progress() {
  if (!lecture.value?.slide) return "Waiting for the lecturer";
  if (!posed.value) return "Following the lecturer";
  const isCounted = isSame(sent.value[posed.value.id], mine.value);
  if (openInRoom.value !== posed.value.id) {
    if (isCounted) return "Closed. Your answer was counted";
    return mine.value ? "Closed before this answer came" : "Closed";
  }
  if (!mine.value) return "Give your answer";
  if (isUnsent()) return "Change not sent";
  return isCounted ? "✓ Sent. You may still change it" : "Sending…";
}

/** On a phone in a room: how its answer stands, and the way out and back. */
export function Follower() {
  if (!joined.value) return null;
  if (!following.value) {
    const isAsked = !!showing.value && openInRoom.value === posed.value?.id;
    return html`<div class="follower away">
      ${isAsked && html`<b role="status">${progress()}</b>`}
      <button class="primary" onClick=${rejoin}>
        Back to the lecture${openInRoom.value && !isAsked && ": a question is open"}
      </button>
    </div>`;
  }
  return html`<div class="follower">
    <b role="status">${progress()}</b>
    ${isUnsent() && html`<button class="primary" onClick=${() => inTurn(send)}>Send</button>`}
    ${showing.value && html`<button title="Go on by yourself for a while" onClick=${explore}>Explore</button>`}
  </div>`;
}
