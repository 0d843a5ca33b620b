// Chooses a pattern for the requested fields, as ICU's pattern generator would:
// https://unicode.org/reports/tr35/tr35-dates.html#Matching_Skeletons
const { exceptionsOf } = require('./date-exceptions.js');
const { remembered } = require('./options.js');

/**
 * A run of one pattern letter, or literal text when `symbol` is empty.
 * @typedef {{ symbol: string, length: number, text: string }} Token
 * @typedef {Record<string, any>} Fields The options that name fields and styles, with `hourCycle`.
 */

const [LONG, MEDIUM, SHORT] = [0, 1, 2];
/** @type {Record<string, number>} */
const LENGTHS = { numeric: 1, '2-digit': 2, short: 3, long: 4, narrow: 5 };
/** @type {Record<string, string>} */
const HOUR_SYMBOLS = { h11: 'K', h12: 'h', h23: 'H', h24: 'k' };
/** @type {Record<string, string>} */
const FIELD_OF = {
  ...{ G: 'era', y: 'year', M: 'month', L: 'month', d: 'day', E: 'weekday', c: 'weekday', e: 'weekday' },
  ...{ a: 'dayPeriod', b: 'dayPeriod', B: 'dayPeriod', h: 'hour', H: 'hour', k: 'hour', K: 'hour' },
  ...{ m: 'minute', s: 'second', S: 'fractionalSecond', z: 'timeZoneName' },
};

const patternsOf = remembered(native.intlPatterns);

/**
 * Chromium replaces CLDR's thin spaces, which broke pages that parse times.
 * @param {string} text
 */
const plainSpaces = (text) => text.replace(/[\u2009\u202f]/g, ' ');

/** @type {(pattern: string) => Token[]} */
const tokenize = remembered((pattern) =>
  Array.from(pattern.matchAll(/([a-zA-Z])\1*|(?:'[^']*'|[^a-zA-Z'])+/g), ([text, symbol = '']) => ({
    symbol,
    length: text.length,
    text: plainSpaces(text.replace(/''?/g, (/** @type {string} */ quotes) => quotes.slice(1))),
  })),
);

/** @param {string} locale */
function defaultHourCycle(locale) {
  const { symbol } =
    tokenize(patternsOf(locale, 'j')[1][SHORT]).find(({ symbol }) => FIELD_OF[symbol] === 'hour') ?? {};
  return symbol === 'h' || symbol === 'K' ? 'h12' : 'h23';
}

/**
 * Replaces each run of pattern letters.
 * @param {string} pattern
 * @param {(run: string) => string} change
 */
const mapRuns = (pattern, change) =>
  pattern.replace(/'[^']*'|([a-zA-Z])\1*/g, (run, symbol) => (symbol ? change(run) : run));

/**
 * Makes the fields of a pattern as wide as asked, except that a month stays text or number. As in ICU, an hour or day
 * keeps the locale's padding unless its neighbour is asked for in two digits.
 * @param {string} pattern
 * @param {Fields} fields
 */
function adjust(pattern, fields) {
  return mapRuns(pattern, (run) => {
    const field = FIELD_OF[run[0]];
    const wanted = LENGTHS[fields[field]];
    if (field === 'hour')
      return HOUR_SYMBOLS[fields.hourCycle].repeat(wanted === 2 || fields.minute === '2-digit' ? wanted : run.length);
    if (field === 'day' && fields.month === '2-digit' && !fields.weekday) return 'd'.repeat(wanted);
    if (!wanted || (field === 'month' && wanted > 2 && run.length <= 2)) return run;
    if (field === 'dayPeriod') return 'B'.repeat(wanted);
    return wanted === 1 && field !== 'year' && run.length <= 2 ? run : run[0].repeat(wanted);
  });
}

/**
 * ICU4X's name for the smallest set of date fields that has those requested.
 * @param {Fields} fields
 */
function dateFieldSet({ year, month, day, weekday }) {
  if (!day) return `${year ? 'y' : ''}${month ? 'm0' : ''}`;
  return `${year && month ? 'y' : ''}${month ? 'm0' : ''}d${weekday ? 'e' : ''}`;
}

/**
 * @param {string} locale
 * @param {Fields} fields
 */
function datePattern(locale, fields) {
  const { era, year, month, day, weekday, dateStyle } = fields;
  const exceptions = exceptionsOf(locale);
  if (exceptions[dateStyle]) return exceptions[dateStyle];
  if (dateStyle === 'full') return patternsOf(locale, 'ym0de')[0][LONG];
  if (dateStyle) return patternsOf(locale, 'ym0d')[0][['long', 'medium', 'short'].indexOf(dateStyle)];
  const set = dateFieldSet(fields);
  const pieces = [];
  if (year && day && !month) pieces.push('y');
  if (set) {
    const lengths = patternsOf(locale, set)[era && year ? 2 : 1];
    const abbreviated = month !== 'long' && /MMM|LLL/.test(lengths[MEDIUM]);
    const usual = LENGTHS[month] > 2 ? lengths[abbreviated ? MEDIUM : LONG] : lengths[SHORT];
    pieces.push((!era && exceptions[LENGTHS[month] > 2 ? `${set}-${month}` : set]) || usual);
  }
  if (weekday && !day) pieces.push('ccc');
  if (era && !year) pieces.push('G');
  return adjust(pieces.join(' '), fields);
}

/**
 * @param {string} locale
 * @param {Fields} fields
 */
function timePattern(locale, fields) {
  const { hour, minute, second, fractionalSecondDigits: digits, dayPeriod, timeStyle, hourCycle } = fields;
  let pattern;
  if (timeStyle || hour) {
    const precision = timeStyle ? (timeStyle === 'short' ? 1 : 2) : second ? 2 : minute ? 1 : 0;
    const set = timeFieldSet(hourCycle);
    const usual = (patternsOf(locale, set) ?? patternsOf(locale, 'j'))[precision][SHORT];
    pattern = adjust(exceptionsOf(locale)[`${set}-${precision}`] ?? usual, fields);
  } else {
    pattern = minute && second ? 'mm:ss' : minute ? 'm' : second ? 's' : dayPeriod ? adjust('B', fields) : '';
  }
  if (!digits) return pattern;
  const fraction = 'S'.repeat(digits);
  const { decimal } = require('./negotiation.js').symbolsOf(locale, '');
  return second
    ? mapRuns(pattern, (run) => (run[0] === 's' ? run + decimal + fraction : run))
    : `${pattern} ${fraction}`.trim();
}

/** @param {string} hourCycle */
const timeFieldSet = (hourCycle) => (hourCycle === 'h11' || hourCycle === 'h12' ? 'h' : 'h0');

/**
 * The pattern that joins a date `{1}` and a time `{0}`.
 * @param {string} locale
 * @param {Fields} fields
 */
function dateTimeGlue(locale, { dateStyle, month }) {
  const long = dateStyle === 'full' || dateStyle === 'long' || month === 'long';
  return native.intlGlue(locale, long ? 'ldt' : dateStyle === 'medium' || month === 'short' ? 'mdt' : 'sdt');
}

/**
 * @param {string} glue
 * @param {string[]} patterns
 */
const join = (glue, patterns) => glue.replace(/\{(\d)\}/g, (_, index) => patterns[index]);

/**
 * @param {string} locale
 * @param {string} time
 */
const withZone = (locale, time) => (time ? join(native.intlGlue(locale, 'mtz'), [time, '', 'z']) : 'z');

/**
 * @param {string} locale
 * @param {Fields} fields
 */
function patternFor(locale, fields) {
  const date = datePattern(locale, fields);
  const time = fields.timeZoneName ? withZone(locale, timePattern(locale, fields)) : timePattern(locale, fields);
  if (!date || !time) return date || time;
  const weekdayOnly = fields.weekday && fields.hour && !fields.day && !fields.month && !fields.year;
  return join(weekdayOnly ? weekdayGlue(locale) : dateTimeGlue(locale, fields), [time, date]);
}

/**
 * Takes the text between a weekday and a time from the locale's pattern for the two.
 * @param {string} locale
 */
function weekdayGlue(locale) {
  const [, between = ' '] = /^[Ec]+([^a-zA-Z]*)/.exec(patternsOf(locale, 'ej')[1][SHORT]) ?? [];
  return `{1}${between}{0}`;
}

module.exports = {
  ...{ FIELD_OF, LENGTHS, adjust, dateFieldSet, datePattern, dateTimeGlue, defaultHourCycle, join, mapRuns },
  ...{ patternFor, plainSpaces, timeFieldSet, tokenize, withZone },
};
