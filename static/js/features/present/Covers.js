// What may lie over the page: a blank screen, the address for phones, or the list of keys.
import { html, signal } from "../../../vendor/ui.js";
import { Dialog } from "../../ui/controls/Dialog.js";
import { Toggle } from "../../ui/controls/fields.js";
import { capital } from "../../base/names.js";
import { offered } from "../../store/display.js";
import { chooseLetterKeys, letterKeys } from "../../ui/shell/keys.js";
import { cover, invitation, PRESENT_KEYS, roomCode } from "./mode.js";

/** The keys of the page on show. */
export const pageKeys = signal(/** @type {import("../../ui/shell/keys.js").Shortcut[]} */ ([]));

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowRight: "→",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowUp: "↑",
  PageDown: "Page Down",
  PageUp: "Page Up",
  Escape: "Esc",
  " ": "Space",
};

const close = () => (cover.value = null);

/** @param {string} key */
const keyName = (key) => KEY_NAMES[key] ?? key.split("+").map(capital).join("+");

function Keys() {
  const working = [...pageKeys.value, ...PRESENT_KEYS].filter(
    ({ control }) => !control || offered(control),
  );
  return html`<${Dialog} title="Keys" onClose=${close}>
    <dl class="keys">
      ${working.map(
        ({ keys, does }) =>
          html`<div><dt>${keys.map((key) => html`<kbd>${keyName(key)}</kbd>`)}</dt><dd>${does}</dd></div>`,
      )}
    </dl>
    <${Toggle} label="Single letters and signs work as keys" value=${letterKeys.value} onChange=${chooseLetterKeys} />
  <//>`;
}

const ONLY_HERE = ["localhost", "127.0.0.1", "[::1]"];

/** @param {{address: string, picture: string}} props */
const Invitation = ({ address, picture }) =>
  html`<div class="cover invitation" role="alert" onClick=${close}>
    <img src=${picture} alt="QR code of the address" />
    <div>
      <b>${address}</b>
      ${roomCode.value && html`<b class="code" data-testid="room-code">${roomCode.value}</b>`}
      ${
        ONLY_HERE.includes(new URL(address).hostname) &&
        html`<p>Only this computer can open that address. For phones, start Backprop Lab with --classroom.</p>`
      }
      <p data-tone="quiet">Any key goes on. A shows this again.</p>
    </div>
  </div>`;

export function Covers() {
  if (cover.value === "keys") return html`<${Keys} />`;
  if (cover.value === "blank")
    return html`<div class="cover blank" role="alert" onClick=${close}>
      <span class="for-readers">The screen is blank. Any key brings it back.</span>
    </div>`;
  return cover.value === "invitation" && html`<${Invitation} ...${invitation.value} />`;
}
