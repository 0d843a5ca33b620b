// https://tc39.es/ecma402/#datetimeformat-objects
const { slot } = require('../core/idl.js');
const { dateParts } = require('./date-parts.js');
const { FIELD_OF, LENGTHS, defaultHourCycle, patternFor, tokenize } = require('./date-patterns.js');
const { numbering, resolveLocale, service, symbolsOf } = require('./negotiation.js');
const { Options, WIDTHS, defined, remembered } = require('./options.js');
const { textOf } = require('./parts.js');
const { zoneNamed } = require('./time-zone.js');

/** @typedef {ReturnType<typeof dateFormatter>} DateFormatter */

const NUMERIC = ['2-digit', 'numeric'];
const STYLES = ['full', 'long', 'medium', 'short'];
const HOUR_CYCLES = ['h11', 'h12', 'h23', 'h24'];
const FIELDS = Object.entries({
  ...{ weekday: WIDTHS, era: WIDTHS, year: NUMERIC, month: [...NUMERIC, ...WIDTHS], day: NUMERIC },
  ...{ dayPeriod: WIDTHS, hour: NUMERIC, minute: NUMERIC, second: NUMERIC },
  timeZoneName: ['short', 'long', 'shortOffset', 'longOffset', 'shortGeneric', 'longGeneric'],
});
const MAX_TIME = 8.64e15;

/** @type {Slot<{ formatter: DateFormatter, format?: (date?: any) => string }>} */
const state = slot('Intl.DateTimeFormat');
const tokensFor = remembered((locale, fields) => tokenize(patternFor(locale, JSON.parse(fields))));

class DateTimeFormat {
  /**
   * @param {any} [locales]
   * @param {any} [options]
   */
  constructor(locales = undefined, options = undefined) {
    state.set(this, { formatter: dateFormatter(locales, options, 'any', 'date') });
  }

  get format() {
    const own = state(this);
    return (own.format ??= (date) => textOf(dateParts(own.formatter, timeOf(date))));
  }

  /** @param {any} date */
  formatToParts(date) {
    return dateParts(state(this).formatter, timeOf(date));
  }

  /**
   * @param {any} start
   * @param {any} end
   */
  formatRange(start, end) {
    return textOf(rangeParts(state(this).formatter, start, end));
  }

  /**
   * @param {any} start
   * @param {any} end
   */
  formatRangeToParts(start, end) {
    return rangeParts(state(this).formatter, start, end);
  }

  resolvedOptions() {
    const { formatter } = state(this);
    const { locale, calendar, symbols, zone, fields } = formatter;
    const { dateStyle, timeStyle } = fields;
    const { hourCycle, ...shown } = shownFields(formatter);
    return defined({
      ...{ locale, calendar, numberingSystem: symbols.numberingSystem, timeZone: zone.id },
      ...(shown.hour && { hourCycle, hour12: hourCycle === 'h11' || hourCycle === 'h12' }),
      ...(dateStyle || timeStyle ? { dateStyle, timeStyle } : shown),
    });
  }
}

/** @param {any} date */
function timeOf(date) {
  const time = date === undefined ? Date.now() : Math.trunc(Number(date));
  if (!(Math.abs(time) <= MAX_TIME)) throw new RangeError('Invalid time value');
  return time;
}

/**
 * @param {DateFormatter} formatter
 * @param {any} start
 * @param {any} end
 */
function rangeParts(formatter, start, end) {
  if (start === undefined || end === undefined) throw new TypeError('Invalid range : undefined');
  return require('./date-range.js').dateRangeParts(formatter, shownFields(formatter), timeOf(start), timeOf(end));
}

/**
 * The options that describe the pattern that was chosen, which may differ from those given.
 * @param {DateFormatter} formatter
 * @returns {Record<string, any>}
 */
function shownFields({ tokens, fields }) {
  const widthOf = (/** @type {string} */ field) => {
    const token = tokens.find(({ symbol }) => FIELD_OF[symbol] === field);
    if (!token || field === 'dayPeriod' || field === 'timeZoneName') return token && fields[field];
    const length = field === 'weekday' || field === 'era' ? Math.max(token.length, 3) : token.length;
    return Object.keys(LENGTHS)[length - 1];
  };
  const { timeZoneName, ...shown } = Object.fromEntries(FIELDS.map(([field]) => [field, widthOf(field)]));
  return { ...shown, fractionalSecondDigits: fields.fractionalSecondDigits, timeZoneName, hourCycle: fields.hourCycle };
}

/**
 * @param {InstanceType<typeof Options>} options
 * @param {string} required
 * @param {string} defaults
 */
function readFields(options, required, defaults) {
  /** @type {Record<string, any>} */
  const fields = {};
  for (const [name, allowed] of FIELDS) fields[name] = options.string(name, allowed);
  fields.fractionalSecondDigits = options.number('fractionalSecondDigits', 1, 3);
  const dateStyle = options.string('dateStyle', STYLES);
  const timeStyle = options.string('timeStyle', STYLES);
  if (dateStyle || timeStyle) {
    const explicit = Object.keys(fields).find((name) => fields[name]);
    if (explicit)
      throw new TypeError(`Can't set option ${explicit} when ${dateStyle ? 'dateStyle' : 'timeStyle'} is used`);
    if (required === 'date' && timeStyle) throw new TypeError('Invalid option : timeStyle');
    if (required === 'time' && dateStyle) throw new TypeError('Invalid option : dateStyle');
    return {
      dateStyle,
      timeStyle,
      timeZoneName: timeStyle === 'full' ? 'long' : timeStyle === 'long' ? 'short' : undefined,
    };
  }
  const hasDate = fields.weekday || fields.year || fields.month || fields.day;
  const hasTime = fields.dayPeriod || fields.hour || fields.minute || fields.second || fields.fractionalSecondDigits;
  if ((required !== 'time' && hasDate) || (required !== 'date' && hasTime)) return fields;
  if (defaults !== 'time') fields.year = fields.month = fields.day = 'numeric';
  if (defaults !== 'date') fields.hour = fields.minute = fields.second = 'numeric';
  return fields;
}

/**
 * https://tc39.es/ecma402/#sec-createdatetimeformat
 * @param {any} locales
 * @param {any} given
 * @param {string} required Which fields make defaults unnecessary: 'date', 'time' or 'any'.
 * @param {string} defaults 'date', 'time' or 'all'.
 */
function dateFormatter(locales, given, required, defaults) {
  const options = new Options('DateTimeFormat', given);
  const hour12 = options.boolean('hour12');
  const { locale, base, values } = resolveLocale(locales, {
    ca: [options.keyword('calendar'), (name) => name === 'gregory' || name === 'iso8601'],
    hc: [options.string('hourCycle', HOUR_CYCLES), (name) => hour12 === undefined && HOUR_CYCLES.includes(name)],
    nu: numbering(options),
  });
  const zone = zoneNamed(options.string('timeZone', null, realm.setup.timezone));
  const fields = readFields(options, required, defaults);
  if (fields.hour || fields.timeStyle) {
    fields.hourCycle = hour12 === undefined ? (values.hc ?? defaultHourCycle(base)) : hour12 ? 'h12' : 'h23';
  }
  const symbols = symbolsOf(base, values.nu ?? '');
  return {
    locale,
    base,
    calendar: values.ca ?? 'gregory',
    symbols,
    zone,
    fields,
    tokens: tokensFor(base, JSON.stringify(fields)),
  };
}

module.exports = { DateTimeFormat: service(DateTimeFormat, { callable: true }), dateFormatter };
