// Following a room: this screen keeps in step with the lecturer's, and hands in its answers.
import { batch, computed, effect, signal, untracked } from "../../../../vendor/ui.js";
import { Refusal } from "../../../base/refusal.js";
import { store } from "../../../base/storage.js";
import { call, watch } from "../../../base/transport.js";
import { roomJoined } from "../../../features/navigation/BackToLesson.js";
import { presenting } from "../../../features/present/mode.js";
import { slowDown } from "../../../store/clock.js";
import { showNotice, showProblem } from "../../../store/state.js";
import { answers, closeQuestion, following, pose, posed, reopenQuestion } from "../asking.js";
import { ballotFor, handIn, sent } from "./ballot.js";
import { buildsAnswer, catchUp, ownMoves, strayed } from "../player.js";

/** The code of the room that this tab has joined. */
export const joined = signal(/** @type {string | null} */ (null));
/** Where the lecturer stands. */
export const lecture = signal(/** @type {Api.Schemas["RoomScreen"] | null} */ (null));
/** The id of the question that the room takes answers to. */
export const openInRoom = computed(() => {
  const question = lecture.value?.question;
  return question && !question.closed ? question.id : null;
});

let listening = new AbortController();

const toFollow = () => (following.value ? lecture.value : null);

/** A program that leads a room may ask a question that is on no slide. */
function takeQuestion() {
  const asked = lecture.value?.question;
  if (!following.value) return;
  if (asked && asked.id !== posed.value?.id && !asked.weights) {
    const choices = asked.choices?.map((text) => [{ tag: "text", text }]);
    pose(asked.id, { takes: choices ? "choice" : "number", choices });
  }
  if (openInRoom.value === posed.value?.id) reopenQuestion();
  else closeQuestion();
}

/** @param {string} code */
async function listen(code) {
  // Another tab may have answered while this one slept.
  ({ answers: answers.value, sent: sent.value } = ballotFor(code));
  listening.abort();
  const { signal: abort } = (listening = new AbortController());
  try {
    await watch(`rooms/${code}`, (standing) => (lecture.value = standing), abort);
  } catch (error) {
    if (abort.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    leaveRoom();
    if (error.code !== "not_found") return showProblem(error.message);
    showNotice({ text: `Room ${code} has ended. You can go on by yourself.` });
  }
}

/** @param {string} code @param {boolean} away */
function enter(code, away) {
  batch(() => {
    joined.value = code;
    lecture.value = null;
    following.value = !away;
    listen(code);
  });
}

/** @param {string} typed @returns {Promise<string | undefined>} why it failed */
export async function joinRoom(typed) {
  const code = typed.toUpperCase().replace(/[^A-Z0-9]/g, "");
  if (!code) return "Type the code that the projector shows.";
  try {
    await call(`rooms/${code}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.reason;
  }
  enter(code, false);
}

export function leaveRoom() {
  listening.abort();
  batch(() => {
    joined.value = lecture.value = null;
    following.value = false;
  });
}

export const explore = () => (following.value = false);
export const rejoin = () => (following.value = true);

/** Call it once the first slide is on show. After a reload, the tab is in its room as before. */
export function startFollowing() {
  const before = roomJoined();
  if (before) enter(before.code, before.away);
  effect(() =>
    store(
      "sessionStorage",
      "joined",
      joined.value && { code: joined.value, away: !following.value },
    ),
  );

  effect(() => {
    if (toFollow()) untracked(() => catchUp(toFollow, takeQuestion));
  });
  // At its usual pace, a phone would tell an answer before the projector does.
  effect(() => slowDown(following.value || presenting.value));
  // Whoever moves or changes the slide is left to it, unless the change is how the slide is answered.
  let moves = ownMoves.value;
  effect(() => {
    const hasChanged = strayed.value && !buildsAnswer.value;
    if (ownMoves.value > moves || hasChanged) explore();
    moves = ownMoves.value;
  });

  effect(() => {
    const [code, id] = [joined.value, openInRoom.value];
    void answers.value;
    if (code) untracked(() => handIn(code, id));
  });

  // A phone that has slept may hold a request that is long dead.
  const wake = () => joined.value && !document.hidden && listen(joined.value);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
}
