// https://tc39.es/ecma402/#intl-displaynames-objects
const { slot } = require('../core/idl.js');
const { canonical, resolveLocale, service } = require('./negotiation.js');
const { Options, WIDTHS, defined } = require('./options.js');

/** @type {Slot<{ locale: string, style: string, type: string, fallback: string, languageDisplay: string }>} */
const state = slot('Intl.DisplayNames');

/** @type {Record<string, RegExp>} */
const SYNTAX = {
  language: /^[a-z]{2,8}(-[a-z\d]{2,8})*$/i,
  region: /^([a-z]{2}|\d{3})$/i,
  script: /^[a-z]{4}$/i,
  currency: /^[a-z]{3}$/i,
  calendar: /^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i,
  dateTimeField: /^(era|year|quarter|month|weekOfYear|weekday|day|dayPeriod|hour|minute|second|timeZoneName)$/,
};
/**
 * ICU4X has no names for fields, so every locale gets the English ones.
 * @type {Record<string, string>}
 */
const FIELDS = { weekOfYear: 'week', weekday: 'day of the week', dayPeriod: 'AM/PM', timeZoneName: 'time zone' };

class DisplayNames {
  /**
   * @param {any} locales
   * @param {any} given
   */
  constructor(locales, given) {
    const options = new Options('DisplayNames', given);
    const type = options.string('type', Object.keys(SYNTAX));
    if (type === undefined) throw new TypeError('invalid_argument');
    const languageDisplay = options.string('languageDisplay', ['dialect', 'standard'], 'dialect');
    state.set(this, {
      locale: resolveLocale(locales).locale,
      style: options.string('style', WIDTHS, 'long'),
      type,
      fallback: options.string('fallback', ['code', 'none'], 'code'),
      languageDisplay: type === 'language' ? languageDisplay : undefined,
    });
  }

  /** @param {any} given */
  of(given) {
    const { locale, style, type, fallback, languageDisplay } = state(this);
    let code = `${given}`;
    if (!SYNTAX[type].test(code)) throw new RangeError('invalid_argument');
    if (type === 'dateTimeField') return FIELDS[code] ?? code;
    if (type === 'language') code = canonical(code);
    if (type === 'region' || type === 'currency') code = code.toUpperCase();
    const name = nameOf(locale, languageDisplay ?? type, style, code);
    return name && name !== code ? name : fallback === 'code' ? code : undefined;
  }

  resolvedOptions() {
    return defined(state(this));
  }
}

/**
 * @param {string} locale
 * @param {string} kind
 * @param {string} style
 * @param {string} code
 */
function nameOf(locale, kind, style, code) {
  if (kind === 'calendar') return null;
  if (kind !== 'currency') return native.intlDisplayName(locale, kind, style !== 'long', code);
  const { displayName, symbol, narrowSymbol } = native.intlCurrency(locale, code);
  return style === 'long' ? displayName : (style === 'narrow' && narrowSymbol) || symbol;
}

module.exports = { DisplayNames: service(DisplayNames) };
