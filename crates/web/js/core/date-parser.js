// Reads a date as V8 does. The language defines only the ISO form (https://tc39.es/ecma262/#sec-date.parse), and
// pages rely on the rest: "3/1/2027 GMT+0000", "2027-3-1 9:00", "1 Mar 27, 9:00 pm".

/**
 * @typedef {object} Fields
 * @property {number[]} day Up to three numbers, in the order written.
 * @property {number[]} time Hours, minutes, seconds and milliseconds, as far as they have been read.
 * @property {number} [month] One that was given by name.
 * @property {number} [halfDay] 0 for am, 12 for pm.
 * @property {{ sign: number, hours: number, minutes?: number }} [zone]
 */

const ISO_DAY = /^(\d{4}(?!\d)|(?!-0{6})[+-]\d{6}(?!\d))(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?/;
const ISO_TIME = /^T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:(Z)|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/i;
const TOKENS = /\d+|[^\0-@\s]+|\s+|\((?:[^()]|\([^()]*\))*\)?|[^]/g;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const ZONES = new Map(
  Object.entries({
    z: 0,
    ut: 0,
    utc: 0,
    gmt: 0,
    edt: -4,
    est: -5,
    cdt: -5,
    cst: -6,
    mdt: -6,
    mst: -7,
    pdt: -7,
    pst: -8,
  }),
);

const isNumber = (token = '') => /^\d/.test(token);
/** @param {number} number */
const isDay = (number) => number >= 1 && number <= 31;
const milliseconds = (digits = '') => Number(digits.padEnd(3, '0').slice(0, 3));

/** Reads free-form text into fields. Each method returns whether the text can still be a date. */
class Reader {
  /**
   * @param {string} text
   * @param {number[]} day The numbers that came before it.
   */
  constructor(text, day) {
    /** @type {string[]} */
    this.tokens = text.toLowerCase().match(TOKENS) ?? [];
    /** @type {Fields} */
    this.fields = { day, time: [] };
    this.hasNumber = day.length > 0;
  }

  /** @param {string} symbol */
  skip(symbol) {
    return this.tokens[0] === symbol && this.tokens.shift() !== undefined;
  }

  readAll() {
    for (let token; (token = this.tokens.shift());) if (!this.read(token)) return false;
    return true;
  }

  /** @param {string} token */
  read(token) {
    if (isNumber(token)) return this.readNumber(Number(token));
    if (/^[^\0-@\s]/.test(token)) return this.readWord(token);
    const { time, zone } = this.fields;
    const takesOffset = time.length > 0 || (zone?.hours === 0 && zone.minutes === 0);
    if ((token === '+' || token === '-') && takesOffset) return this.readOffset(token === '-' ? -1 : 1);
    return !(this.hasNumber && ['+', '-', ')'].includes(token));
  }

  /** @param {number} number */
  readNumber(number) {
    const { day, time, zone } = this.fields;
    const continuesTime = time.length > 0 && time.length < 4 && number < (time.length === 3 ? 1000 : 60);
    /** @param {number} last */
    const endTime = (last) => time.push(last, 0, 0) && time.splice(4);
    this.hasNumber = true;
    if (this.skip(':')) {
      if (this.skip(':')) return time.push(number, 0) === 2;
      this.skip('.');
      return time.push(number) <= 4;
    }
    if (this.skip('.') && continuesTime) {
      if (!isNumber(this.tokens[0])) return false;
      time.push(number);
      endTime(milliseconds(this.tokens.shift()));
    } else if (zone && zone.minutes === undefined && number < 60) zone.minutes = number;
    else if (continuesTime) {
      endTime(number);
      return /^(\s+|[z+-]|)$/.test(this.tokens[0] ?? '');
    } else {
      this.skip('-');
      return day.push(number) <= 3;
    }
    return true;
  }

  /** @param {string} word */
  readWord(word) {
    const { fields } = this;
    const [month, hours] = [MONTHS.indexOf(word.slice(0, 3)) + 1, ZONES.get(word)];
    if ((word === 'am' || word === 'pm') && fields.time.length > 0) fields.halfDay = word === 'pm' ? 12 : 0;
    else if (month > 0) {
      fields.month = month;
      this.skip('-');
    } else if (hours !== undefined && this.hasNumber) fields.zone = { sign: -1, hours: -hours, minutes: 0 };
    // Other words, such as a weekday, may only come first.
    else return !this.hasNumber && !isNumber(this.tokens[0]);
    return true;
  }

  /** @param {number} sign */
  readOffset(sign) {
    const digits = isNumber(this.tokens[0]) ? `${this.tokens.shift()}` : '';
    const number = Number(digits);
    this.hasNumber = true;
    if (this.tokens[0] === ':') this.fields.zone = { sign, hours: number };
    else if (digits.length > 2) this.fields.zone = { sign, hours: Math.floor(number / 100), minutes: number % 100 };
    else this.fields.zone = { sign, hours: number, minutes: 0 };
    return this.tokens[0] === ':' || (digits.length >= 1 && digits.length <= 4);
  }
}

/**
 * The year, month and day that free-form numbers stand for.
 * @param {Fields} fields
 */
function orderDay({ day: [a, b = 1, c = 1], month }) {
  const numeric = isDay(a) ? [c, a, b] : [a, b, c];
  const [year, ...rest] = month === undefined ? numeric : isDay(a) ? [b, month, a] : [a, month, b];
  return [year + (year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900), ...rest];
}

/**
 * @param {number[]} day The year, month and day.
 * @param {Omit<Fields, 'day'>} fields
 * @param {DateConstructor} Plain
 */
function timeValue([year, month = 1, day = 1], { time, halfDay, zone }, Plain) {
  const [written = 0, minute = 0, second = 0, millisecond = 0] = time;
  if (!(month >= 1 && month <= 12) || !isDay(day) || (halfDay !== undefined && written > 12)) return NaN;
  const hour = halfDay === undefined ? written : (written % 12) + halfDay;
  const isMidnight = hour === 24 && minute + second + millisecond === 0;
  if ((hour > 23 && !isMidnight) || minute > 59 || second > 59 || millisecond > 999) return NaN;
  if (!zone) {
    const local = new Plain(2000, 0, 1, 12);
    local.setFullYear(year, month - 1, day);
    return local.setHours(hour, minute, second, millisecond);
  }
  const universal = new Plain(0);
  universal.setUTCFullYear(year, month - 1, day);
  const offset = zone.sign * (zone.hours * 60 + (zone.minutes ?? 0));
  return universal.setUTCHours(hour, minute - offset, second, millisecond);
}

/**
 * @param {string} text
 * @param {DateConstructor} Plain The interpreter's own constructor.
 */
function parseDate(text, Plain) {
  const [start = '', ...parts] = ISO_DAY.exec(text) ?? [];
  const day = parts.filter(Boolean).map(Number);
  const rest = text.slice(start.length);
  if (start && !rest) return timeValue(day, { time: [], zone: { sign: 1, hours: 0 } }, Plain);
  if (start && /^T(?![a-z])/i.test(rest)) {
    const [whole, hour, minute, second = 0, fraction, utc, sign, hours = 0, minutes = 0] = ISO_TIME.exec(rest) ?? [];
    const zone = utc || sign ? { sign: sign === '-' ? -1 : 1, hours: +hours, minutes: +minutes } : undefined;
    return whole ? timeValue(day, { time: [+hour, +minute, +second, milliseconds(fraction)], zone }, Plain) : NaN;
  }
  const reader = new Reader(start && day.length < 3 ? rest.replace(/^-/, '') : rest, day);
  const isDate = reader.readAll() && reader.fields.day.length > 0;
  return isDate ? timeValue(orderDay(reader.fields), reader.fields, Plain) : NaN;
}

module.exports = { parseDate };
