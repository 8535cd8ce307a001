// A slide's picture as it goes on paper.
import { html } from "../../../vendor/ui.js";
import { Note } from "../../features/notes/Note.js";
import { Runs } from "../../features/race/Runs.js";
import { focus, shown, walk } from "../../store/state.js";
import { Functions, shownPart } from "../lessons/Slide.js";

/** @import {Scene, Slide} from "../lessons/scenes.js" */

/** @param {Slide} slide @param {string[]} show */
export const countParts = ({ functions, comparison }, show) =>
  show.length + functions.length + (comparison ? 2 : 0);

/** Between patterns the arithmetic only says "Press Next", so it is left out. @param {Slide} slide */
function partsNow({ experiment, show }) {
  const idle = experiment && !walk.value && !focus.value && !shown.value.pocket;
  return idle && show.length > 1 ? show.filter((name) => name !== "arithmetic") : show;
}

/** handout.css gives each shape its size. @param {Slide} slide the one in the store */
export function shapeOf(slide) {
  const show = partsNow(slide);
  const count = countParts(slide, show);
  if (show.includes("arithmetic")) return count > 2 ? "large" : "tall";
  return count === 1 ? "small" : "wide";
}

/** @param {{lesson: Api.Schemas["Lesson"], slide: Slide, scene: Scene}} props */
export function Picture({ lesson, slide, scene }) {
  const show = partsNow(slide);
  return html`<div class="slide ${shapeOf(slide) === "wide" ? "above" : "beside"}">
    <div class="stage">
      <div class="shown">
        ${
          scene.Picture
            ? html`<${scene.Picture} />`
            : show.map((name) => shownPart({ lesson, slide }, name, slide.show.length <= 2))
        }
        ${slide.functions.length > 0 && html`<${Functions} functions=${slide.functions} />`}
        ${scene.race && html`<${Runs} race=${scene.race} controls=${false} opens=${false} />`}
      </div>
      ${slide.experiment && html`<${Note} />`}
    </div>
  </div>`;
}
