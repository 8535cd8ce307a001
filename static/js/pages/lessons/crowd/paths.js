// Where a ball is, part of the way along its path, and what its trail goes through.
import { within } from "../../../features/surface/terrain.js";

/** @typedef {number[][]} Path its place in the picture at the start and after each epoch */

/** A trail leaves out steps shorter than this share of the picture. */
const GRAIN = 0.015;

/** On the straight line between two epochs' places. @param {Path} path @param {number} epochs it need not be whole */
export function placeAt(path, epochs) {
  const done = Math.min(Math.floor(epochs), path.length - 1);
  const [last, next = last] = [path[done], path[done + 1]];
  return last.map((value, axis) => value + (epochs - done) * (next[axis] - value));
}

/** The epochs at which a trail turns. @param {Path} path @param {number[][]} ranges of the drawn weights */
export function cornersOf(path, ranges) {
  const corners = [0];
  path.forEach((point, epoch) => {
    const before = path[corners[corners.length - 1]];
    if (
      ranges.some(
        ([low, high], axis) => Math.abs(point[axis] - before[axis]) > GRAIN * (high - low),
      )
    )
      corners.push(epoch);
  });
  return corners;
}

/**
 * Null once a ball has diverged in one leap, since nothing says where it went.
 * @param {{path: Path, flies: boolean}} ball `flies`: where its path ends, it has diverged
 * @param {number} epochs
 * @param {number[][]} ranges of the picture
 */
export function shownAt({ path, flies }, epochs, ranges) {
  const [last, next] = [Math.floor(epochs), Math.ceil(epochs)].map(
    (epoch) => path[Math.min(epoch, path.length - 1)],
  );
  if (flies && epochs > path.length - 1 && within(last, ranges)) return null;
  // Between two places that are both off the picture, it would only flash across.
  return within(last, ranges) || within(next, ranges) ? placeAt(path, epochs) : last;
}
