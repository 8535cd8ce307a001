import { html } from "../../../vendor/ui.js";

/** @param {{table: import("./tables.js").Table, fill: (blank: import("./task.js").Blank) => unknown}} props */
export const Table = ({ table: { name, heading, rows }, fill }) =>
  html`<table class="answers" aria-label=${name}>
    ${heading && html`<thead><tr>${heading.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>`}
    <tbody>
      ${rows.map(
        ([first, ...cells]) => html`<tr>
          <th scope="row">${first}</th>
          ${cells.map((cell) =>
            typeof cell === "string"
              ? html`<td class="told">${cell}</td>`
              : html`<td class="asked">${fill(cell)}</td>`,
          )}
        </tr>`,
      )}
    </tbody>
  </table>`;

/**
 * In an epoch's table, an empty box shows its own symbol.
 * @param {import("./task.js").Blank} blank
 * @param {string | undefined} over how far the exercise goes
 */
export const placeholderOf = (blank, over) =>
  over === "epoch" ? blank.symbol.replace(/^new | /g, "") : undefined;
