// https://tc39.es/ecma402/#sec-partitionnumberpattern
const { formatDigits, shift, toDecimal } = require('./digits.js');
const { remembered } = require('./options.js');
const { fill, padded, pluralForm } = require('./parts.js');

/** @typedef {import('./number-format.js').NumberFormatter} NumberFormatter */

const compactSteps = remembered(native.intlCompact);
const NOT_A_SYMBOL = /[^\p{S}\p{Z}]/u;

/**
 * @param {string} digits
 * @param {NumberSymbols} symbols
 */
const localDigits = (digits, symbols) =>
  symbols.numberingSystem === 'latn' ? digits : digits.replace(/\d/g, (digit) => symbols.digits[Number(digit)]);

/**
 * @param {NumberFormatter} formatter
 * @param {{ integer: string, fraction: string }} shown
 */
function digitParts({ symbols, useGrouping }, { integer, fraction }) {
  /** @type {TextPart[]} */
  const parts = [];
  const { primaryGroup, secondaryGroup, minimumGrouping } = symbols;
  const least = useGrouping === 'auto' ? minimumGrouping : useGrouping === 'min2' ? Math.max(minimumGrouping, 2) : 1;
  let end = integer.length;
  if (useGrouping && primaryGroup > 0 && end >= primaryGroup + least) {
    for (let size = primaryGroup; end > size; end -= size, size = secondaryGroup || primaryGroup) {
      const value = localDigits(integer.slice(end - size, end), symbols);
      parts.unshift({ type: 'group', value: symbols.group }, { type: 'integer', value });
    }
  }
  parts.unshift({ type: 'integer', value: localDigits(integer.slice(0, end), symbols) });
  if (fraction) {
    parts.push(
      { type: 'decimal', value: symbols.decimal },
      { type: 'fraction', value: localDigits(fraction, symbols) },
    );
  }
  return parts;
}

/**
 * The power of ten that the notation takes out of a number with this many integer digits.
 * @param {NumberFormatter} formatter
 * @param {number} point
 * @returns {{ exponent: number, patterns?: PluralForms }}
 */
function scaleFor({ notation, base, compactDisplay }, point) {
  if (notation === 'scientific') return { exponent: point - 1 };
  if (notation === 'engineering') return { exponent: Math.floor((point - 1) / 3) * 3 };
  return (
    compactSteps(base, compactDisplay === 'long').findLast(({ magnitude }) => magnitude < point) ?? { exponent: 0 }
  );
}

/**
 * The number without its sign or unit. `plural` is the number that decides the form of a unit's name.
 * @param {NumberFormatter} formatter
 * @param {import('./digits.js').Decimal} decimal
 * @returns {{ parts: TextPart[], plural: string, zero: boolean }}
 */
function magnitudeParts(formatter, decimal) {
  const { notation, symbols, digits, base } = formatter;
  if (decimal.special) {
    const nan = decimal.special === 'nan';
    return { parts: [{ type: decimal.special, value: nan ? 'NaN' : '∞' }], plural: '', zero: nan };
  }
  if (notation === 'standard') {
    const shown = formatDigits(decimal, digits);
    return { parts: digitParts(formatter, shown), plural: shown.text, zero: !shown.rounded.digits };
  }
  // Rounding may carry into the next scale, as 999,999 does into millions.
  const first = scaleFor(formatter, decimal.point).exponent;
  const { point } = shift(formatDigits(shift(decimal, -first), digits).rounded, first);
  const { exponent, patterns } = scaleFor(formatter, Math.max(point, decimal.point));
  const shown = formatDigits(shift(decimal, -exponent), digits);
  let parts = digitParts(formatter, shown);
  if (patterns) {
    parts = fill(pluralForm(base, patterns, shown.text), [parts], 'compact');
  } else if (notation !== 'compact') {
    parts.push({ type: 'exponentSeparator', value: 'E' });
    if (exponent < 0) parts.push({ type: 'exponentMinusSign', value: symbols.minus });
    parts.push({ type: 'exponentInteger', value: localDigits(`${Math.abs(exponent)}`, symbols) });
  }
  return { parts, plural: exponent === 0 ? shown.text : '', zero: !shown.rounded.digits };
}

/**
 * @param {NumberFormatter} formatter
 * @param {boolean} negative
 * @param {boolean} zero
 * @returns {TextPart[]}
 */
function signParts({ signDisplay, symbols }, negative, zero) {
  if (signDisplay === 'never' || (zero && (signDisplay === 'exceptZero' || signDisplay === 'negative'))) return [];
  if (!negative && signDisplay !== 'always' && signDisplay !== 'exceptZero') return [];
  const [type, value] = negative ? ['minusSign', symbols.minus] : ['plusSign', symbols.plus];
  return value.length === 1 ? [{ type, value }] : padded(type, value);
}

/**
 * The currency's pattern in three forms, with `{2}` for the sign. A letter is kept apart from the digits.
 * @param {[string, string | null]} patterns
 * @param {string} symbol
 */
function currencyPatterns([positive, negative], symbol) {
  const spaced = (/** @type {string} */ pattern) =>
    pattern
      .replace('{1}{0}', NOT_A_SYMBOL.test(symbol.slice(-1)) ? '{1}\u00a0{0}' : '$&')
      .replace('{0}{1}', NOT_A_SYMBOL.test(symbol[0]) ? '{0}\u00a0{1}' : '$&');
  const minus = spaced(negative?.replace(/[\u200e\u061c]?[-−]/, '{2}') ?? `{2}${positive}`);
  return { unsigned: spaced(positive), minus, plus: minus.includes('{2}') ? minus : `{2}${spaced(positive)}` };
}

/**
 * @param {NumberFormatter} formatter
 * @param {any} value
 * @returns {TextPart[]}
 */
function numberParts(formatter, value) {
  const { style, base, symbols, money } = formatter;
  const decimal = shift(toDecimal(value), style === 'percent' ? 2 : 0);
  const { parts, plural, zero } = magnitudeParts(formatter, decimal);
  const sign = signParts(formatter, decimal.negative, zero);
  if (style === 'percent') {
    return fill(sign.length > 0 ? symbols.signedPercent : symbols.percent, [parts, sign], 'percentSign');
  }
  if (money && formatter.currencyDisplay !== 'name') {
    const pattern = money.patterns[sign.length === 0 ? 'unsigned' : decimal.negative ? 'minus' : 'plus'];
    return fill(pattern, [parts, [{ type: 'currency', value: money.symbol }], sign]);
  }
  parts.unshift(...sign);
  if (money) {
    const name = pluralForm(base, money.names ?? { other: formatter.currency }, plural);
    return fill(pluralForm(base, money.namePatterns, plural), [parts, [{ type: 'currency', value: name }]]);
  }
  if (style !== 'unit') return parts;
  const patterns = require('./units.js').unitPatterns(base, formatter.unit, formatter.unitDisplay);
  return fill(pluralForm(base, patterns, plural), [parts], 'unit');
}

module.exports = { currencyPatterns, localDigits, numberParts };
