// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times
// Each format turns text into the number that `valueAsNumber` gives (null when invalid), and back.
const DAY = 86_400_000;
const WEEK = 7 * DAY;

/**
 * @param {number} number
 * @param {number} digits
 */
const pad = (number, digits = 2) => `${number}`.padStart(digits, '0');

/**
 * Unlike `Date.UTC`, leaves years under 100 alone.
 * @param {number} year
 * @param {number} month From 1.
 * @param {number} day
 */
const midnight = (year, month, day) => new Date(0).setUTCFullYear(year, month - 1, day);

/**
 * @param {RegExp} pattern
 * @param {string} text
 */
function fields(pattern, text) {
  const match = pattern.exec(text);
  return match ? match.slice(1).map((field) => Number(field ?? 0)) : [];
}

/** @param {number} time */
const mondayOf = (time) => Math.floor(time / DAY) * DAY - ((new Date(time).getUTCDay() + 6) % 7) * DAY;

/** @param {number} year */
const firstWeek = (year) => mondayOf(midnight(year, 1, 4));

/** @typedef {{ parse(text: string): number | null, format(number: number): string }} Format */

/** @type {Format} */
const date = {
  parse(text) {
    const [year, month, day] = fields(/^(\d{4,})-(\d\d)-(\d\d)$/, text);
    const time = midnight(year, month, day);
    return year > 0 && new Date(time).getUTCMonth() === month - 1 ? time : null;
  },
  format(time) {
    const day = new Date(time);
    const year = day.getUTCFullYear();
    return year > 0 ? `${pad(year, 4)}-${pad(day.getUTCMonth() + 1)}-${pad(day.getUTCDate())}` : '';
  },
};

/** @type {Format} */
const month = {
  parse(text) {
    const [year, number] = fields(/^(\d{4,})-(\d\d)$/, text);
    return year > 0 && number >= 1 && number <= 12 ? (year - 1970) * 12 + number - 1 : null;
  },
  format: (months) => date.format(midnight(1970, Math.round(months) + 1, 1)).slice(0, -3),
};

/** @type {Format} */
const week = {
  parse(text) {
    const [year, number] = fields(/^(\d{4,})-W(\d\d)$/, text);
    const monday = firstWeek(year) + (number - 1) * WEEK;
    return year > 0 && number > 0 && monday < firstWeek(year + 1) ? monday : null;
  },
  format(time) {
    const monday = mondayOf(time);
    const year = new Date(monday + 3 * DAY).getUTCFullYear();
    return year > 0 ? `${pad(year, 4)}-W${pad((monday - firstWeek(year)) / WEEK + 1)}` : '';
  },
};

/** @type {Format} */
const time = {
  parse(text) {
    const [hours, minutes, seconds] = fields(/^(\d\d):(\d\d)(?::(\d\d(?:\.\d{1,3})?))?$/, text);
    return hours < 24 && minutes < 60 && seconds < 60
      ? Math.round((hours * 3600 + minutes * 60 + seconds) * 1000)
      : null;
  },
  format(milliseconds) {
    const full = new Date(((milliseconds % DAY) + DAY) % DAY).toISOString().slice(11, 23);
    return full.replace(/(:00)?\.000$/, '');
  },
};

/** @type {Format} */
const localDateTime = {
  parse(text) {
    const [datePart, timePart = '', ...rest] = text.split(/[T ]/);
    const [day, offset] = [date.parse(datePart), time.parse(timePart)];
    return day === null || offset === null || rest.length > 0 ? null : day + offset;
  },
  format(milliseconds) {
    const day = date.format(milliseconds);
    return day && `${day}T${time.format(milliseconds)}`;
  },
};

module.exports = { DAY, WEEK, date, localDateTime, midnight, month, time, week };
