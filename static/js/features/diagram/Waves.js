// Flow without numbers: a streak along each edge, for one moment or over and over during Play.
import { html, useEffect, useState } from "../../../vendor/ui.js";
import { beats, pace, REDUCED_MOTION, turns } from "../../store/clock.js";
import { sketch } from "../../store/sketches.js";
import { playing, walk } from "../../store/state.js";
import { along, edgeOf } from "./layout.js";
import { progressOn } from "./timing.js";

/** @import {Link} from "./labels.js" */
/** @import {Layout} from "./layout.js" */
/** @import {Scene} from "./scene.js" */

/** The share of its edge that a streak covers. */
const STREAK = 0.45;
/** There and back. Training is far faster, so the waves only say that it goes on. */
const ROUND_MS = 2400;

/**
 * All the streaks are one path, which costs Play next to nothing.
 * @param {{layout: Layout, links: Link[], back: boolean, progress: (link: Link) => number}} props
 *   `progress`: from 0 as a streak enters its edge to 1 as it leaves
 */
function Streaks({ layout, links, back, progress }) {
  const streaks = links.flatMap((link) => {
    const head = progress(link) * (1 + STREAK);
    if (head <= 0 || head >= 1 + STREAK) return [];
    const edge = edgeOf(layout, link.layer, link.to, link.from);
    const [a, b] = [Math.max(0, head - STREAK), Math.min(1, head)].map((share) =>
      along(edge, back ? 1 - share : share),
    );
    return `M${Math.round(a.x)},${Math.round(a.y)} ${Math.round(b.x)},${Math.round(b.y)}`;
  });
  return html`<path
    class="wave"
    data-tone=${back ? "delta" : "activation"}
    d=${streaks.join("")}
    stroke-width=${layout.rem * (streaks.length > 12 ? 0.17 : 0.3)}
  />`;
}

/** This moment's edges. In the update, δ runs back along them. @param {{layout: Layout, scene: Scene}} props */
export function Sweep({ layout, scene }) {
  const time = { moment: scene.moment, turns: turns.value, beats: beats.value };
  return html`<${Streaks}
    layout=${layout}
    links=${scene.links.flat().filter((link) => scene.busy(link) && !scene.dropped(link))}
    back=${scene.moment?.phase !== "forward"}
    progress=${(/** @type {Link} */ link) => progressOn(time, link)}
  />`;
}

/** @param {{layout: Layout, scene: Scene}} props */
export function Waves({ layout, scene }) {
  const on = playing.value && !walk.value?.animate && !REDUCED_MOTION.matches;
  const [, redraw] = useState(0);
  // While sketches come, the waves move with them, so that the diagram is painted no more often.
  const ticking = on && !sketch.value;
  useEffect(() => {
    if (!ticking) return;
    let request = requestAnimationFrame(function tick(now) {
      redraw(now);
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [ticking]);
  if (!on) return null;
  const layers = scene.links.length;
  const front = ((performance.now() / (ROUND_MS * pace.value)) % 1) * 2 * layers;
  const back = front >= layers;
  const layer = back ? 2 * layers - 1 - Math.floor(front) : Math.floor(front);
  return html`<${Streaks} layout=${layout} links=${scene.links[layer]} back=${back} progress=${() => front % 1} />`;
}
