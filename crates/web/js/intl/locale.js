// https://tc39.es/ecma402/#locale-objects
const { canonical, joinTag, localeState: state, splitTag, symbolsOf } = require('./negotiation.js');
const { Options } = require('./options.js');

const BASE_NAME = /^([a-z]+)(?:-([A-Z][a-z]{3}))?(?:-([A-Z]{2}|\d{3})\b)?(?:-(.+))?$/;
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** @param {Locale} locale */
const baseOf = (locale) => splitTag(state(locale).tag).base;
/** @param {Locale} locale */
const keywordsOf = (locale) => splitTag(state(locale).tag).keywords;
/**
 * The language, script, region and variants.
 * @param {string} base
 */
const subtagsOf = (base) => BASE_NAME.exec(base)?.slice(1) ?? [];

class Locale {
  /**
   * @param {any} tag
   * @param {any} [given]
   */
  constructor(tag, given = undefined) {
    if (typeof tag !== 'string' && Object(tag) !== tag) {
      throw new TypeError('First argument to Intl.Locale constructor must be a string or Intl.Locale object');
    }
    const whole = state.peek(tag)?.tag ?? canonical(`${tag}`);
    state.set(this, { tag: given === undefined ? whole : applyOptions(whole, new Options('Locale', given)) });
  }

  get baseName() {
    return baseOf(this);
  }

  get language() {
    return subtagsOf(baseOf(this))[0];
  }

  get script() {
    return subtagsOf(baseOf(this))[1];
  }

  get region() {
    return subtagsOf(baseOf(this))[2];
  }

  get variants() {
    return subtagsOf(baseOf(this))[3];
  }

  get calendar() {
    return keywordsOf(this).ca;
  }

  get caseFirst() {
    return keywordsOf(this).kf;
  }

  get collation() {
    return keywordsOf(this).co;
  }

  get firstDayOfWeek() {
    return keywordsOf(this).fw;
  }

  get hourCycle() {
    return keywordsOf(this).hc;
  }

  get numberingSystem() {
    return keywordsOf(this).nu;
  }

  get numeric() {
    return keywordsOf(this).kn === 'true';
  }

  maximize() {
    return new Locale(native.intlMaximize(state(this).tag));
  }

  minimize() {
    return new Locale(native.intlMinimize(state(this).tag));
  }

  getCalendars() {
    return [keywordsOf(this).ca ?? 'gregory'];
  }

  getCollations() {
    const { co } = keywordsOf(this);
    return co ? [co] : ['emoji', 'eor'];
  }

  getHourCycles() {
    return [keywordsOf(this).hc ?? require('./date-patterns.js').defaultHourCycle(baseOf(this))];
  }

  getNumberingSystems() {
    return [keywordsOf(this).nu ?? symbolsOf(baseOf(this), '').numberingSystem];
  }

  getTextInfo() {
    return { direction: native.intlIsRightToLeft(state(this).tag) ? 'rtl' : 'ltr' };
  }

  getWeekInfo() {
    return native.intlWeekInfo(state(this).tag);
  }

  toString() {
    return state(this).tag;
  }
}

/**
 * @param {string} tag
 * @param {InstanceType<typeof Options>} options
 */
function applyOptions(tag, options) {
  const { base, keywords } = splitTag(tag);
  const old = subtagsOf(base);
  const subtags = ['language', 'script', 'region', 'variants'].map((name, index) =>
    options.string(name, null, old[index]),
  );
  const firstDay = options.string('firstDayOfWeek');
  const overrides = {
    ca: options.keyword('calendar'),
    co: options.keyword('collation'),
    fw: WEEKDAYS[firstDay] ?? firstDay,
    hc: options.string('hourCycle', ['h11', 'h12', 'h23', 'h24']),
    kf: options.string('caseFirst', ['upper', 'lower', 'false']),
    kn: options.boolean('numeric')?.toString(),
    nu: options.keyword('numberingSystem'),
  };
  for (const [key, value] of Object.entries(overrides)) keywords[key] = value ?? keywords[key];
  return canonical(joinTag(subtags.filter((subtag) => subtag !== undefined).join('-'), keywords));
}

Object.defineProperty(Locale.prototype, Symbol.toStringTag, { value: 'Intl.Locale', configurable: true });

module.exports = { Locale };
