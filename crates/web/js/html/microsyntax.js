// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#numbers

/**
 * Reads a leading integer; null when there is none or it does not fit in 32 bits.
 * @param {string | null} text
 */
function parseInteger(text) {
  const number = text === null ? NaN : parseInt(text, 10);
  return (number | 0) === number ? number | 0 : null;
}

/**
 * Reads a leading number.
 * @param {string | null} text
 */
function parseFloatingPoint(text) {
  const number = text === null ? NaN : parseFloat(text);
  return Number.isFinite(number) ? number : null;
}

/**
 * Reads text that is a valid floating-point number and nothing else.
 * @param {string} text
 */
const parseStrictNumber = (text) => (/^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i.test(text) ? parseFloatingPoint(text) : null);

/**
 * https://webidl.spec.whatwg.org/#js-double
 * @param {any} value
 */
function toDouble(value) {
  const number = Number(value);
  if (!Number.isFinite(number)) throw new TypeError('The provided double value is non-finite.');
  return number;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

module.exports = { clamp, parseFloatingPoint, parseInteger, parseStrictNumber, toDouble };
