// A matrix as text that is short, exact, and quick to read. app/service/packing.py has the format.
import { base64Of, bytesOf } from "./bytes.js";

/** @param {number[][]} rows @returns {Api.Schemas["Packed"]} */
export function pack(rows) {
  const cells = rows.length * rows[0].length;
  const [mask, others] = [new Uint8Array(Math.ceil(cells / 8)), new Float64Array(cells)];
  let [cell, count] = [0, 0];
  for (const row of rows)
    for (let i = 0; i < row.length; i++, cell++) {
      if (Object.is(row[i], 0)) continue;
      mask[cell >> 3] |= 1 << (cell & 7);
      others[count++] = row[i];
    }
  return {
    shape: [rows.length, rows[0].length],
    usual: 0,
    mask: base64Of(mask),
    others: base64Of(new Uint8Array(others.buffer, 0, 8 * count)),
  };
}

/** @param {Api.Schemas["Packed"]} packed @returns {number[][]} */
export function unpack(packed) {
  const [[height, width], usual] = [packed.shape, packed.usual];
  const [mask, others] = [bytesOf(packed.mask), new Float64Array(bytesOf(packed.others).buffer)];
  // Copying a row of floats is far quicker than filling a new one.
  const blank = Array.from({ length: width }, () => 0.5).fill(usual);
  let count = 0;
  return Array.from({ length: height }, (_, to) => {
    let row = blank; // Rows that have no other number share it.
    for (let first = to * width, cell = first; cell < first + width; cell++) {
      const bits = mask[cell >> 3];
      if (!bits) cell |= 7;
      else if (bits & (1 << (cell & 7))) {
        if (row === blank) row = blank.slice();
        row[cell - first] = others[count++];
      }
    }
    return row;
  });
}
