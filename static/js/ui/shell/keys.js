// The keyboard, which is also what a clicker pretends to be.
import { signal, useEffect } from "../../../vendor/ui.js";
import { recall, store } from "../../base/storage.js";
import { offered } from "../../store/display.js";
import { stacked } from "../controls/size.js";
import { focusedByPointer } from "./focus.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys values of `KeyboardEvent.key`, letters in lower case, after "Ctrl+" and "Shift+"
 * @property {string} does
 * @property {() => unknown} run
 * @property {string} [control] it is off while this control is hidden
 */

/** Each make of clicker sends one pair of these. */
export const NEXT_KEYS = ["ArrowRight", "ArrowDown", "PageDown"];
export const BACK_KEYS = ["ArrowLeft", "ArrowUp", "PageUp"];

/** Speech input can type a letter by accident, so keys of one character can be switched off. */
export const letterKeys = signal(recall("localStorage", "letter-keys") !== false);

/** @param {boolean} on */
export function chooseLetterKeys(on) {
  letterKeys.value = on;
  store("localStorage", "letter-keys", on);
}

/** The box in the settings row in which Enter was the last thing pressed. @type {EventTarget | null} */
let entered = null;
addEventListener("pointerdown", () => (entered = null));
addEventListener("input", () => (entered = null));
addEventListener("focusin", () => (entered = null));
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof Element && target.closest(".setting")) entered = target;
});

/** Whether ↓ and ↑ are needed to scroll the page, or the box that has the focus. @param {Element} target */
const scrolls = (target) =>
  (stacked.value && !document.documentElement.hasAttribute("data-present")) ||
  (!focusedByPointer &&
    target.matches("[tabindex='0']") &&
    target.scrollHeight > target.clientHeight);

/** Whether the focused element has its own use for the key. @param {KeyboardEvent} event */
function belongsToTarget({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof Element) || key === "F5") return false;
  if (document.querySelector("dialog[open]")) return true;
  // Most clickers send these two, which must work wherever the focus was left.
  if (key === "PageDown" || key === "PageUp") return false;
  // Once Enter has handed a setting in, the arrows walk on; but not from one that was refused.
  const walksOn = target === entered && !target.matches(".sheet *, [aria-invalid=true]");
  if (walksOn && key.startsWith("Arrow")) return false;
  // A box that has handed its text in has nothing of its own to undo.
  if ((ctrlKey || metaKey) && /^[zy]$/i.test(key) && target.matches("[data-settled=true]"))
    return false;
  if (target.matches("input[type=text], textarea") || target.closest(".sheet")) return true;
  if (target.matches("input[type=range]")) return key.startsWith("Arrow");
  if ((key === "ArrowDown" || key === "ArrowUp") && scrolls(target)) return true;
  if (focusedByPointer) return false;
  if (target.matches("select")) return key !== "Escape";
  return key === " " && target.matches("button, input, summary, [role=button]");
}

/**
 * @param {Shortcut[]} shortcuts of two with the same key, the first counts
 * @param {{first?: boolean}} [options] `first` puts these before the page's other shortcuts
 */
export function useKeys(shortcuts, { first = false } = {}) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      if (event.defaultPrevented || event.altKey || belongsToTarget(event)) return;
      const control =
        event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
      const name = control + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
      if (!letterKeys.value && /^\S$/.test(name)) return;
      const shortcut = shortcuts.find(({ keys }) => keys.includes(name));
      if (!shortcut || (shortcut.control && !offered(shortcut.control))) return;
      event.preventDefault();
      // Leaving a box hands in what was typed; leaving a button keeps Space from pressing it.
      const { target } = event;
      if (target instanceof HTMLElement && (target.matches("input[type=text]") || name === " "))
        target.blur();
      shortcut.run();
    }
    addEventListener("keydown", press, first);
    return () => removeEventListener("keydown", press, first);
  }, [shortcuts]);
}
