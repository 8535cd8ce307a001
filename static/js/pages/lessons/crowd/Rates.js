// The answers' rates along a line. When the balls have rolled, each rate goes to the row of its fate.
import { html } from "../../../../vendor/ui.js";
import { clamp } from "../../../features/surface/terrain.js";
import { Plot } from "../../../ui/plot/Plot.js";
import { showing } from "../player.js";
import { LOOKS, UNDECIDED } from "./fates.js";
import { given, hasRolled, outcomes } from "./outcomes.js";
import { radiusAmong, stamper } from "./rolling.js";

/** From the bottom up. */
const ROWS = { slow: "crawl", arrived: "arrive", swinging: "swing", climbed: "climb" };
/** The line reaches so many powers of ten below and above the slide's own rate. */
const POWERS = [-2, 1];

export function Rates() {
  const [all, rates, decided] = [outcomes.value, given.value, hasRolled.value];
  const { task, experiment } = showing.value?.slide ?? {};
  const power = Math.round(
    Math.log10(Number(task?.solution["training.rate"] ?? experiment?.training?.rate) || 0.1),
  );
  const domain = POWERS.map((by) => Number(`1e${power + by}`));
  const ticks = [1, 3, 10, 30, 100, 300].map((times) => Number(`${times}e${power + POWERS[0]}`));
  const fates = Object.keys(ROWS);

  /** A rate past either end waits there, hollow. @type {import("../../../ui/plot/Plot.js").Layer["paint"]} */
  function paint(pen, frame) {
    const radius = 0.8 * radiusAmong(all.length, frame);
    const stamp = stamper(pen, radius);
    all.forEach(({ fate, path }, i) => {
      if (!path) return;
      const [rate] = rates[i];
      const x = clamp(frame.x(clamp(rate, domain)), [frame.left + radius, frame.right - radius]);
      // The golden ratio spreads equal rates evenly up and down.
      const spread = ((0.5 + 0.618034 * i) % 1) - 0.5;
      const row = decided ? fates.indexOf(fate) + 0.5 * spread : 1.5 + 3.4 * spread;
      stamp([x, frame.y(row)], (decided && LOOKS[fate]) || UNDECIDED, rate !== clamp(rate, domain));
    });
  }

  return html`<div class="rates">
    <${Plot}
      grid
      label="Each answer's rate, and what its ball does"
      x=${{ domain, ticks, log: true, title: "η" }}
      y=${{ domain: [-0.5, fates.length - 0.5], names: decided ? Object.values(ROWS) : [], room: 3.5 }}
      layers=${[{ paint, of: [all, decided] }]}
    />
  </div>`;
}
