// This phone's answers in a room. Its tabs share them, so that a phone counts once.
import { signal } from "../../../../vendor/ui.js";
import { Refusal } from "../../../base/refusal.js";
import { recall, store } from "../../../base/storage.js";
import { call } from "../../../base/transport.js";
import { showProblem } from "../../../store/state.js";
import { answers, isSame } from "../asking.js";

/**
 * @typedef {Record<string, import("../asking.js").Answer>} Answers by question
 *
 * @typedef {object} Ballot
 * @property {string} code the room's
 * @property {string} voter random, and new for each room
 * @property {number} turn counts the answers, so that a late one cannot replace a newer one
 * @property {Answers} answers as given
 * @property {Answers} sent as the room has them
 * @property {Record<string, number>} turns of those, since receipts may come in any order
 */

/** The answers that the room has counted. */
export const sent = signal(/** @type {Answers} */ ({}));

/** For a browser that keeps nothing. @type {Ballot | null} */
let inMemory = null;

/** @param {Ballot} ballot */
function keep(ballot) {
  store("localStorage", "ballot", (inMemory = ballot));
  return ballot;
}

/** @param {string} code @returns {Ballot} */
export function ballotFor(code) {
  const kept = recall("localStorage", "ballot") ?? inMemory;
  if (kept?.code === code) return kept;
  // crypto.randomUUID needs HTTPS, which a classroom's laptop lacks.
  const voter = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return keep({ code, voter, turn: 0, answers: {}, sent: {}, turns: {} });
}

/**
 * Keeps the answers, and sends the one to the open question until the room has it.
 * @param {string} code
 * @param {string | null} question the open one
 */
export async function handIn(code, question) {
  const before = ballotFor(code);
  const { voter, turn } = keep({ ...before, answers: answers.value, turn: before.turn + 1 });
  const given = question && answers.value[question];
  if (!question || !given) return;
  try {
    const { counted } = await call(`rooms/${code}/answers`, { voter, turn, question, ...given });
    const now = ballotFor(code);
    if (counted && turn > (now.turns[question] ?? 0)) {
      const turns = { ...now.turns, [question]: turn };
      sent.value = keep({ ...now, turns, sent: { ...now.sent, [question]: given } }).sent;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const earlier = sent.value[question];
    if (isSame(earlier, given) || !isSame(answers.value[question], given)) return;
    if (!earlier) return showProblem(`Your answer was not counted. ${error.reason}`);
    answers.value = { ...answers.value, [question]: earlier };
    showProblem(`Your earlier answer stands. ${error.reason}`);
  }
}
