// The input types whose values are numbers: their ranges and steps.
// https://html.spec.whatwg.org/multipage/input.html#the-step-attribute
const { clamp, parseStrictNumber } = require('../../html/microsyntax.js');
const { DAY, WEEK, date, localDateTime, month, time, week } = require('./dates.js');

/** @typedef {import('./dates.js').Format & { step: number, scale: number, base?: number }} NumericType */

/** @type {NumericType} */
const number = { parse: parseStrictNumber, format: String, step: 1, scale: 1 };

/** @type {Record<string, NumericType | undefined>} */
const NUMERIC_TYPES = {
  number,
  range: number,
  date: { ...date, step: 1, scale: DAY },
  month: { ...month, step: 1, scale: 1 },
  week: { ...week, step: 1, scale: WEEK, base: -3 * DAY },
  time: { ...time, step: 60, scale: 1000 },
  'datetime-local': { ...localDateTime, step: 60, scale: 1000 },
};

/**
 * `step` is null for `step="any"`.
 * @typedef {{ min: number, max: number, step: number | null, base: number, numeric: NumericType }} Limits
 */

/**
 * @param {DomNode} input
 * @returns {Limits | null} Null when the type is not numeric.
 */
function limitsOf(input) {
  const type = native.inputType(input);
  const numeric = NUMERIC_TYPES[type ?? ''];
  if (!numeric) return null;
  /** @param {string} name */
  const read = (name) => numeric.parse(input.getAttribute(name) ?? '');
  const min = read('min') ?? (type === 'range' ? 0 : -Infinity);
  const max = type === 'range' ? Math.max(read('max') ?? 100, min) : (read('max') ?? Infinity);
  const stepText = input.getAttribute('step') ?? '';
  const written = parseStrictNumber(stepText) ?? 0;
  const step = stepText.toLowerCase() === 'any' ? null : (written > 0 ? written : numeric.step) * numeric.scale;
  return { min, max, step, base: read('min') ?? read('value') ?? numeric.base ?? 0, numeric };
}

/**
 * Drops the error of binary arithmetic on decimal steps: 0.1 + 0.2 is 0.3.
 * @param {number} value
 */
const tidy = (value) => Number(value.toPrecision(15));

/**
 * The allowed value next to `value`, on the side that `round` chooses.
 * @param {number} value
 * @param {Limits} limits
 * @param {(steps: number) => number} round
 */
function snap(value, { step, base }, round) {
  if (step === null || !Number.isFinite(value)) return value;
  const steps = (value - base) / step;
  const nearest = Math.round(steps);
  return Math.abs(steps - nearest) < 1e-7 ? value : tidy(base + round(steps) * step);
}

/**
 * The value nearest to `text` that a slider can show.
 * @param {DomNode} input
 * @param {string} text
 */
function sliderValue(input, text) {
  const limits = /** @type {Limits} */ (limitsOf(input));
  const { min, max } = limits;
  const wanted = clamp(parseStrictNumber(text) ?? min + (max - min) / 2, min, max);
  const allowed = [Math.round, Math.floor, Math.ceil].map((round) => snap(wanted, limits, round));
  return `${allowed.find((value) => value >= min && value <= max) ?? wanted}`;
}

/**
 * https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup
 * @param {string} text
 * @param {number} count Negative to step down.
 * @param {Limits} limits
 * @returns {string | null} Null when the value cannot move that way.
 */
function stepped(text, count, limits) {
  const current = limits.numeric.parse(text);
  const from = current ?? 0;
  const [least, greatest] = [snap(limits.min, limits, Math.ceil), snap(limits.max, limits, Math.floor)];
  if (least > greatest) return null;
  const aligned = snap(from, limits, count > 0 ? Math.floor : Math.ceil);
  const next = clamp(tidy(aligned + count * (limits.step ?? 1)), least, greatest);
  return current !== null && (next - from) * count < 0 ? null : limits.numeric.format(next);
}

module.exports = { NUMERIC_TYPES, limitsOf, sliderValue, snap, stepped };
