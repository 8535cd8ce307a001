// The Lab's present state as a slide for a lesson file.
import { sendExperiment } from "../../base/calls.js";
import { copyText } from "../../base/clipboard.js";
import { snapshot } from "../../store/edits.js";
import { inTurn } from "../../store/requests.js";
import { moment, showNotice, showProblem, walk } from "../../store/state.js";

export const copyAsSlide = () =>
  inTurn(async () => {
    const now = walk.value?.row ? undefined : moment.value;
    const place = now && { jump: now.phase, layer: now.layer === -1 ? undefined : now.layer };
    const { text } = await sendExperiment("lesson-slide", snapshot(), { place });
    if (await copyText(text))
      showNotice({ text: "Copied. Paste it into a lesson file, and write its title and text." });
    else showProblem("The browser did not allow copying. Try again.");
  });
