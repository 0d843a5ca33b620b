// https://tc39.es/ecma402/#pluralrules-objects
const { slot } = require('../core/idl.js');
const { formatDigits, readDigitOptions, toDecimal } = require('./digits.js');
const { resolveLocale, service } = require('./negotiation.js');
const { Options, defined } = require('./options.js');

/** @typedef {{ locale: string, type: string, digits: import('./digits.js').DigitOptions }} Rules */

/** @type {Slot<Rules>} */
const state = slot('Intl.PluralRules');

class PluralRules {
  /**
   * @param {any} [locales]
   * @param {any} [given]
   */
  constructor(locales = undefined, given = undefined) {
    const options = new Options('PluralRules', given);
    // Only European Portuguese has rules apart from its language's.
    const { base } = resolveLocale(locales);
    const locale = base === 'pt-PT' ? base : base.split('-')[0];
    const type = options.string('type', ['cardinal', 'ordinal'], 'cardinal');
    state.set(this, { locale, type, digits: readDigitOptions(options, 0, 3) });
  }

  /** @param {any} value */
  select(value) {
    return categoryOf(state(this), Number(value));
  }

  /**
   * @param {any} start
   * @param {any} end
   */
  selectRange(start, end) {
    const rules = state(this);
    if (start === undefined || end === undefined) throw new TypeError('Invalid range : undefined');
    if (Number.isNaN(Number(start)) || Number.isNaN(Number(end))) throw new RangeError('Invalid range : NaN');
    return native.intlPluralRange(rules.locale, categoryOf(rules, Number(start)), categoryOf(rules, Number(end)));
  }

  resolvedOptions() {
    const { locale, type, digits } = state(this);
    const { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay, ...counts } = digits;
    return defined({
      ...{ locale, type, notation: 'standard', ...counts },
      pluralCategories: native.intlPluralCategories(locale, type === 'ordinal'),
      ...{ roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay },
    });
  }
}

/**
 * @param {Rules} rules
 * @param {number} number
 */
function categoryOf({ locale, type, digits }, number) {
  if (!Number.isFinite(number)) return 'other';
  return native.intlPlural(locale, type === 'ordinal', formatDigits(toDecimal(number), digits).text) ?? 'other';
}

module.exports = { PluralRules: service(PluralRules) };
