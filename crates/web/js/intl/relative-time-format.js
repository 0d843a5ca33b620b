// https://tc39.es/ecma402/#relativetimeformat-objects
const { slot } = require('../core/idl.js');
const { formatDigits, toDecimal } = require('./digits.js');
const { service } = require('./negotiation.js');
const { numberFormatter } = require('./number-format.js');
const { numberParts } = require('./number-parts.js');
const { Options, WIDTHS, remembered } = require('./options.js');
const { fill, pluralForm, textOf } = require('./parts.js');

/** @typedef {{ numbers: import('./number-format.js').NumberFormatter, style: string, numeric: string }} Formatter */

/** @type {Slot<Formatter>} */
const state = slot('Intl.RelativeTimeFormat');
const patternsOf = remembered(native.intlRelativeTime);

class RelativeTimeFormat {
  /**
   * @param {any} [locales]
   * @param {any} [given]
   */
  constructor(locales = undefined, given = undefined) {
    const options = new Options('RelativeTimeFormat', given);
    state.set(this, {
      numbers: numberFormatter(locales, { numberingSystem: options.keyword('numberingSystem') }),
      style: options.string('style', WIDTHS, 'long'),
      numeric: options.string('numeric', ['always', 'auto'], 'always'),
    });
  }

  /**
   * @param {any} value
   * @param {any} unit
   */
  format(value, unit) {
    return textOf(relativeParts(state(this), Number(value), `${unit}`));
  }

  /**
   * @param {any} value
   * @param {any} unit
   */
  formatToParts(value, unit) {
    return relativeParts(state(this), Number(value), `${unit}`);
  }

  resolvedOptions() {
    const { numbers, style, numeric } = state(this);
    return { locale: numbers.locale, style, numeric, numberingSystem: numbers.symbols.numberingSystem };
  }
}

/**
 * @param {Formatter} formatter
 * @param {number} value
 * @param {string} name
 */
function relativeParts({ numbers, style, numeric }, value, name) {
  if (!Number.isFinite(value)) throw new RangeError(`Invalid argument ${value} for Intl.RelativeTimeFormat.format()`);
  const unit = name.replace(/s$/, '');
  const patterns = patternsOf(numbers.base, unit, style);
  if (!patterns) throw new RangeError(`Invalid unit argument for Intl.RelativeTimeFormat.prototype.format() '${name}'`);
  const word = numeric === 'auto' && patterns.words[value + 2];
  if (word) return [{ type: 'literal', value: word }];
  const decimal = toDecimal(value);
  const forms = decimal.negative ? patterns.past : patterns.future;
  const pattern = pluralForm(numbers.base, forms, formatDigits(decimal, numbers.digits).text);
  return fill(pattern, [numberParts(numbers, Math.abs(value)).map((part) => ({ ...part, unit }))]);
}

module.exports = { RelativeTimeFormat: service(RelativeTimeFormat) };
