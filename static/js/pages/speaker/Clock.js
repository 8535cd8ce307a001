// The time of day, and how long the lecture has run.
import { effect, html, signal } from "../../../vendor/ui.js";
import { recall, store } from "../../base/storage.js";

const now = signal(Date.now());
const began = signal(Number(recall("sessionStorage", "lecture-began")) || now.value);
effect(() => store("sessionStorage", "lecture-began", began.value));
setInterval(() => (now.value = Date.now()), 500);

export function Clock() {
  const seconds = Math.max(0, Math.floor((now.value - began.value) / 1000));
  const elapsed = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return html`<div class="clock">
    <b role="timer" aria-label="Minutes so far">${elapsed}</b>
    <button onClick=${() => (began.value = now.value = Date.now())}>Reset timer</button>
    <time>${new Date(now.value).toLocaleTimeString([], { timeStyle: "short" })}</time>
  </div>`;
}
