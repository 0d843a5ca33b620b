// https://tc39.es/ecma402/#locale-sensitive-functions

const MAX_CACHED = 256;

/** @param {any} value */
const isPlain = (value) => value === undefined || Object.getPrototypeOf(value ?? 0) === Object.prototype;

/**
 * Keeps the formatters that `make` returns, because tables call these methods for every cell.
 * @template T
 * @param {(locales: any, options: any) => T} make
 * @returns {(locales: any, options: any) => T}
 */
function cached(make) {
  const known = new Map();
  /** @type {T} */
  let usual;
  return (locales, options) => {
    if (locales === undefined && options === undefined) return (usual ??= make(locales, options));
    if ((locales !== undefined && typeof locales !== 'string') || !isPlain(options)) return make(locales, options);
    const key = options === undefined ? locales : JSON.stringify([locales, options]);
    if (!known.has(key)) {
      if (known.size === MAX_CACHED) known.clear();
      known.set(key, make(locales, options));
    }
    return known.get(key);
  };
}

/**
 * @param {string} required
 * @param {string} defaults
 */
function dateMethod(required, defaults) {
  const formatOf = cached((locales, options) => {
    const formatter = require('./date-time-format.js').dateFormatter(locales, options, required, defaults);
    const [{ textOf }, { dateParts }] = [require('./parts.js'), require('./date-parts.js')];
    return (/** @type {number} */ time) => textOf(dateParts(formatter, time));
  });
  /**
   * @this {Date}
   * @param {any} [locales]
   * @param {any} [options]
   */
  return function (locales = undefined, options = undefined) {
    const time = Date.prototype.getTime.call(this);
    return Number.isNaN(time) ? 'Invalid Date' : formatOf(locales, options)(time);
  };
}

const numberFormat = cached(
  (locales, options) => new (require('./number-format.js').NumberFormat)(locales, options).format,
);
const comparison = cached((locales, options) => require('./collator.js').collator(locales, options).compare);

/** @param {{ valueOf(): any }} prototype */
function numberMethod(prototype) {
  /**
   * @this {any}
   * @param {any} [locales]
   * @param {any} [options]
   */
  return function (locales = undefined, options = undefined) {
    return numberFormat(locales, options)(prototype.valueOf.call(this));
  };
}

/** @param {any} value */
function thisString(value) {
  if (value === undefined || value === null) throw new TypeError('String method called on null or undefined');
  return `${value}`;
}

/** @param {boolean} upper */
function caseMethod(upper) {
  /**
   * @this {any}
   * @param {any} [locales]
   */
  return function (locales = undefined) {
    const text = thisString(this);
    const [locale = realm.setup.locale] = require('./negotiation.js').canonicalList(locales);
    if (/^(az|el|hy|lt|tr)\b/.test(locale)) return native.intlChangeCase(locale, text, upper);
    return upper ? text.toUpperCase() : text.toLowerCase();
  };
}

const methods = {
  Date: {
    toLocaleString: dateMethod('any', 'all'),
    toLocaleDateString: dateMethod('date', 'date'),
    toLocaleTimeString: dateMethod('time', 'time'),
  },
  Number: { toLocaleString: numberMethod(Number.prototype) },
  BigInt: { toLocaleString: numberMethod(BigInt.prototype) },
  Array: {
    /**
     * @this {any[]}
     * @param {any} [locales]
     * @param {any} [options]
     */
    toLocaleString(locales = undefined, options = undefined) {
      return Array.from(this, (item) => item?.toLocaleString(locales, options)).join(',');
    },
  },
  String: {
    /**
     * @param {any} that
     * @param {any} [locales]
     * @param {any} [options]
     */
    localeCompare(that, locales = undefined, options = undefined) {
      return comparison(locales, options)(thisString(this), that);
    },
    toLocaleLowerCase: caseMethod(false),
    toLocaleUpperCase: caseMethod(true),
  },
};

/**
 * The name that `Date.prototype.toString` puts in brackets.
 * @param {Date | number} date
 */
function zoneName(date) {
  const { zoneNamed, zoneText } = require('./time-zone.js');
  return zoneText(realm.setup.locale, zoneNamed(realm.setup.timezone), 'long', Number(date));
}

module.exports = { methods, zoneName };
