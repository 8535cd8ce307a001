// How each fate of an answer looks, and the words for it. No number that a student sent is written.
import { counted, whole } from "../../../base/numbers.js";

/**
 * @typedef {Api.Schemas["Outcome"]} Outcome
 * @typedef {Outcome["fate"]} Fate
 * @typedef {{colour: string, shape: number}} Look
 */

/** @type {Look} */
export const UNDECIDED = { colour: "ink", shape: 0 };
/** @type {Partial<Record<Fate, Look>>} */
export const LOOKS = {
  slow: { colour: "series-5", shape: 1 },
  stopped: { colour: "series-3", shape: 4 },
  arrived: { colour: "series-2", shape: 0 },
  swinging: { colour: "series-0", shape: 3 },
  climbed: { colour: "series-1", shape: 2 },
};

/**
 * What one answer does, and what several do.
 * @param {Api.Schemas["CrowdQuestion"]["wants"]} wants
 * @param {string} goal such as "E ≤ 0.01"
 * @returns {Record<Fate, string[]>}
 */
const phrasesFor = (wants, goal) => ({
  solved: ["solves it", "solve it"],
  wrong: ["does not solve it", "do not solve it"],
  slow: wants === "rate" ? ["crawls", "crawl"] : ["is still moving", "are still moving"],
  arrived: [`arrives (${goal})`, `arrive (${goal})`],
  stopped: ["is stuck higher up", "are stuck higher up"],
  swinging: ["swings from side to side", "swing from side to side"],
  climbed: ["climbs or flies off", "climb or fly off"],
  refused: {
    network: ["has numbers too large to use", "have numbers too large to use"],
    start: ["starts off the picture", "start off the picture"],
    rate: ["has a rate of 0 or less", "have a rate of 0 or less"],
  }[wants],
  late: ["was not worked out in time", "were not worked out in time"],
});

/**
 * @param {Outcome[]} outcomes
 * @param {Api.Schemas["CrowdQuestion"]["wants"]} wants
 * @param {{goal: string, own: boolean}} how `own`: the one answer is the reader's
 * @returns {{words: string, look?: Look}[]}
 */
export function summaryOf(outcomes, wants, { goal, own }) {
  const phrases = phrasesFor(wants, goal);
  const mistakes = Math.min(...outcomes.map((outcome) => outcome.mistakes ?? Infinity));
  const rows = `${counted(mistakes, "row")} wrong`;
  if (own) {
    const [{ fate }] = outcomes;
    const does = mistakes < Infinity ? `gets ${rows}` : phrases[fate][0];
    return [{ words: `Your ${wants === "network" ? wants : "ball"} ${does}.`, look: LOOKS[fate] }];
  }
  const countOf = (/** @type {string} */ fate) =>
    outcomes.filter((each) => each.fate === fate).length;
  const lines = Object.entries(phrases).flatMap(([fate, [one, many]]) => {
    const count = countOf(fate);
    if (!count || fate === "solved" || fate === "wrong") return [];
    return {
      words: `${whole(count)} ${count === 1 ? one : many}.`,
      look: LOOKS[/** @type {Fate} */ (fate)],
    };
  });
  if (wants !== "network") return lines;
  const solved = countOf("solved");
  const words = `${whole(solved)} of ${whole(outcomes.length)} ${phrases.solved[Number(solved !== 1)]}.`;
  const best = !solved && mistakes < Infinity ? [{ words: `The best gets ${rows}.` }] : [];
  return [{ words }, ...best, ...lines];
}
