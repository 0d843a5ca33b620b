// https://tc39.es/ecma402/#intl-object
const { globals } = require('../core/idl.js');

const CONSTRUCTORS = {
  Collator: './collator.js',
  DateTimeFormat: './date-time-format.js',
  DisplayNames: './display-names.js',
  DurationFormat: './duration-format.js',
  ListFormat: './list-format.js',
  Locale: './locale.js',
  NumberFormat: './number-format.js',
  PluralRules: './plural-rules.js',
  RelativeTimeFormat: './relative-time-format.js',
  Segmenter: './segmenter.js',
};

const Intl = {};

/**
 * @param {string} name
 * @param {any} value
 */
function define(name, value) {
  Reflect.defineProperty(Intl, name, { value, writable: true, configurable: true });
  return value;
}

define('getCanonicalLocales', (/** @type {any} */ locales) => require('./negotiation.js').canonicalList(locales));
define('supportedValuesOf', (/** @type {any} */ key) => require('./supported-values.js').supportedValuesOf(key));
for (const [name, path] of Object.entries(CONSTRUCTORS)) {
  Object.defineProperty(Intl, name, {
    get: () => define(name, require(path)[name]),
    set(value) {
      define(name, value);
    },
    configurable: true,
  });
}
Object.defineProperty(Intl, Symbol.toStringTag, { value: 'Intl', configurable: true });

globals({ Intl });
module.exports = { Intl };
