// A static site's replies that were worked out when it was built, by app/site/stored.py.
import { STATIC } from "./site.js";

/** The replies to the calls that follow a GET, as JSON. @type {Map<string, string>} */
const following = new Map();

/** @param {URL} address */
async function jsonAt(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok)
    throw new Error("A part of this site did not arrive. Check your connection, and reload.");
  return response.json();
}

/** Where the engine's files are, and which GETs are stored. */
export const manifest = await jsonAt(new URL("site.json", STATIC));

/** The same for the same request, whatever the order of its fields or the views it asks for.
 * @param {string} name @param {object} body */
const keyOf = (name, body) =>
  JSON.stringify(
    [name, { ...body, views: undefined, held: undefined, excerpt: undefined }],
    (_, value) =>
      value?.constructor === Object
        ? Object.fromEntries(Object.entries(value).sort(byName))
        : value,
  );

/** @param {[string, unknown]} a @param {[string, unknown]} b */
const byName = (a, b) => (a[0] < b[0] ? -1 : 1);

/** @param {string} name @returns {Promise<any>} undefined when there is none */
export async function storedGet(name) {
  if (!manifest.stored.includes(decodeURIComponent(name))) return;
  const file = await jsonAt(new URL(`api/${name}.json`, STATIC));
  for (const next of file.following)
    following.set(keyOf(next.name, next.body), JSON.stringify(next.reply));
  return file.reply;
}

/** @param {string} name @param {string} json @returns {any} undefined when there is none */
export function storedPost(name, json) {
  const found = following.get(keyOf(name, JSON.parse(json)));
  return found && JSON.parse(found);
}
