// https://tc39.es/ecma402/#sec-partitiondatetimerangepattern
const { dateParts, wallClock } = require('./date-parts.js');
const patterns = require('./date-patterns.js');
const { remembered } = require('./options.js');
const { fill, sourced, textOf } = require('./parts.js');

/** @typedef {import('./date-time-format.js').DateFormatter} DateFormatter */

const { FIELD_OF, tokenize } = patterns;
const formsOf = remembered(native.intlRangePatterns);

/** @param {import('./date-patterns.js').Token[]} tokens */
const monthLength = (tokens) => tokens.find(({ symbol }) => FIELD_OF[symbol] === 'month')?.length ?? 0;

/**
 * The locale's pattern for two different dates, if it has one for the formatter's fields.
 * @param {DateFormatter} formatter
 * @param {Record<string, any>} shown
 * @param {number} difference 0 for the day, 1 for the month, 2 for the year.
 */
function dateRangePattern({ base, tokens }, shown, difference) {
  // A range that crosses a year or a month says which ones.
  const fields = { ...shown };
  if (shown.day && difference > 0) fields.month ??= 'numeric';
  if (fields.month && difference > 1) fields.year ??= 'numeric';
  const candidates = formsOf(base, patterns.dateFieldSet(fields))
    .map((form) => form[difference])
    .filter(Boolean);
  const distance = (/** @type {string} */ pattern) => {
    const [own, wanted] = [monthLength(tokenize(pattern)), monthLength(tokens)];
    const wrongEra = tokenize(pattern).some(({ symbol }) => symbol === 'G') !== Boolean(fields.era);
    return (wrongEra ? 100 : 0) + (own > 2 !== wanted > 2 ? 10 : 0) + Math.abs(own - wanted);
  };
  const [best] = candidates.sort((left, right) => distance(left) - distance(right));
  return best && patterns.adjust(best, fields);
}

/**
 * The locale's pattern for two times of one day.
 * @param {DateFormatter} formatter
 * @param {Record<string, any>} shown
 * @param {number} difference 0 for the minute, 1 for the hour, 2 for the half of the day.
 */
function timeRangePattern({ base, fields }, shown, difference) {
  if (shown.second || !shown.hour) return undefined;
  const hasMinutes = (/** @type {string} */ pattern) => tokenize(pattern).some(({ symbol }) => symbol === 'm');
  const forms = formsOf(base, patterns.timeFieldSet(fields.hourCycle))
    .map((form) => form[difference] ?? form[1])
    .filter(Boolean);
  const found = forms.find((pattern) => hasMinutes(pattern) === Boolean(shown.minute));
  if (!found) return undefined;
  const range = patterns.adjust(found, { hourCycle: fields.hourCycle });
  const time = fields.timeZoneName ? patterns.withZone(base, range) : range;
  const date = patterns.datePattern(base, fields);
  return date ? patterns.join(native.intlGlue(base, 'sdt'), [time, date]) : time;
}

/**
 * Formats a pattern in which the fields that differ occur twice. Null if none does.
 * @param {DateFormatter} formatter
 * @param {string} pattern
 * @param {number} start
 * @param {number} end
 */
function repeatedParts(formatter, pattern, start, end) {
  const tokens = tokenize(pattern);
  const fields = tokens.map(({ symbol }) => FIELD_OF[symbol]);
  const isFirst = (/** @type {string} */ field, /** @type {number} */ index) =>
    field && fields.lastIndexOf(field) > index;
  const isSecond = (/** @type {string} */ field, /** @type {number} */ index) => field && fields.indexOf(field) < index;
  const split = fields.findIndex(isSecond);
  if (split < 0) return null;
  const parts = [
    ...dateParts(formatter, start, tokens.slice(0, split)),
    ...dateParts(formatter, end, tokens.slice(split)),
  ];
  return parts.map((part, index) => {
    if (index >= fields.findIndex(isFirst) && index <= fields.findLastIndex(isFirst))
      return { ...part, source: 'startRange' };
    return { ...part, source: index >= split && index <= fields.findLastIndex(isSecond) ? 'endRange' : 'shared' };
  });
}

/**
 * @param {DateFormatter} formatter
 * @param {Record<string, any>} shown The fields of the formatter's pattern.
 * @param {number} start
 * @param {number} end
 */
function dateRangeParts(formatter, shown, start, end) {
  const { base, fields } = formatter;
  const [from, to] = [wallClock(formatter, start), wallClock(formatter, end)];
  const dateDifference = [
    from.getUTCDate() !== to.getUTCDate(),
    from.getUTCMonth() !== to.getUTCMonth(),
    from.getUTCFullYear() !== to.getUTCFullYear(),
  ].lastIndexOf(true);
  const hasTime = shown.hour || shown.minute || shown.second;
  const [first, second] = [dateParts(formatter, start), dateParts(formatter, end)];
  if (textOf(first) === textOf(second) && (dateDifference < 0 || !(hasTime || shown.day)))
    return sourced(first, 'shared');

  const halves = from.getUTCHours() < 12 !== to.getUTCHours() < 12;
  const timeDifference = halves ? 2 : from.getUTCHours() !== to.getUTCHours() ? 1 : 0;
  const pattern = !hasTime
    ? dateRangePattern(formatter, shown, dateDifference)
    : dateDifference < 0 && timeRangePattern(formatter, shown, timeDifference);
  const repeated = pattern && repeatedParts(formatter, pattern, start, end);
  if (repeated) return repeated;

  const glue = patterns.plainSpaces(native.intlRangeGlue(base)).replaceAll("'", '');
  const both = (/** @type {string} */ whole) => {
    const ends = [start, end].map((time, index) =>
      sourced(dateParts(formatter, time, tokenize(whole)), index ? 'endRange' : 'startRange'),
    );
    return fill(glue, ends);
  };
  const date = patterns.datePattern(base, fields);
  if (hasTime && date && dateDifference < 0) {
    const time = patterns.patternFor(base, { ...shown, era: null, year: null, month: null, day: null, weekday: null });
    return sourced(
      fill(native.intlGlue(base, 'sdt').replaceAll("'", ''), [both(time), dateParts(formatter, start, tokenize(date))]),
      'shared',
    );
  }
  const added = !date && dateDifference >= 0 && { year: 'numeric', month: 'numeric', day: 'numeric' };
  return sourced(both(pattern || patterns.patternFor(base, added ? { ...shown, ...added } : fields)), 'shared');
}

module.exports = { dateRangeParts };
