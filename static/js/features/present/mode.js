// Present mode: full screen, larger, slower, and with no bar or settings.
// It lasts from page to page in one tab.
import { effect, signal } from "../../../vendor/ui.js";
import { qrCode } from "../../base/calls.js";
import { ROOT } from "../../base/site.js";
import { call } from "../../base/transport.js";
import { slowDown } from "../../store/clock.js";
import { chooseTheme, theme } from "../../store/preferences.js";
import { recall, store } from "../../base/storage.js";

export const presenting = signal(recall("sessionStorage", "present") === true);
/** What lies over the page. */
export const cover = signal(/** @type {"blank" | "invitation" | "keys" | null} */ (null));
/** The code of the room that this tab leads. */
export const roomCode = signal(/** @type {string | null} */ (null));
/** What the class types or scans to get here. */
export const invitation = signal(/** @type {{address: string, picture: string} | null} */ (null));

const root = document.documentElement;
/** The pointer brings the bar back within this many pixels of the top. */
const EDGE = 14;

effect(() => {
  root.toggleAttribute("data-present", presenting.value);
  store("sessionStorage", "present", presenting.value);
  slowDown(presenting.value);
});

/** A browser may refuse, as on a phone or in a frame; the rest of the mode works all the same. */
function fillScreen() {
  if (!document.fullscreenElement) root.requestFullscreen?.().catch(() => {});
}

/** @returns {Promise<boolean>} whether there is one: a room is open, or the server has --classroom */
export async function showInvitation() {
  /** @type {Api.Schemas["Address"]} */
  const { classroom_url } = await call("address");
  const code = roomCode.value;
  const site = classroom_url ?? (code && ROOT.href);
  if (!site) return false;
  const address = site.replace(/\/$/, "") + (code ? "/join" : "");
  invitation.value = { address, picture: await qrCode(code ? `${address}/${code}` : site) };
  cover.value = "invitation";
  return true;
}

export const showKeys = () => (cover.value = "keys");

export function togglePresent() {
  presenting.value = !presenting.value;
  root.removeAttribute("data-bar");
  if (!presenting.value) return void (document.fullscreenElement && document.exitFullscreen());
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  fillScreen();
  // Once a lecture is enough; the A key shows it again.
  if (!recall("sessionStorage", "room-shown"))
    showInvitation().then((shown) => store("sessionStorage", "room-shown", shown));
}

// Going to another page ends full screen too, and must not end the mode.
let leaving = false;
addEventListener("beforeunload", () => (leaving = true));
addEventListener("pageshow", () => {
  leaving = false;
  presenting.value = recall("sessionStorage", "present") === true;
});
document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement && !leaving) presenting.value = false;
  leaving = false;
});

/** Another window needs the screen. The mode goes on, and the next key here fills the screen again. */
export function makeRoomForWindow() {
  if (!document.fullscreenElement) return;
  leaving = true;
  document.exitFullscreen();
}

for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
  addEventListener(type, ({ clientY, target }) => {
    const overBar = target instanceof Element && !!target.closest(".site, .lab > .settings");
    const near = clientY < (type === "pointerdown" ? 2 * EDGE : EDGE);
    if (presenting.value) root.toggleAttribute("data-bar", overBar || near);
  });
}

// A slider or a plot that kept the focus would take the clicker's arrows for itself.
addEventListener("pointerup", () => {
  const held = /** @type {HTMLElement | null} */ (document.activeElement);
  if (presenting.value && held?.matches("#page :is([type=range], [tabindex])")) held.blur();
});

addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const covered = cover.value === "blank" || cover.value === "invitation";
    if (covered) {
      cover.value = null;
      event.stopPropagation();
      event.preventDefault();
    }
    if (!presenting.value) return;
    // A button of the bar that kept the focus would bring the bar back over the slide.
    const held = /** @type {HTMLElement | null} */ (document.activeElement);
    if (
      /^(Page|Arrow)/.test(event.key) &&
      held?.matches(".site button:not([aria-expanded=true], .sheet *)")
    )
      held.blur();
    // A browser gives full screen back on a new page only at a key or a click.
    // A key that is spent on that can open no window, as N must.
    if (!/^(Escape|p|n)$/i.test(event.key)) fillScreen();
    else if (event.key === "Escape" && !covered && !document.querySelector("dialog, .sheet"))
      presenting.value = event.target instanceof HTMLInputElement;
  },
  true,
);

/** @type {import("../../ui/shell/keys.js").Shortcut[]} */
export const PRESENT_KEYS = [
  { keys: ["p"], does: "Present, or stop", run: togglePresent },
  // A clicker's button for starting a slide show sends F5.
  { keys: ["F5"], does: "Present", run: () => presenting.value || togglePresent() },
  { keys: ["b", "."], does: "Blank the screen", run: () => (cover.value = "blank") },
  {
    keys: ["t"],
    does: "Light or dark",
    run: () => chooseTheme(theme.value === "dark" ? "light" : "dark"),
  },
  { keys: ["a"], does: "The address for phones, if any", run: showInvitation },
  { keys: ["?"], does: "These keys", run: showKeys },
];
