// The page's one way to the service: HTTP, or on a static site the engine in the browser.
// A call that arrives twice does no harm, so any call can be sent again.
import { computed, signal } from "../../vendor/ui.js";
import { Refusal } from "./refusal.js";
import { ROOT, SERVERLESS, STATIC } from "./site.js";
import { sleep } from "./sleep.js";

const RETRY_MS = 700;
/** How long to wait for a reply: the server's queue and its second of work, and a slow upload. */
const [PATIENCE_MS, BYTES_A_MS] = [10_000, 500];
/** A held request is renewed this often, since a network that drops it may give no sign. */
const [HOLD_S, LATE_MS] = [10, 4000];

const inBrowser = SERVERLESS ? import("./engine.js") : null;

const status = signal(/** @type {"ok" | "busy" | "lost"} */ ("ok"));
/** Why a call is being held back, if one is. */
export const connection = computed(() => status.value);

/** An address that gives a call's reply, for an <img>. @param {string} name */
export const addressOfCall = (name) => `${SERVERLESS ? STATIC : ROOT}api/${name}`;

/** One of the site's own files. @param {string} path under static/ */
export const staticFile = async (path) => (await fetch(new URL(path, STATIC))).blob();

/** @param {Blob | object | string | undefined} body @returns {RequestInit & {body?: Blob | string}} */
function requestWith(body) {
  if (body === undefined) return {};
  if (body instanceof Blob) return { method: "POST", body };
  const json = typeof body === "string" ? body : JSON.stringify(body);
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: json };
}

/** @param {Response} response @param {string} text its body */
function replyIn(response, text) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const reply = isJson && text ? JSON.parse(text) : text;
  if (response.ok) return reply;
  if (reply.code && reply.message) throw new Refusal(reply);
  // A proxy refuses in a form of its own.
  const message = `The server answered ${response.status}.`;
  throw new Refusal({ code: "unexpected_reply", field: "", message });
}

/**
 * One try. Gives nothing if the server is away, or if its reply takes too long.
 * @param {string} address
 * @param {RequestInit} request
 * @param {number} patience in ms
 * @param {AbortSignal} [abort]
 */
async function attempt(address, request, patience, abort) {
  abort?.throwIfAborted();
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, patience);
  abort?.addEventListener("abort", stop);
  try {
    const response = await fetch(address, { ...request, signal: controller.signal });
    return { response, text: await response.text() };
  } catch {
    abort?.throwIfAborted();
    return { late: controller.signal.aborted };
  } finally {
    clearTimeout(timer);
    abort?.removeEventListener("abort", stop);
  }
}

/**
 * Waits a little if the server is away or busy.
 * @param {Response} [response]
 * @returns {Promise<boolean>} whether the request must be sent again
 */
async function mustRetry(response) {
  if (!response || [502, 504].includes(response.status)) {
    status.value = "lost";
    await sleep(RETRY_MS);
    return true;
  }
  if (response.status === 503) {
    status.value = "busy";
    // The random share keeps a whole class from coming back at once.
    await sleep((Number(response.headers.get("Retry-After")) || 1) * 1000 * (1 + Math.random()));
    return true;
  }
  status.value = "ok";
  return false;
}

/**
 * Makes a call, again and again until the service answers it. Throws a Refusal.
 * @param {string} name such as "step" or "examples/xor"
 * @param {Blob | object | string} [body] a file, an object, or an object's JSON
 * @param {{options?: Record<string, string>, abort?: AbortSignal, method?: string, key?: string}} [how]
 *   `options` go with a file, and `key` is a room's
 * @returns {Promise<any>} the reply; a script or a picture comes as text
 */
export async function call(name, body, { options, abort, method, key } = {}) {
  const query = options ? `?${new URLSearchParams(options)}` : "";
  const [address, request] = [addressOfCall(name) + query, requestWith(body)];
  if (inBrowser) return (await inBrowser).callEngine(name + query, request.body, abort);
  if (method) request.method = method;
  if (key) request.headers = { ...request.headers, Authorization: `Bearer ${key}` };
  const size = request.body instanceof Blob ? request.body.size : String(request.body).length;
  let patience = PATIENCE_MS + size / BYTES_A_MS;
  for (;;) {
    const { response, text, late } = await attempt(address, request, patience, abort);
    // On a slow network, a large reply must get through in the end.
    if (late) patience *= 2;
    if (!(await mustRetry(response)) && response) return replyIn(response, text);
  }
}

/**
 * Gives a call's reply now, and again each time that it changes. The server holds a request that
 * names the last reply's tag until there is news. It ends by throwing: a Refusal, or the abort.
 * @param {string} name
 * @param {(reply: any) => void} heard
 * @param {AbortSignal} abort
 * @returns {Promise<never>}
 */
export async function watch(name, heard, abort) {
  for (let tag = ""; ;) {
    const address = addressOfCall(name) + (tag && `?wait=${HOLD_S}`);
    /** @type {RequestInit} */
    const request = { cache: "no-store", headers: tag ? { "If-None-Match": tag } : {} };
    const { response, text } = await attempt(address, request, HOLD_S * 1000 + LATE_MS, abort);
    if ((await mustRetry(response)) || !response) tag = "";
    else if (response.status !== 304) {
      tag = response.headers.get("ETag") ?? "";
      heard(replyIn(response, text));
    }
  }
}
