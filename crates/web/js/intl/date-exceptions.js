// Where Chromium writes dates differently from ICU4X, which derives its patterns from the four date styles and has a
// later CLDR.
const { remembered } = require('./options.js');

/**
 * By locale, or by language. A key is a style, or a field set: of a date with a month in digits, or with `-short` in
 * letters, or of a time with its precision (0 for hours to 2 for seconds).
 * @type {Record<string, Record<string, string>>}
 */
const EXCEPTIONS = {
  de: { ym0d: 'd.M.y', ym0de: 'E, d.M.y', m0d: 'd.M.', m0de: 'E, d.M.', ym0: 'M/y' },
  'en-AU': {
    ...{ ym0de: 'E, dd/MM/y', m0de: 'E, d/M', full: 'EEEE, d MMMM y' },
    ...{ 'ym0de-short': 'E, d MMM y', 'm0de-short': 'E, d MMM' },
  },
  'en-CA': { short: 'y-MM-dd' },
  'en-IN': {
    ...{ ym0d: 'd/M/y', ym0de: 'E, d/M/y', medium: 'd MMM y' },
    ...{ 'ym0d-short': 'd MMM y', 'ym0de-short': 'E, d MMM, y', am: 'am', pm: 'pm' },
  },
  es: {
    ...{ ym0d: 'd/M/y', ym0de: 'E, d/M/y', m0d: 'd/M', m0de: 'E, d/M', ym0: 'M/y' },
    ...{ 'h0-0': 'H', 'h0-1': 'H:mm', 'h0-2': 'H:mm:ss', 'h-0': 'h a', 'h-1': 'h:mm a', 'h-2': 'h:mm:ss a' },
  },
  fr: { 'h0-0': "HH 'h'" },
  it: { 'h0-0': 'H', 'h-1': 'h:mm a' },
  ja: {
    ...{ ym0d: 'y/M/d', ym0de: 'y/M/d(E)', m0d: 'M/d', m0de: 'M/d(E)', ym0: 'y/M' },
    ...{ 'ym0de-short': 'y年M月d日(E)', 'm0de-short': 'M月d日(E)' },
  },
  ko: {
    ...{ ym0d: 'y. M. d.', ym0de: 'y. M. d. (E)', ym0: 'y. M.', medium: 'y. M. d.', short: 'yy. M. d.' },
    'ym0de-short': 'y년 MMM d일 (E)',
  },
  nl: { ym0d: 'd-M-y', ym0de: 'E d-M-y', m0d: 'd-M', m0de: 'E d-M', ym0: 'M-y' },
  pl: { ym0d: 'd.MM.y', ym0de: 'E, d.MM.y', m0d: 'd.MM', m0de: 'E, d.MM', short: 'd.MM.y' },
  ru: { 'h0-0': 'H' },
  sv: { m0d: 'd/M', m0de: 'E d/M' },
};

/** @type {(locale: string) => Record<string, string | undefined>} */
const exceptionsOf = remembered((locale) => EXCEPTIONS[locale] ?? EXCEPTIONS[locale.split('-')[0]] ?? {});

/**
 * ICU4X has names for the parts of the day only where the locale's own time patterns use them.
 * @param {number} hour
 */
const englishDayPeriod = (hour) =>
  hour < 12 ? 'in the morning' : hour < 18 ? 'in the afternoon' : hour < 21 ? 'in the evening' : 'at night';

module.exports = { englishDayPeriod, exceptionsOf };
