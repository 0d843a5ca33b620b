// https://tc39.es/ecma402/#durationformat-objects
const { slot } = require('../core/idl.js');
const { listParts } = require('./list-format.js');
const { numbering, resolveLocale, service, symbolsOf } = require('./negotiation.js');
const { numberFormatter } = require('./number-format.js');
const { numberParts } = require('./number-parts.js');
const { Options, WIDTHS, defined } = require('./options.js');
const { textOf } = require('./parts.js');

const CLOCK = ['hours', 'minutes', 'seconds'];
const SUBSECOND = ['milliseconds', 'microseconds', 'nanoseconds'];
const UNITS = ['years', 'months', 'weeks', 'days', ...CLOCK, ...SUBSECOND];

/** @type {Slot<Record<string, any>>} */
const state = slot('Intl.DurationFormat');

/** @param {string} [style] */
const isNumeric = (style) => style === 'numeric' || style === '2-digit';

class DurationFormat {
  /**
   * @param {any} [locales]
   * @param {any} [given]
   */
  constructor(locales = undefined, given = undefined) {
    const options = new Options('DurationFormat', given);
    const { locale, base, values } = resolveLocale(locales, { nu: numbering(options) });
    const { numberingSystem } = symbolsOf(base, values.nu ?? '');
    const style = options.string('style', [...WIDTHS, 'digital'], 'short');
    const units = readUnits(options, style);
    state.set(this, {
      locale,
      numberingSystem,
      style,
      ...units,
      fractionalDigits: options.number('fractionalDigits', 0, 9),
    });
  }

  /** @param {any} duration */
  format(duration) {
    return textOf(durationParts(state(this), readDuration(duration)));
  }

  /** @param {any} duration */
  formatToParts(duration) {
    return durationParts(state(this), readDuration(duration));
  }

  resolvedOptions() {
    return defined(state(this));
  }
}

/**
 * https://tc39.es/ecma402/#sec-getdurationunitoptions
 * @param {InstanceType<typeof Options>} options
 * @param {string} overall
 */
function readUnits(options, overall) {
  /** @type {Record<string, string>} */
  const result = {};
  let afterNumeric = false;
  for (const unit of UNITS) {
    const [clock, subsecond] = [CLOCK.includes(unit), SUBSECOND.includes(unit)];
    const given = options.string(unit, [...WIDTHS, ...(clock ? ['numeric', '2-digit'] : subsecond ? ['numeric'] : [])]);
    const digital = clock || subsecond ? 'numeric' : 'short';
    const style = given ?? (overall === 'digital' || afterNumeric ? digital : overall);
    if (afterNumeric && !isNumeric(style)) throw new RangeError(`Invalid style for ${unit} : ${style}`);
    const always = isNumeric(style) ? clock : given !== undefined;
    result[unit] = afterNumeric && clock ? '2-digit' : style;
    result[`${unit}Display`] = options.string(`${unit}Display`, ['auto', 'always'], always ? 'always' : 'auto');
    afterNumeric = isNumeric(style);
  }
  return result;
}

/** @param {any} duration */
function readDuration(duration) {
  if (Object(duration) !== duration || UNITS.every((unit) => duration[unit] === undefined)) {
    throw new TypeError('Invalid duration');
  }
  const amounts = UNITS.map((unit) => Number(duration[unit] ?? 0));
  if (!amounts.every(Number.isInteger) || (Math.min(...amounts) < 0 && Math.max(...amounts) > 0)) {
    throw new RangeError('Invalid duration');
  }
  return amounts;
}

/**
 * https://tc39.es/ecma402/#sec-partitiondurationformatpattern
 * @param {Record<string, any>} resolved
 * @param {number[]} amounts
 */
function durationParts(resolved, amounts) {
  const { locale, numberingSystem, fractionalDigits } = resolved;
  /** @type {TextPart[][]} */
  const items = [];
  let inClock = false;
  for (const [index, name] of UNITS.entries()) {
    const [style, unit, next] = [resolved[name], name.slice(0, -1), UNITS[index + 1]];
    const takesRest = SUBSECOND.includes(next) && isNumeric(resolved[next]);
    const rest = amounts.slice(index, takesRest ? undefined : index + 1);
    const total = rest.reduce((sum, amount) => sum * 1000n + BigInt(Math.abs(amount)), 0n);
    if (total > 0n || resolved[`${name}Display`] === 'always') {
      const sign = items.length === 0 && Math.min(...amounts) < 0 ? '-' : '';
      const formatter = numberFormatter(locale, {
        ...{ numberingSystem, roundingMode: 'trunc' },
        ...(takesRest && {
          minimumFractionDigits: fractionalDigits ?? 0,
          maximumFractionDigits: fractionalDigits ?? 9,
        }),
        ...(isNumeric(style)
          ? { useGrouping: false, minimumIntegerDigits: style === '2-digit' ? 2 : 1 }
          : { style: 'unit', unit, unitDisplay: style }),
      });
      const parts = numberParts(formatter, `${sign}${total}e-${3 * (rest.length - 1)}`).map((part) => ({
        ...part,
        unit,
      }));
      if (inClock) items[items.length - 1].push({ type: 'literal', value: ':' }, ...parts);
      else items.push(parts);
      inClock = isNumeric(style);
    }
    if (takesRest) break;
  }
  return listParts({ locale, type: 'unit', style: resolved.style === 'digital' ? 'short' : resolved.style }, items);
}

module.exports = { DurationFormat: service(DurationFormat) };
