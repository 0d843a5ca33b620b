// https://tc39.es/ecma402/#sec-partitionnumberrangepattern
const { numberParts } = require('./number-parts.js');
const { sourced, textOf } = require('./parts.js');

const NUMERIC = /^(integer|group|decimal|fraction|infinity|compact|exponent)/;
/**
 * Languages that do not join a range with an en dash, which ICU4X does not record.
 * @type {Record<string, string>}
 */
const SEPARATORS = { es: '-', it: '-', nl: '-', zh: '-', da: '-', ja: '～', ko: '~' };

/**
 * Splits a formatted number into what is before its digits, the digits, and what is after.
 * @param {TextPart[]} parts
 */
function split(parts) {
  const start = parts.findIndex(({ type }) => NUMERIC.test(type));
  const end = parts.findLastIndex(({ type }) => NUMERIC.test(type)) + 1;
  return { before: parts.slice(0, start), digits: parts.slice(start, end), after: parts.slice(end) };
}

/**
 * @param {import('./number-format.js').NumberFormatter} formatter
 * @param {any} start
 * @param {any} end
 */
function numberRangeParts(formatter, start, end) {
  if (start === undefined || end === undefined) throw new TypeError('Invalid range : undefined');
  if (Number.isNaN(Number(start)) || Number.isNaN(Number(end))) throw new RangeError('Invalid range : NaN');
  let [first, second] = [numberParts(formatter, start), numberParts(formatter, end)];
  if (textOf(first) === textOf(second)) {
    return sourced([{ type: 'approximatelySign', value: formatter.symbols.approximately }, ...first], 'shared');
  }
  const [left, right] = [split(first), split(second)];
  // As in ICU, what surrounds both numbers is written once if it is longer than a character.
  const around = textOf([...left.before, ...left.after]);
  const named = formatter.style === 'unit' || formatter.currencyDisplay === 'name';
  const shared = textOf(left.before) === textOf(right.before) && (named || around.length > 1);
  if (shared) [first, second] = [left.digits, right.digits];
  const separator = SEPARATORS[formatter.base.split('-')[0]] ?? '–';
  const spaced = (around && !shared) || formatter.notation === 'scientific' || formatter.notation === 'engineering';
  const range = [
    ...sourced(first, 'startRange'),
    { type: 'literal', value: spaced ? ` ${separator} ` : separator },
    ...sourced(second, 'endRange'),
  ];
  return sourced(shared ? [...left.before, ...range, ...right.after] : range, 'shared');
}

module.exports = { numberRangeParts };
