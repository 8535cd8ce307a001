// The test pictures that get a wrong answer, a page at a time.
import { html, useState } from "../../../vendor/ui.js";
import { whole } from "../../base/numbers.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { useSize } from "../../ui/controls/size.js";
import { useViews } from "../../store/requests.js";
import { outline, shown } from "../../store/state.js";
import { format, Gallery, wordy } from "./Picture.js";

/** In rem: a picture's least width at the side and enlarged, and the height of its caption. */
const [LEAST_WIDTH, LEAST_LARGE_WIDTH, CAPTION] = [2.9, 5, 1.5];
/** The same with the caption beside the picture: the least width of both, and the picture's. */
const [LEAST_WORDY_WIDTH, WORDY_PICTURE] = [8.5, 2.8];

/** @param {{large?: boolean}} props */
export function Mistakes({ large }) {
  useViews({ mistakes: true });
  const [room, { width, height, rem }] = useSize();
  const [wanted, setPage] = useState(0);
  const view = shown.value.views.mistakes;
  const { class_names: classes = [], test_rows, training_rows } = outline.value;

  const least = wordy.value ? LEAST_WORDY_WIDTH : large ? LEAST_LARGE_WIDTH : LEAST_WIDTH;
  const across = Math.max(1, Math.floor(width / (least * rem)));
  const aspect = format.value.height / format.value.width;
  const tall = wordy.value
    ? Math.max(WORDY_PICTURE * aspect + 0.2, 2 * CAPTION) * rem
    : (width / across) * aspect + CAPTION * rem;
  const most = across * Math.max(1, Math.floor(height / tall));
  const pages = Math.max(1, Math.ceil((view?.rows.length ?? 0) / most));
  const page = Math.min(wanted, pages - 1);
  const items = view?.rows.slice(page * most, (page + 1) * most).map((row, i) => ({
    row,
    answer: classes[view.predicted[page * most + i]],
    target: classes[view.actual[page * most + i]],
    wrong: true,
  }));
  const set = test_rows ? "test" : "training";
  const sampled = view && view.among < (test_rows || training_rows) ? "sampled " : "";

  const count =
    view &&
    html`<b>${whole(view.rows.length)}</b> of ${whole(view.among)} ${sampled}${set} pictures`;
  /** @param {number} to */
  const turn = (to) => ({ disabled: to < 0 || to >= pages, onClick: () => setPage(to) });

  return html`<p>${count ?? "…"}</p>
    <div class="mistakes" ref=${room} style=${{ "--across": across }}>
      <${Gallery} items=${items ?? []} />
    </div>
    <div class="pages" data-tone="quiet">
      <span>answer ≠ target</span>
      <${IconButton} icon="previous" label="Earlier mistakes" ...${turn(page - 1)} />
      ${page + 1}/${pages}
      <${IconButton} icon="following" label="More mistakes" ...${turn(page + 1)} />
    </div>`;
}
