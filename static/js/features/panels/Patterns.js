// Every pattern's inputs, target, output and error, and the totals that they add up to.
import { html, useLayoutEffect, useRef, useState } from "../../../vendor/ui.js";
import { inputOf, Toggle } from "../../ui/controls/fields.js";
import { IconButton } from "../../ui/controls/Icon.js";
import { errorMeasure, lettered } from "../../store/names.js";
import { fixed, short } from "../../store/decimals.js";
import { whole } from "../../base/numbers.js";
import { settingsOf } from "../../store/display.js";
import { useViews } from "../../store/requests.js";
import { data, finished, outline, playing, shown, training, walk } from "../../store/state.js";
import { PanelOptions } from "../../ui/controls/PanelOptions.js";
import { agrees } from "../arithmetic/equations.js";
import { apply, constant, over } from "../arithmetic/expressions.js";
import { plain } from "../arithmetic/tex.js";
import { currentRow, hasCome, outputsDue, showsRms } from "./parts.js";
import { answerColumns, hiddenColumns, inputColumns, PAGE } from "./patternColumns.js";

/** @param {{large?: boolean}} props */
function Totals({ large }) {
  const { error, rms, sum_squares: squares, sampled_rows: sampled } = shown.value.metrics;
  const rows = sampled ?? outline.value.training_rows;
  const terms = rows * outline.value.output_names.length;
  const early = currentRow.value !== undefined && !hasCome("error");
  const moved =
    currentRow.value !== undefined &&
    walk.value?.trace.layers.some(({ weight_changes, bias_changes }) =>
      [...weight_changes, bias_changes].some((changes) => changes.some(Boolean)),
    );
  const remarks = [
    sampled
      ? `${whole(sampled)} of the training patterns`
      : outline.value.test_rows > 0 && "training patterns",
    data.value.standardize_targets && outline.value.task === "numbers" && "standardised units",
  ].filter(Boolean);
  /**
   * A long table's sums have no room at the side.
   * @param {string} working
   * @param {import("../arithmetic/expressions.js").Expression} expression the same
   * @param {number} result
   */
  const worked = (working, expression, result) =>
    (large || rows <= PAGE ? `${working} ${agrees(expression, plain(result)) ? "=" : "≈"} ` : "") +
    fixed(result);
  const [mean, meanSquare] = [
    over(plain(error * rows), constant(rows)),
    over(plain(squares), constant(terms)),
  ];
  const sums = [
    errorMeasure.value.field === "sum_squares"
      ? ["Σ(t − o)²", short(squares)]
      : [
          large ? "E = ΣEₚ / N" : "E",
          worked(`${short(error * rows)} / ${whole(rows)}`, mean, error),
        ],
  ];
  if (showsRms())
    sums.push([
      large ? "RMS = √(mean of (t − o)²)" : "RMS",
      worked(`√(${short(squares)} / ${whole(terms)})`, apply("sqrt", meanSquare), rms),
    ]);
  return html`<div class="totals sums">
    ${finished.value && moved && html`<p class="when" data-tone="quiet">All rows are after this update.</p>`}
    ${sums.map(([name, working]) => html`<p>${lettered(name)} = ${early ? "…" : working}</p>`)}
    ${
      remarks.length > 0 &&
      (large || sampled || remarks.includes("standardised units")) &&
      html`<p data-tone="quiet">Errors: ${remarks.join(", ")}</p>`
    }
  </div>`;
}

/** @param {{large?: boolean}} props */
export function Patterns({ large }) {
  const [settings, change] = settingsOf("patterns", { hidden: false, errors: true });
  const total = data.value.inputs.length;
  const current = currentRow.value;
  const [chosenPage, setPage] = useState(0);
  const pages = Math.ceil(total / PAGE);
  const page = Math.min(chosenPage, pages - 1);
  useViews({ patterns: { first: page * PAGE, most: PAGE }, metrics: true });
  const view = shown.value.views.patterns;

  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (current === undefined) return;
    // Turning the page costs a request, which would slow the play of a shuffled table.
    if (!(playing.value && training.value.shuffle)) setPage(Math.floor(current / PAGE));
  }, [current, playing.value]);
  useLayoutEffect(() => {
    const box = scroller.current;
    const row = /** @type {HTMLElement | null | undefined} */ (
      box?.querySelector("[aria-current=true]")
    );
    if (box && row) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [current, view?.rows[0]]);
  if (!view) return null;

  const code = settings.hidden && view.hidden ? hiddenColumns(view.hidden, large) : [];
  const answers = answerColumns(view, large, settings.errors);
  const columns = [
    ...inputColumns(view, large),
    ...code,
    ...(code.length && !large ? answers.slice(-1) : answers),
  ];
  /** A narrow panel may have no room for the inputs' columns. @param {number} row */
  const inputsOf = (row) =>
    data.value.inputs[row]
      ?.slice(0, 12)
      .map((value, i) => `${outline.value.input_names[i]} ${short(value)}`)
      .join(", ");
  /** @param {import("./patternColumns.js").Column} column @param {number} row */
  const due = ({ from }, row) =>
    !from || row !== current || (from === "error" ? hasCome(from) : outputsDue());
  return html`${
    view.hidden &&
    html`<${PanelOptions}>
      <${Toggle}
        label="Hidden units"
        value=${!!settings.hidden}
        onChange=${(/** @type {boolean} */ hidden) => change({ hidden })}
      />
    <//>`
  }
    <div class="scrolls" ref=${scroller} tabindex="0" role="group" aria-label="Table of patterns">
      <table class="figures patterns">
        <thead>
          <tr>
            ${columns.map(({ heading }) => html`<th>${heading || html`<span class="for-readers">right</span>`}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${view.rows.map(
            (row, i) => html`<tr aria-current=${row === current} title=${inputsOf(row)}>
              ${columns.map(
                (column) =>
                  html`<td data-tone=${column.tone}>${due(column, row) ? column.text(i) : ""}</td>`,
              )}
            </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${
      pages > 1 &&
      html`<div class="row pager">
        <${IconButton} icon="previous" label="Earlier patterns" onClick=${() => setPage((page + pages - 1) % pages)} />
        <input
          type="range"
          aria-label="Page of patterns"
          min="1"
          max=${pages}
          value=${page + 1}
          onInput=${(/** @type {Event} */ event) => setPage(inputOf(event).valueAsNumber - 1)}
        />
        <span>of ${whole(total)}</span>
        <${IconButton} icon="following" label="Later patterns" onClick=${() => setPage((page + 1) % pages)} />
      </div>`
    }
    ${settings.errors && html`<${Totals} large=${large} />`}`;
}
