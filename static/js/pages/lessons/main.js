// The lessons' page. The list and every slide are one page, so that full screen lasts.
import { html } from "../../../vendor/ui.js";
import { Menu } from "../../ui/controls/Menu.js";
import { PresentButton } from "../../features/present/PresentButton.js";
import { DisplayMenu } from "../../features/display/DisplayMenu.js";
import { mount } from "../../ui/shell/mount.js";
import { offered } from "../../store/display.js";
import { togglePlay } from "../../store/play.js";
import { BACK_KEYS, NEXT_KEYS, useKeys } from "../../ui/shell/keys.js";
import { LAB_KEYS } from "../../features/playback/keys.js";
import { SERVERLESS } from "../../base/site.js";
import { startFollowing } from "./room/following.js";
import { startLeading } from "./room/leading.js";
import { List } from "./List.js";
import {
  back,
  begin,
  followAddress,
  goTo,
  next,
  showing,
  showList,
  skip,
  solved,
  toLab,
} from "./player.js";
import { openHandout } from "./printing.js";
import { Prose } from "./Prose.js";
import { invite, join, JoinBox, RoomMenu } from "./room/Room.js";
import { Slide } from "./Slide.js";
import { NotesButton, openSpeakerWindow } from "./speakerWindow.js";
import { check } from "./Task.js";

/** @typedef {import("../../ui/shell/keys.js").Shortcut} Shortcut */

/** @type {Shortcut[]} */
const ROOM_KEYS = SERVERLESS
  ? []
  : [{ keys: ["j"], does: "Open a room for phones to join", run: invite }];
/** @type {Shortcut[]} */
const SLIDE_KEYS = [
  { keys: NEXT_KEYS, does: "Next", run: next },
  { keys: BACK_KEYS, does: "Back", run: back },
  { keys: ["]"], does: "Next slide", run: () => skip(1) },
  { keys: ["["], does: "Slide before", run: () => skip(-1) },
  { keys: ["Home"], does: "Start the slide again", run: () => skip(0) },
  { keys: ["c"], does: "Check the task", run: check },
  { keys: ["l"], does: "Open in the Lab", run: toLab },
  { keys: ["o"], does: "All lessons", run: showList },
  { keys: ["n"], does: "Notes, in the presenter's window", run: openSpeakerWindow },
  { keys: ["Ctrl+p"], does: "Print as a handout", run: openHandout },
  ...ROOM_KEYS,
  // Some clickers send a space.
  {
    keys: [" "],
    does: "Play if offered, or else Next",
    run: () => (offered("play") ? togglePlay() : next()),
  },
  ...LAB_KEYS.filter(({ control }) => !["next", "back", "play"].includes(control ?? "")).map(
    (key) => (key.keys[0].startsWith("Ctrl") ? { ...key, control: "weights" } : key),
  ),
];
/** @type {Shortcut[]} */
const LIST_KEYS = [
  { keys: NEXT_KEYS, does: "First lesson", run: begin },
  { keys: BACK_KEYS, does: "Back to the last slide", run: back },
  ...ROOM_KEYS,
];

const keysNow = () => (showing.value ? SLIDE_KEYS : LIST_KEYS);

function Page() {
  useKeys(keysNow());
  return showing.value ? html`<${Slide} showing=${showing.value} />` : html`<${List} />`;
}

/** @param {{showing: import("./slides.js").Showing}} props */
const SlidesMenu = ({ showing: { lesson, index: shown } }) =>
  html`<${Menu} label="Slides">
    <div class="choices slides">
      <h3><${Prose} nodes=${lesson.heading} /></h3>
      ${lesson.slides.map(
        ({ heading, optional }, index) =>
          html`<button data-closes aria-current=${index === shown} onClick=${() => goTo(lesson.slug, index)}>
            <span>${index + 1}. <${Prose} nodes=${heading} />${optional && " (optional)"}</span>
          </button>`,
      )}
      <button data-closes onClick=${openHandout}>Print as a handout…</button>
      <button data-closes onClick=${showList}>‹ All lessons</button>
    </div>
  <//>`;

function Actions() {
  const now = showing.value;
  const pinned = now && Object.keys(now.slide.notation).length > 0;
  return html`${now && html`<${NotesButton} /><${SlidesMenu} showing=${now} />`}
    ${!now && html`<button onClick=${openHandout}>Handouts</button>`}
    <${RoomMenu} /><${JoinBox} />
    <${DisplayMenu} remark=${pinned && "Each slide starts in the notation that its text uses."} />
    <${PresentButton} keys=${keysNow()} />`;
}

addEventListener("popstate", followAddress);
const invitedTo = new URLSearchParams(location.search).get("room");
await followAddress();
startLeading();
startFollowing();
if (invitedTo !== null && !SERVERLESS) {
  // A reload must not bring back a student who has left.
  history.replaceState(null, "", location.pathname + location.hash);
  join(invitedTo);
}
if (solved.value) check();
mount(html`<${Page} />`, html`<${Actions} />`);
