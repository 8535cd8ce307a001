// The ways from a lesson to paper.
import { html, render } from "../../../vendor/ui.js";
import { ROOT } from "../../base/site.js";
import { makeRoomForWindow } from "../../features/present/mode.js";
import { theme } from "../../store/preferences.js";
import { showing } from "./player.js";
import { Prose } from "./Prose.js";
import { scriptOf, Text, Title } from "./Script.js";

function handoutAddress() {
  const lesson = showing.value?.lesson.slug;
  return `${ROOT}handout${lesson ? `?${new URLSearchParams({ lesson })}` : ""}`;
}

/** In a tab of its own, which leaves the lecture as it stands. */
export function openHandout() {
  makeRoomForWindow();
  open(handoutAddress(), "_blank", "noopener");
}

/** @param {{lesson: Api.Schemas["Lesson"]}} props */
const WordsAlone = ({ lesson }) =>
  html`<h1><${Prose} nodes=${lesson.heading} /></h1>
    <p>For the pictures too, or the answers, print ${handoutAddress()}</p>
    ${lesson.slides.map((_, index) => {
      const script = scriptOf(lesson, index);
      return html`<article>
        <h2><${Title} script=${script} /></h2>
        <${Text} script=${script} answers=${false} />
      </article>`;
    })}`;

// The Print of the browser's menu waits for no picture, so it gets the words of every slide.
const paper = document.body.appendChild(document.createElement("div"));
paper.className = "handout words-alone";
addEventListener("beforeprint", () => {
  document.documentElement.dataset.theme = "light";
  render(showing.value && html`<${WordsAlone} lesson=${showing.value.lesson} />`, paper);
});
addEventListener("afterprint", () => {
  document.documentElement.dataset.theme = theme.value;
  render(null, paper);
});
