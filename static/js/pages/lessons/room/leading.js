// Leading a room: it is told where the lecture stands, and asked for the class's answers.
import { batch, computed, effect, signal } from "../../../../vendor/ui.js";
import { Refusal } from "../../../base/refusal.js";
import { sleep } from "../../../base/sleep.js";
import { recall, store } from "../../../base/storage.js";
import { call } from "../../../base/transport.js";
import { roomCode, showInvitation } from "../../../features/present/mode.js";
import { notation } from "../../../store/display.js";
import { showProblem } from "../../../store/state.js";
import { closeQuestion, gathered, isOpen, leading, posed } from "../asking.js";
import { catchUp, isTold, presses, replaying, showing } from "../player.js";
import { placeOf } from "../slides.js";

/** @typedef {{code: string, key: string}} Room */

const COUNT_EVERY_MS = 500;

/** The room that this tab leads. */
const room = signal(/** @type {Room | null} */ (null));
/** The room that this browser opened last. Another tab can take it up if that one was closed. */
export const lastRoom = signal(/** @type {Room | null} */ (recall("localStorage", "room")));

/** @param {Room | null} next */
function lead(next) {
  store("sessionStorage", "leads", next);
  batch(() => {
    room.value = next;
    roomCode.value = next?.code ?? null;
    leading.value = !!next;
    gathered.value = null;
  });
}

/** @param {Room | null} kept */
function remember(kept) {
  store("localStorage", "room", (lastRoom.value = kept));
}

/** @param {Room} ended */
function forget({ code }) {
  if (room.value?.code === code) lead(null);
  if (lastRoom.value?.code === code) remember(null);
}

/**
 * @param {Room} to
 * @param {string} method
 * @param {string} [path]
 * @param {string} [body]
 * @returns {Promise<any>} nothing after a refusal, which is shown
 */
async function tell(to, method, path = "", body) {
  try {
    return await call(`rooms/${to.code}${path}`, body, { method, key: to.key });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "not_found") return void showProblem(error.message);
    if (method !== "DELETE") showProblem(`Room ${to.code} has ended. The slides go on without it.`);
    forget(to);
  }
}

export async function openRoom() {
  try {
    const opened = await call("rooms", {});
    remember(opened);
    lead(opened);
    await showInvitation();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showProblem(error.message);
  }
}

/** It goes to where the room stands first, so that the phones stay there. */
export async function leadAgain() {
  const kept = lastRoom.value;
  /** @type {Api.Schemas["RoomScreen"] | undefined} */
  const screen = kept && (await tell(kept, "GET"));
  if (!screen) return;
  await catchUp(
    () => screen,
    () => screen.question?.closed && closeQuestion(),
  );
  lead(kept);
}

/** Deletes it from the server, with its answers. */
export function endRoom() {
  const ending = room.value;
  if (!ending) return;
  forget(ending);
  return tell(ending, "DELETE");
}

/** The question on show, as a room takes it. */
function asked() {
  if (!posed.value) return undefined;
  const { id, question } = posed.value;
  return {
    id,
    closed: !isOpen.value,
    // Phones have the words. Those change with the notation, which must not make it a new question.
    choices: question.choices?.map((_, index) => String(index + 1)),
    number: question.takes === "number" || undefined,
    weights: question.weights,
  };
}

const standing = computed(() => {
  if (!showing.value) return JSON.stringify({ slide: null, press: 0 });
  const slide = placeOf(showing.value);
  return JSON.stringify({
    slide,
    press: presses.value,
    told: isTold.value,
    notation: notation.value,
    question: asked(),
  });
});

/** The question as the room has it. It is closed there before the last count is taken. */
const questionTold = signal("");
/** @type {{to?: Room, body?: string}} */
let told = {};
let telling = false;

/** One request at a time, so that an old place cannot overtake a newer one. */
async function tellStanding() {
  if (telling) return;
  telling = true;
  // One press changes several signals, and the room needs only where they end.
  await sleep(0);
  while (
    room.value &&
    !replaying.value &&
    (told.to !== room.value || told.body !== standing.value)
  ) {
    const [to, body] = [room.value, standing.value];
    told = { to, body };
    await tell(to, "PUT", "", body);
    questionTold.value = JSON.stringify(JSON.parse(body).question) ?? "";
  }
  telling = false;
}

/** @param {Room} from @param {() => boolean} isWanted */
async function gather(from, isWanted) {
  while (isWanted()) {
    const reply = await tell(from, "GET", "/answers");
    if (!reply || !isWanted()) return;
    if (reply.question === posed.value?.id) gathered.value = reply;
    if (!isOpen.value) return;
    await sleep(COUNT_EVERY_MS);
  }
}

/** Call it once the first slide is on show. After a reload, the tab leads its room as before. */
export function startLeading() {
  lead(recall("sessionStorage", "leads"));
  effect(() => {
    void [room.value, standing.value, replaying.value];
    tellStanding();
  });
  effect(() => {
    const from = room.value;
    let wanted = !!questionTold.value && !!posed.value;
    if (from) gather(from, () => wanted);
    return () => void (wanted = false);
  });
}
