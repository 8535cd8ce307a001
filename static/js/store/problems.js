// Telling the user why a file, a link or a call was refused.
import { Unreadable } from "../base/reading.js";
import { Refusal } from "../base/refusal.js";
import { showProblem } from "./state.js";

/** Gives false, and says why, if the job is refused. @param {() => Promise<unknown>} job */
export async function orSayWhy(job) {
  try {
    await job();
    return true;
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof Refusal)) throw error;
    showProblem(error.message);
    return false;
  }
}
