// One slide: its words, what it shows, and the row of buttons.
import { html } from "../../../vendor/ui.js";
import { addressOfCall } from "../../base/transport.js";
import { Arithmetic } from "../../features/arithmetic/Arithmetic.js";
import { Runs } from "../../features/race/Runs.js";
import { useSize } from "../../ui/controls/size.js";
import { Diagram } from "../../features/diagram/Diagram.js";
import { Note } from "../../features/notes/Note.js";
import { Panel } from "../../features/panels/Panel.js";
import { presenting } from "../../features/present/mode.js";
import { domainOf } from "../../ui/plot/frame.js";
import { LineChart } from "../../ui/plot/LineChart.js";
import { Settings } from "../../features/settings/Settings.js";
import { enlarged, offered, panels } from "../../store/display.js";
import { Buttons, Speed, Timeline } from "../../features/playback/Playback.js";
import { answersIn, partsOf } from "./crowd/pictures.js";
import { back, buildsAnswer, moving, next, replaying, skip, strayed, toLab } from "./player.js";
import { Prose } from "./Prose.js";
import { Follower, RoomButton } from "./room/Room.js";
import { Words } from "./Words.js";
import { lettered, letters } from "../../store/names.js";

/** @import {Showing} from "./slides.js" */

/** @param {Api.Schemas["Plotted"]} plotted */
const heightsOf = ({ outputs, derivatives }) => [0, ...outputs, ...(derivatives ?? [])];

/**
 * Activation functions side by side. Those that stay within ±1 share a scale.
 * @param {{functions: Api.Schemas["Plotted"][]}} props
 */
export function Functions({ functions }) {
  const bounded = functions.filter((each) => heightsOf(each).every((y) => Math.abs(y) <= 1));
  return functions.map((plotted) => {
    const { title, nets, outputs, derivatives } = plotted;
    const [low, high] = domainOf(
      (bounded.includes(plotted) ? bounded : [plotted]).flatMap(heightsOf),
    );
    const margin = (high - low) / 14;
    const series = [
      { label: lettered("f(u)"), xs: nets, ys: outputs, colour: "activation" },
      ...(derivatives
        ? [{ label: lettered("f′(u)"), xs: nets, ys: derivatives, colour: "delta", dash: "6 6" }]
        : []),
    ];
    return html`<section class="panel card" aria-label=${title}>
      <header><h2>${title}</h2></header>
      <div class="panel-body">
        <${LineChart}
          label=${title}
          series=${series}
          x=${{ title: letters.value.u }}
          y=${{ domain: [low - margin, high + margin] }}
        />
      </div>
    </section>`;
  });
}

/** @param {Pick<Showing, "lesson" | "slide">} showing @param {string} name @param {boolean} large */
export function shownPart({ lesson, slide }, name, large) {
  if (name === "diagram")
    return enlarged.value !== "arithmetic" && html`<${Diagram} key=${name} />`;
  if (name === "arithmetic") return html`<${Arithmetic} key=${name} />`;
  if (name !== "image")
    return html`<${Panel}
      key=${name}
      slot=${panels.value.indexOf(name)}
      large=${large}
      Around=${answersIn(name, slide.question?.crowd)}
    />`;
  const file = slide.image?.name ?? "";
  const address = addressOfCall(`lessons/${encodeURIComponent(lesson.slug)}/images/${file}`);
  return html`<div class="image card" key=${name}>
    <img class=${/\.svg$/i.test(file) ? "drawn" : ""} src=${address} alt=${slide.image?.description} />
  </div>`;
}

/** @param {{showing: Showing}} props */
function Footer({ showing: { lesson, index, slide, scene, clicks } }) {
  const trains =
    clicks.some(({ click }) => click.epochs || click.play) ||
    ["epoch", "play", "timeline"].some(offered);
  const changed = strayed.value && !slide.task && !buildsAnswer.value;
  const passes = presenting.value && !slide.optional && lesson.slides[index + 1]?.optional;
  return html`<div class="playback">
    <${Follower} />
    <${Buttons} onNext=${next} onBack=${back} /><${Speed} />
    ${slide.experiment && trains && html`<${Timeline} />`}
    ${
      scene.race &&
      html`<p><span data-tone="quiet">Epoch </span><b data-testid="epoch">${scene.race.standing.value.epoch}</b></p>`
    }
    <p class="place" data-tone="quiet">
      ${
        changed
          ? html`<b role="status">Changed: the text tells of the original.</b>`
          : html`<span><${Prose} nodes=${lesson.heading} />${slide.optional && " (optional)"}</span>`
      }
      <span data-testid="slide">${index + 1} / ${lesson.slides.length}</span>
    </p>
    <${RoomButton} />
    ${passes && html`<button title="Next passes them (])" onClick=${() => skip(1)}>Optional slides</button>`}
    ${
      strayed.value &&
      html`<button title="Back to the slide's start (Home)" onClick=${() => skip(0)}>Start again</button>`
    }
    ${
      (slide.experiment || slide.graph || scene.race) &&
      html`<button title="Go on with every control (L)" onClick=${toLab}>
        ${slide.graph ? "Open the graph" : scene.race ? "Open in Compare" : "Open in the Lab"}
      </button>`
    }
  </div>`;
}

/**
 * The words stand beside one picture, or beside the diagram and its arithmetic, where a panel goes
 * under them. They stand above anything wider.
 * @param {{showing: Showing}} props
 */
export function Slide({ showing }) {
  const { slide, scene } = showing;
  const [frame, { width, height }] = useSize();
  const show = partsOf(slide);
  const count = show.length + slide.functions.length + (scene.race ? 2 : 0);
  const stacked = show.includes("arithmetic");
  const under =
    stacked &&
    show.length > 2 &&
    show.findLast((name) => name !== "diagram" && name !== "arithmetic");
  const layout = count === 0 ? "alone" : stacked || count === 1 ? "beside" : "above";
  return html`<div
    class="slide ${layout} ${under ? "with-panel" : ""} ${slide.task ? "with-task" : ""}"
    ref=${frame}
    aria-busy=${moving.value > 0}
    data-replaying=${replaying.value}
  >
    <div class="slide-text">
      <${Words} slide=${slide} windowSize="${width} ${height}" />
      ${under && shownPart(showing, under, false)}
    </div>
    ${
      count > 0 &&
      html`<div class="stage">
      ${slide.experiment && html`<${Settings} />`}
      <div class="shown">
        ${
          scene.Picture
            ? html`<${scene.Picture} />`
            : show
                .filter((name) => name !== under)
                .map((name) => shownPart(showing, name, count <= 2))
        }
        ${slide.functions.length > 0 && html`<${Functions} functions=${slide.functions} />`}
        ${scene.race && html`<${Runs} key=${slide.title} race=${scene.race} controls=${false} opens=${false} />`}
      </div>
      ${slide.experiment && html`<${Note} />`}
    </div>`
    }
    <${Footer} showing=${showing} />
  </div>`;
}
