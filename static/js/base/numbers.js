// Numbers as the classroom writes them, and as people type them.

/** Below this a value is the float's own noise: 0.3 − 0.1 − 0.2 is 0 on paper. */
const NOISE = 1e-13;
const HUGE = 1e6;
/** On paper 0.00125 rounds up, though the nearest float may lie just below it. */
const HALF_UP = 1 + 1e-14;

/** @param {number | string} digits */
export const superscript = (digits) =>
  String(digits).replace(/[-\d]/g, (digit) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(digit)]);

/** @param {number | string} digits */
export const subscript = (digits) => String(digits).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit]);

/**
 * From a thousand up, each further digit takes the place of a decimal.
 * @param {number} size
 * @param {number} decimals
 */
export const decimalsFor = (size, decimals) =>
  Math.max(0, decimals - Math.max(0, Math.floor(Math.log10(size)) - 2));

/**
 * A value in plain digits with a hyphen for its sign, or as `3.1e-7` where those would mislead.
 * @param {number} value
 * @param {number} decimals
 * @param {boolean} trim drop the zeros of a value that is exact without them
 */
export function digitsOf(value, decimals, trim) {
  const size = Math.abs(value) < NOISE ? 0 : Math.abs(value);
  const sign = value < 0 && size ? "-" : "";
  const text = (size * HALF_UP).toFixed(decimalsFor(size, decimals));
  if (size >= HUGE || (size && !Number(text)))
    return sign + (size * HALF_UP).toExponential(1).replace("+", "").replace(".0e", "e");
  const exact = Math.abs(Number(text) - size) < NOISE * Math.max(1, size);
  return sign + (trim && exact && text.includes(".") ? text.replace(/\.?0+$/, "") : text);
}

/** Like `digitsOf`, but a small value keeps `count` significant digits. @param {number} value @param {number} count */
export function significantDigits(value, count) {
  const zeros = value ? -1 - Math.floor(Math.log10(Math.abs(value))) : 0;
  if (zeros > 2) return (value * HALF_UP).toExponential(count - 1).replace(/\.?0+e/, "e");
  return digitsOf(value, count + Math.max(0, zeros), true);
}

/** With a true minus sign and a raised power of ten. @param {string} digits */
export const typeset = (digits) =>
  digits.replace(/e(-?\d+)/, (_, power) => `×10${superscript(power)}`).replace("-", "−");

/** A setting or a cell, whole, as it could be typed again. @param {number} value */
export const typed = (value) => String(Number(value.toPrecision(12))).replace(/^-/, "−");

/** A share; only all is 100% and only none is 0%. @param {number} share */
export const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(99.9, Math.max(0.1, Math.round(share * 1000) / 10)) : share * 100}%`;

/** @param {number} number */
export const whole = (number) => number.toLocaleString("en");

/** "1 row", "1,200 rows". @param {number} number @param {string} noun */
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Reads a typed number: `0,5`, `−.5`, `1e-3` and `1/3` too.
 * @param {string} text
 * @param {boolean} [integer] a whole number is wanted, so `1,000` is a thousand
 * @returns {{value: number} | {problem: string}}
 */
export function readNumber(text, integer = false) {
  const given = text.trim();
  let plain = given
    .normalize("NFKC")
    .replace(/[−–—‒‐]/g, "-")
    .replace(/^([-+])\s+/, "$1");
  if (integer && /^\d{1,3}([,. ]\d{3})+$/.test(plain)) plain = plain.replace(/\D/g, "");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) {
    const [thousands, decimal] = [plain.replace(",", ""), plain.replace(",", ".")];
    return { problem: `“${given}” could be ${thousands} or ${decimal}. Type one of those.` };
  }
  const parts = plain.replaceAll(",", ".").split(/\s*[/⁄]\s*/);
  const readable =
    parts.length <= 2 && parts.every((part) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(part));
  const value = readable ? Number(parts[0]) / Number(parts[1] ?? 1) : NaN;
  if (!Number.isFinite(value)) {
    return {
      problem: given
        ? `“${given}” is not a number. Type one such as 0.5.`
        : "Type a number, such as 0.5.",
    };
  }
  if (integer && !Number.isInteger(value)) return { problem: `“${given}” is not a whole number.` };
  return { value };
}

/** The least and the greatest value. Math.min takes only so many. @param {Iterable<number>} values */
export function rangeOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}
