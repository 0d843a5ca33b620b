// https://tc39.es/ecma402/#numberformat-objects
const { slot } = require('../core/idl.js');
const { readDigitOptions } = require('./digits.js');
const { numbering, resolveLocale, service, symbolsOf } = require('./negotiation.js');
const { currencyPatterns, numberParts } = require('./number-parts.js');
const { Options, WIDTHS, defined, remembered } = require('./options.js');
const { textOf } = require('./parts.js');

/** @typedef {ReturnType<typeof numberFormatter>} NumberFormatter */

/** @type {Slot<{ formatter: NumberFormatter, format?: (value: any) => string }>} */
const state = slot('Intl.NumberFormat');

class NumberFormat {
  /**
   * @param {any} [locales]
   * @param {any} [options]
   */
  constructor(locales = undefined, options = undefined) {
    state.set(this, { formatter: numberFormatter(locales, options) });
  }

  get format() {
    const own = state(this);
    return (own.format ??= (value) => textOf(numberParts(own.formatter, value)));
  }

  /** @param {any} value */
  formatToParts(value) {
    return numberParts(state(this).formatter, value);
  }

  /**
   * @param {any} start
   * @param {any} end
   */
  formatRange(start, end) {
    return textOf(require('./number-range.js').numberRangeParts(state(this).formatter, start, end));
  }

  /**
   * @param {any} start
   * @param {any} end
   */
  formatRangeToParts(start, end) {
    return require('./number-range.js').numberRangeParts(state(this).formatter, start, end);
  }

  resolvedOptions() {
    const { formatter } = state(this);
    const { locale, style, currency, currencyDisplay, currencySign, unit, unitDisplay } = formatter;
    const { useGrouping, notation, compactDisplay, signDisplay } = formatter;
    const { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay, ...counts } = formatter.digits;
    return defined({
      ...{ locale, numberingSystem: formatter.symbols.numberingSystem, style },
      ...{ currency, currencyDisplay, currencySign, unit, unitDisplay },
      ...{ ...counts, useGrouping, notation, compactDisplay, signDisplay },
      ...{ roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay },
    });
  }
}

const moneyOf = remembered((base, currency, display, sign) => {
  const data = native.intlCurrency(base, currency);
  const symbol = (display === 'narrowSymbol' && data.narrowSymbol) || (display !== 'code' && data.symbol) || currency;
  return {
    ...data,
    symbol,
    patterns: currencyPatterns(sign === 'accounting' ? data.accounting : data.standard, symbol),
  };
});

/**
 * https://tc39.es/ecma402/#sec-setnumberformatunitoptions
 * @param {InstanceType<typeof Options>} options
 * @returns {{ style: string, [name: string]: any }}
 */
function readStyle(options) {
  const style = options.string('style', ['decimal', 'percent', 'currency', 'unit'], 'decimal');
  const currency = options.string('currency');
  if (currency === undefined && style === 'currency')
    throw new TypeError('Currency code is required with currency style.');
  if (currency !== undefined && !/^[a-z]{3}$/i.test(currency))
    throw new RangeError(`Invalid currency code : ${currency}`);
  const currencyDisplay = options.string('currencyDisplay', ['code', 'symbol', 'narrowSymbol', 'name'], 'symbol');
  const currencySign = options.string('currencySign', ['standard', 'accounting'], 'standard');
  const unit = options.string('unit');
  if (unit === undefined && style === 'unit') throw new TypeError('Unit is required with unit style.');
  if (unit !== undefined && !require('./units.js').isUnit(unit)) {
    throw new RangeError(`Invalid unit argument for Intl.NumberFormat() '${unit}'`);
  }
  const unitDisplay = options.string('unitDisplay', WIDTHS, 'short');
  if (style === 'currency') return { style, currency: currency.toUpperCase(), currencyDisplay, currencySign };
  return style === 'unit' ? { style, unit, unitDisplay } : { style };
}

/**
 * @param {InstanceType<typeof Options>} options
 * @param {string} fallback
 * @returns {string | false}
 */
function readGrouping(options, fallback) {
  const given = options.given.useGrouping;
  if (given === undefined || given === 'true' || given === 'false') return fallback;
  if (given === true) return 'always';
  return given ? options.string('useGrouping', ['min2', 'auto', 'always']) : false;
}

/**
 * https://tc39.es/ecma402/#sec-intl.numberformat
 * @param {any} locales
 * @param {any} given
 */
function numberFormatter(locales, given) {
  const options = new Options('NumberFormat', given);
  const { locale, base, values } = resolveLocale(locales, { nu: numbering(options) });
  const { style, currency, currencyDisplay, currencySign, unit, unitDisplay } = readStyle(options);
  const notation = options.string('notation', ['standard', 'scientific', 'engineering', 'compact'], 'standard');
  const compact = notation === 'compact';
  const money = style === 'currency' ? moneyOf(base, currency, currencyDisplay, currencySign) : null;
  const cents = notation === 'standard' ? money?.fractionDigits : undefined;
  const compactDisplay = options.string('compactDisplay', ['short', 'long'], 'short');
  return {
    ...{ locale, base, style, currency, currencyDisplay, currencySign, unit, unitDisplay, notation, money },
    symbols: symbolsOf(base, values.nu ?? ''),
    digits: readDigitOptions(options, cents ?? 0, cents ?? (style === 'percent' ? 0 : 3), compact),
    compactDisplay: compact ? compactDisplay : undefined,
    useGrouping: readGrouping(options, compact ? 'min2' : 'auto'),
    signDisplay: options.string('signDisplay', ['auto', 'never', 'always', 'exceptZero', 'negative'], 'auto'),
  };
}

module.exports = { NumberFormat: service(NumberFormat, { callable: true }), numberFormatter };
