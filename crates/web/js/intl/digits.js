// Exact decimal rounding: https://tc39.es/ecma402/#sec-formatnumberstring

/**
 * The magnitude is 0.`digits` times ten to the power of `point`. `digits` has no zeros at either end.
 * @typedef {{ negative: boolean, digits: string, point: number, special?: 'nan' | 'infinity' }} Decimal
 */

const MODES = ['ceil', 'floor', 'expand', 'trunc', 'halfCeil', 'halfFloor', 'halfExpand', 'halfTrunc', 'halfEven'];
const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];
const DECIMAL = /^[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;

/**
 * https://tc39.es/ecma402/#sec-tointlmathematicalvalue
 * @param {any} value
 * @returns {Decimal}
 */
function toDecimal(value) {
  const number = Number(value);
  const negative = number < 0 || Object.is(number, -0);
  if (!Number.isFinite(number))
    return { negative, digits: '', point: 0, special: Number.isNaN(number) ? 'nan' : 'infinity' };
  const exact =
    typeof value === 'bigint' || (typeof value === 'string' && number !== 0) ? DECIMAL.exec(`${value}`.trim()) : null;
  const [, whole, fraction, exponent = 0] = exact ?? /** @type {string[]} */ (DECIMAL.exec(`${number}`));
  return trimmed(negative, whole + fraction, whole.length + Number(exponent));
}

/**
 * @param {boolean} negative
 * @param {string} digits
 * @param {number} point
 * @returns {Decimal}
 */
function trimmed(negative, digits, point) {
  let [start, end] = [0, digits.length];
  while (digits[start] === '0') start++;
  while (end > start && digits[end - 1] === '0') end--;
  return { negative, digits: digits.slice(start, end), point: start === end ? 1 : point - start };
}

/**
 * Multiplies by a power of ten.
 * @param {Decimal} decimal
 * @param {number} power
 * @returns {Decimal}
 */
const shift = (decimal, power) => (power && decimal.digits ? { ...decimal, point: decimal.point + power } : decimal);

/**
 * Rounds to a multiple of `increment` in the given decimal place.
 * @param {Decimal} decimal
 * @param {number} places
 * @param {string} mode
 */
function round(decimal, places, mode, increment = 1) {
  const { negative, digits, point } = decimal;
  const kept = point + places;
  if (digits === '' || (kept >= digits.length && increment === 1)) return decimal;
  const dropped = Math.max(digits.length - kept, 0);
  const value = BigInt(digits.padEnd(kept, '0'));
  const step = BigInt(increment) * 10n ** BigInt(dropped);
  const [quotient, twiceRest] = [value / step, (value % step) * 2n];
  if (twiceRest === 0n) return decimal;
  const direction = mode.replace('half', '').toLowerCase();
  const outwards = { ceil: !negative, floor: negative, expand: true, even: quotient % 2n === 1n }[direction];
  const up = mode.startsWith('half') && twiceRest !== step ? twiceRest > step : outwards;
  const result = `${(quotient + (up ? 1n : 0n)) * BigInt(increment)}`;
  return trimmed(negative, result, result.length - places);
}

/**
 * The digits to show on each side of the point.
 * @param {Decimal} decimal
 * @param {DigitOptions} options
 */
function formatDigits(decimal, options) {
  const { maximumSignificantDigits, maximumFractionDigits, roundingPriority, roundingMode } = options;
  let significant = maximumSignificantDigits !== undefined;
  if (roundingPriority !== 'auto') {
    const finer = maximumSignificantDigits - decimal.point >= maximumFractionDigits;
    significant = finer === (roundingPriority === 'morePrecision');
  }
  const places = significant ? maximumSignificantDigits - decimal.point : maximumFractionDigits;
  const rounded = round(decimal, places, roundingMode, options.roundingIncrement);
  const { digits, point } = rounded;
  let fraction = point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
  if (fraction || options.trailingZeroDisplay === 'auto') {
    fraction = fraction.padEnd(
      significant ? options.minimumSignificantDigits - point : options.minimumFractionDigits,
      '0',
    );
  }
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '';
  const integer = whole.padStart(options.minimumIntegerDigits, '0');
  return { rounded, integer, fraction, text: fraction ? `${integer}.${fraction}` : integer };
}

/**
 * https://tc39.es/ecma402/#sec-setnfdigitoptions
 * @param {InstanceType<typeof import('./options.js').Options>} options
 * @param {number} leastFraction
 * @param {number} mostFraction
 */
function readDigitOptions(options, leastFraction, mostFraction, compact = false) {
  const result = {
    minimumIntegerDigits: options.number('minimumIntegerDigits', 1, 21, 1),
    minimumFractionDigits: options.number('minimumFractionDigits', 0, 100),
    maximumFractionDigits: options.number('maximumFractionDigits', 0, 100),
    minimumSignificantDigits: options.number('minimumSignificantDigits', 1, 21),
    maximumSignificantDigits: options.number('maximumSignificantDigits', 1, 21),
    roundingIncrement: options.number('roundingIncrement', 1, 5000, 1),
    roundingMode: options.string('roundingMode', MODES, 'halfExpand'),
    roundingPriority: options.string('roundingPriority', ['auto', 'morePrecision', 'lessPrecision'], 'auto'),
    trailingZeroDisplay: options.string('trailingZeroDisplay', ['auto', 'stripIfInteger'], 'auto'),
  };
  if (!INCREMENTS.includes(result.roundingIncrement)) throw new RangeError('roundingIncrement value is out of range.');
  const both = result.roundingPriority !== 'auto';
  const significant = both || (result.minimumSignificantDigits ?? result.maximumSignificantDigits) !== undefined;
  if (significant) {
    result.minimumSignificantDigits ??= 1;
    result.maximumSignificantDigits = options.number(
      'maximumSignificantDigits',
      result.minimumSignificantDigits,
      21,
      21,
    );
  }
  if (significant && !both) {
    result.minimumFractionDigits = result.maximumFractionDigits = undefined;
  } else if (compact && !both && (result.minimumFractionDigits ?? result.maximumFractionDigits) === undefined) {
    result.minimumFractionDigits = result.maximumFractionDigits = 0;
    result.minimumSignificantDigits = 1;
    result.maximumSignificantDigits = 2;
    result.roundingPriority = 'morePrecision';
  } else {
    result.minimumFractionDigits ??= Math.min(leastFraction, result.maximumFractionDigits ?? leastFraction);
    result.maximumFractionDigits ??= Math.max(
      result.roundingIncrement > 1 ? leastFraction : mostFraction,
      result.minimumFractionDigits,
    );
    if (result.minimumFractionDigits > result.maximumFractionDigits) {
      throw new RangeError('maximumFractionDigits value is out of range.');
    }
  }
  if (result.roundingIncrement > 1) {
    if (result.maximumSignificantDigits !== undefined) throw new TypeError('RoundingType is not fractionDigits');
    if (result.minimumFractionDigits !== result.maximumFractionDigits) {
      throw new RangeError('maximumFractionDigits value is out of range.');
    }
  }
  return result;
}

/** @typedef {ReturnType<typeof readDigitOptions>} DigitOptions */

module.exports = { formatDigits, readDigitOptions, shift, toDecimal };
