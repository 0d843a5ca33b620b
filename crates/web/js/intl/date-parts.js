// https://tc39.es/ecma402/#sec-formatdatetimepattern
const { englishDayPeriod, exceptionsOf } = require('./date-exceptions.js');
const { FIELD_OF, plainSpaces } = require('./date-patterns.js');
const { localDigits } = require('./number-parts.js');
const { remembered } = require('./options.js');
const { zoneText } = require('./time-zone.js');

/** @typedef {import('./date-time-format.js').DateFormatter} DateFormatter */

const months = remembered(native.intlMonths);
const weekdays = remembered(native.intlWeekdays);
const eras = remembered(native.intlEras);
const dayPeriods = remembered((locale, width) => native.intlDayPeriods(locale, width).map(plainSpaces));
/** ICU4X's widths of names, by the length of a pattern's field. */
const WIDTHS = ['', '3', '3', '3', '5', '4', '3'];
const [NOON, FIRST_HOUR] = [2, 4];

/**
 * A date whose UTC fields are the wall clock in the formatter's zone.
 * @param {DateFormatter} formatter
 * @param {number} time
 */
const wallClock = ({ zone }, time) => new Date(time + zone.offsetAt(time) * 1000);

/**
 * The text of a field, or its number.
 * @param {DateFormatter} formatter
 * @param {import('./date-patterns.js').Token} token
 * @param {Date} clock
 * @returns {string | number}
 */
function fieldValue({ base }, { symbol, length }, clock) {
  const width = WIDTHS[length] + (symbol === 'L' || symbol === 'c' ? 's' : '');
  const hour = clock.getUTCHours();
  switch (symbol) {
    case 'G':
      return eras(base, width)[clock.getUTCFullYear() > 0 ? 1 : 0];
    case 'y': {
      const year = clock.getUTCFullYear();
      return (year > 0 ? year : 1 - year) % (length === 2 ? 100 : Infinity);
    }
    case 'M':
    case 'L':
      return length > 2 ? months(base, width)[clock.getUTCMonth()] : clock.getUTCMonth() + 1;
    case 'd':
      return clock.getUTCDate();
    case 'E':
    case 'e':
    case 'c':
      return weekdays(base, width)[clock.getUTCDay()];
    case 'a':
    case 'b':
      return exceptionsOf(base)[hour < 12 ? 'am' : 'pm'] ?? dayPeriods(base, width)[hour < 12 ? 0 : 1];
    case 'B':
      if (hour === 12 && clock.getUTCMinutes() === 0 && dayPeriods(base, width)[NOON])
        return dayPeriods(base, width)[NOON];
      return /^en\b/.test(base) ? englishDayPeriod(hour) : dayPeriods(base, width)[FIRST_HOUR + hour];
    case 'h':
      return hour % 12 || 12;
    case 'K':
      return hour % 12;
    case 'k':
      return hour || 24;
    case 'H':
      return hour;
    case 'm':
      return clock.getUTCMinutes();
    case 's':
      return clock.getUTCSeconds();
    default:
      return Math.floor(clock.getUTCMilliseconds() / 10 ** (3 - length));
  }
}

/**
 * @param {DateFormatter} formatter
 * @param {number} time
 * @returns {TextPart[]}
 */
function dateParts(formatter, time, tokens = formatter.tokens) {
  const clock = wallClock(formatter, time);
  return tokens.map((token) => {
    const type = FIELD_OF[token.symbol];
    if (!type) return { type: 'literal', value: token.text };
    if (token.symbol === 'z') {
      return { type, value: zoneText(formatter.locale, formatter.zone, formatter.fields.timeZoneName, time) };
    }
    const value = fieldValue(formatter, token, clock);
    if (typeof value === 'string') return { type, value };
    return { type, value: localDigits(`${value}`.padStart(token.length, '0'), formatter.symbols) };
  });
}

module.exports = { dateParts, wallClock };
