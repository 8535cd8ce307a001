// The drawing of a graph: values over the wires, gradients under them, and the numbers that travel.
import { computed, html, useLayoutEffect, useMemo, useState } from "../../../vendor/ui.js";
import { capital } from "../../base/names.js";
import { beats, REDUCED_MOTION } from "../../store/clock.js";
import { short } from "../../store/decimals.js";
import { notation, offered } from "../../store/display.js";
import { goToGraphMoment, graphMoment, roundNow, showCheck } from "../../store/graph.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { useSize } from "../../ui/controls/size.js";
import { clipped, widthOf } from "../../ui/text.js";
import { Chip } from "../diagram/Tokens.js";
import { gateOf } from "./catalog.js";
import { legsOf } from "./journeys.js";
import { fitted, GATE, INPUT, planOf } from "./layout.js";
import { gateText, nameText } from "./names.js";
import { revealed } from "./reveal.js";

/**
 * @import {Round} from "../../store/graph.js"
 * @import {GraphLayout, Point} from "./layout.js"
 */

const [LEAST_PIXELS, MOST_REM, MOST_LETTERS] = [16, 1.45, 12];
const wholeBeats = computed(() => Math.floor(beats.value));

/** @param {Api.GraphNode} node */
const nameOf = ({ name }) => clipped(nameText(name), MOST_LETTERS);
/** @param {Api.GraphNode} node */
const textOf = (node) => (node.gate ? gateText(node, gateOf(node).label, short) : nameOf(node));

/** Every number has its room from the start, so that nothing moves when it appears. @param {Round} round */
function planFor({ nodes, worked, setup }) {
  const texts = nodes.map(textOf);
  /** @param {(number | null | undefined)[]} values */
  const widest = (...values) =>
    Math.max(1.5, ...values.map((value) => (value ? widthOf(short(value)) : 0)));
  const plan = planOf(nodes, {
    body: (node) => Math.max(nodes[node].gate ? GATE : INPUT, widthOf(texts[node]) + 0.6),
    numbers(node, wire) {
      const { name } = nodes[node];
      if (!worked) return widest(setup.values[name]);
      const { value, gradient } = worked.nodes[node];
      const after = node === nodes.length - 1 ? worked.step?.value : worked.step?.values[name];
      return widest(value, after, wire ? worked.nodes[wire.to].sent[wire.place] : gradient);
    },
    output: widthOf(nameOf(nodes[nodes.length - 1])) + 0.5,
  });
  return { plan, texts };
}

/** A gate's moment in the pass under way; after the passes, and for an input, its check. @param {number} node */
function pick(node) {
  const phase = graphMoment.value?.phase === "input" ? "forward" : graphMoment.value?.phase;
  if (!roundNow().nodes[node].gate || (phase !== "forward" && phase !== "backward"))
    return showCheck(node);
  return goToGraphMoment(
    (moment) => moment.phase === phase && moment.kind === "gate" && moment.node === node,
  );
}

/** @param {Point[]} points */
const pathOf = (points) =>
  `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/**
 * @param {object} props
 * @param {GraphLayout} props.layout
 * @param {string[]} props.texts
 * @param {Round} props.round
 * @param {number} [props.subject]
 * @param {(point: Point) => boolean} props.near whether it is in sight, or soon may be. Only that gets its text
 */
function Drawing({ layout, texts, round, subject, near }) {
  const { em, out } = layout;
  const { nodes, moments, index, fault } = round;
  const moment = moments[index];
  const shown = revealed(round, out, wholeBeats.value);
  const routes = layout.routes.flat();

  // All wires of one look are one path, which keeps a large graph quick.
  /** @type {Record<string, string>} */
  const paths = { bare: "", forward: "", backward: "", lit: "" };
  /** @param {Point[]} points @param {boolean} lit @param {number} [value] @param {number} [gradient] */
  function addWire(points, lit, value, gradient) {
    const look = lit
      ? "lit"
      : gradient !== undefined
        ? "backward"
        : value !== undefined
          ? "forward"
          : "bare";
    paths[look] += pathOf(points);
  }
  const lit = new Set(moment.wires.map(({ to, place }) => `${to}.${place}`));
  const isLit = (/** @type {{to: number, place: number}} */ { to, place }) =>
    lit.has(`${to}.${place}`);
  layout.nodes.forEach((place, node) => {
    const feeds = out[node].some(isLit) && (out[node].length === 1 || moment.phase === "forward");
    addWire(
      [place, place.end],
      feeds || node === moment.node,
      shown.value(node),
      shown.gradient(node),
    );
  });
  for (const route of routes)
    addWire(route.points, isLit(route), shown.value(route.from), shown.gradientOn(route));

  /** @param {Point} at @param {"activation" | "delta"} tone @param {number | undefined} value @param {string} [of] */
  const number = ({ x, y }, tone, value, of) =>
    value !== undefined &&
    html`<text x=${x} y=${y + (tone === "delta" ? 1.1 : -0.4) * em} data-tone=${tone} data-of=${of}
      >${short(value)}</text
    >`;

  /** @param {GraphLayout["nodes"][0]} place @param {number} node */
  function body({ x, y, w, end, numbers }, node) {
    const { gate, name } = nodes[node];
    const h = (gate ? GATE : INPUT) * em;
    const looks = [
      node === subject && "subject",
      node === fault?.node && "fault",
      shown.isTrained(node) && "trained",
    ];
    const [last, isSign] = [node === nodes.length - 1, gate && texts[node].length === 1];
    return html`<g class="node ${looks.filter(Boolean).join(" ")}" data-node=${name} onClick=${() => pick(node)}>
      <rect x=${x - w / 2} y=${y - h / 2} width=${w} height=${h} rx=${gate ? h / 2 : 0.35 * em} />
      <text x=${x} y=${y} dy="0.34em" class=${isSign ? "sign" : undefined}>${texts[node]}</text>
      ${
        gate &&
        html`<text
        x=${last ? end.x + 0.3 * em : x}
        y=${y + (last ? 0.34 : -1.6) * em}
        class=${last ? "output" : nodes[node].named ? "name" : "name given"}
      >${nameOf(nodes[node])}</text>`
      }
      ${out[node].length > 1 && html`<circle cx=${end.x} cy=${end.y} r=${0.25 * em} />`}
      ${number(numbers, "activation", shown.value(node), "value")}
      ${number(numbers, "delta", shown.gradient(node), "gradient")}
    </g>`;
  }

  return html`${Object.entries(paths).map(([look, d]) => html`<path class="wires ${look}" d=${d} />`)}
    ${layout.nodes.map((place, node) => near(place) && body(place, node))}
    ${routes.map(
      (route) =>
        route.branch &&
        near(route.numbers) && [
          number(route.numbers, "activation", shown.value(route.from)),
          number(route.numbers, "delta", shown.gradientOn(route)),
        ],
    )}`;
}

/** @param {{layout: GraphLayout, round: Round}} props */
function Tokens({ layout, round: { worked, moments, index } }) {
  const legs = useMemo(
    () => (worked ? legsOf(layout, worked, moments[index]) : []),
    [layout, moments[index]],
  );
  const [now, frame] = [beats.value, { rem: layout.em * 0.9, width: layout.width }];
  return legs.map(
    (leg) =>
      leg.from <= now && now < leg.until && html`<${Chip} layout=${frame} leg=${leg} now=${now} />`,
  );
}

function Phases() {
  const phases = new Set(roundNow().moments.map(({ phase }) => phase));
  return html`<div class="phases" role="group" aria-label="Phases">
    ${[...phases].map(
      (phase) => html`<button
        class=${phase}
        aria-current=${phase === graphMoment.value?.phase ? "step" : undefined}
        disabled=${!offered("phases")}
        onClick=${() => goToGraphMoment((moment) => moment.phase === phase)}
      >${capital(phase)}</button>`,
    )}
  </div>`;
}

/** @param {{atInputs?: boolean}} props whether to show the inputs, wherever the gate at work is */
export function Gates({ atInputs }) {
  const round = roundNow();
  const [room, { width, height, rem }] = useSize();
  const [whole, setWhole] = useState(false);
  const { plan, texts } = useMemo(
    () => planFor(round),
    [round.nodes, round.worked, notation.value.decimals],
  );
  const fit = Math.min(MOST_REM * rem, (width - 1) / plan.width, (height - 1) / plan.height);
  const em = whole ? fit : Math.max(LEAST_PIXELS, fit);
  const layout = useMemo(() => fitted(plan, { width, height }, em), [plan, width, height, em]);
  const { phase, node } = round.moments[round.index];
  const subject = round.fault?.node ?? round.checked ?? node;

  // A graph that is larger than its room scrolls to the gate at work.
  const goal = layout.nodes[subject ?? (phase === "update" ? round.nodes.length - 1 : 0)];
  const left = atInputs ? 0 : Math.max(0, Math.min(goal.x - width / 2, layout.width - width));
  const top = Math.max(0, Math.min(goal.y - height / 2, layout.height - height));
  useLayoutEffect(() => {
    const behavior = REDUCED_MOTION.matches || !round.index ? "instant" : "smooth";
    if (fit < em) room.current?.firstElementChild?.scrollTo({ left, top, behavior });
  }, [layout, subject, phase, atInputs]);
  const [scrolled, setScrolled] = useState({ left, top });
  /** @param {Point} point */
  const near = ({ x, y }) =>
    [{ left, top }, scrolled].some(
      (view) =>
        Math.abs(x - view.left - width / 2) < width && Math.abs(y - view.top - height / 2) < height,
    );
  /** @param {{currentTarget: Element}} event */
  function noteScroll({ currentTarget: { scrollLeft, scrollTop } }) {
    if (
      Math.abs(scrollLeft - scrolled.left) > width / 4 ||
      Math.abs(scrollTop - scrolled.top) > height / 4
    )
      setScrolled({ left: scrollLeft, top: scrollTop });
  }

  return html`<section class="gates card" aria-label="Graph" data-phase=${phase}>
    <header>
      <p><b data-tone="activation">value</b> over <b data-tone="delta">gradient</b></p>
      <${Phases} />
      <div class="row">
        ${round.moments.at(-1)?.phase === "update" && html`<span class="trained">trained</span>`}
        ${
          width > 0 &&
          fit < LEAST_PIXELS &&
          html`<${IconButton}
          icon=${whole ? "enlarge" : "shrink"}
          label=${whole ? "Show the graph at full size" : "Show the whole graph"}
          onClick=${() => setWhole(!whole)}
        />`
        }
      </div>
    </header>
    <div class="room" ref=${room}>
      <div
        tabindex=${fit < em ? 0 : undefined}
        role="img"
        aria-label="The graph of ${clipped(round.setup.formula, 200)}"
        onScroll=${noteScroll}
      >
        ${
          width > 0 &&
          html`<svg class="network" width=${layout.width} height=${layout.height} font-size=${em}>
          <${Drawing} layout=${layout} texts=${texts} round=${round} subject=${subject} near=${near} />
          <${Tokens} layout=${layout} round=${round} />
        </svg>`
        }
      </div>
    </div>
  </section>`;
}
