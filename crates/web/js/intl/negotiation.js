// https://tc39.es/ecma402/#locale-and-parameter-negotiation
const { slot } = require('../core/idl.js');
const { remembered } = require('./options.js');

/** @type {Slot<{ tag: string }>} */
const localeState = slot('Intl.Locale');
const isSupported = remembered(native.intlIsSupported);

const canonical = remembered((tag) => {
  // ICU4X refuses the languages of five to eight letters, which are well formed: pages often ask for "default".
  const long = /^[a-z]{5,8}(?=-|$)/i.exec(tag)?.[0];
  const result = native.intlCanonicalize(long ? `und${tag.slice(long.length)}` : tag);
  if (result === null) throw new RangeError(`Invalid language tag: ${tag}`);
  return long ? long.toLowerCase() + result.slice('und'.length) : result;
});

/**
 * https://tc39.es/ecma402/#sec-canonicalizelocalelist
 * @param {any} locales
 * @returns {string[]}
 */
function canonicalList(locales) {
  if (locales === undefined) return [];
  if (typeof locales === 'string') return [canonical(locales)];
  if (locales === null) throw new TypeError('Cannot convert undefined or null to object');
  const tags = new Set();
  Array.prototype.forEach.call(localeState.peek(locales) ? [locales] : locales, (/** @type {any} */ item) => {
    if (typeof item !== 'string' && Object(item) !== item)
      throw new TypeError('Language ID should be string or object.');
    tags.add(localeState.peek(item)?.tag ?? canonical(`${item}`));
  });
  return [...tags];
}

/**
 * Splits a canonical tag into its base name and its Unicode keywords.
 * @param {string} tag
 */
function splitTag(tag) {
  /** @type {Record<string, string | undefined>} */
  const keywords = {};
  const end = tag.search(/-\w-/);
  if (end < 0) return { base: tag, keywords };
  const extension = /-u((?:-\w{2,})+)/.exec(tag.replace(/-x-.*/, ''))?.[1] ?? '';
  for (const [, key, value] of extension.matchAll(/-(\w\w)((?:-\w{3,})*)\b/g)) keywords[key] = value.slice(1) || 'true';
  return { base: tag.slice(0, end), keywords };
}

/**
 * @param {string} base
 * @param {Record<string, string | undefined>} keywords
 */
function joinTag(base, keywords) {
  const keys = Object.keys(keywords).filter((key) => keywords[key] !== undefined);
  const extension = keys.sort().map((key) => (keywords[key] === 'true' ? key : `${key}-${keywords[key]}`));
  return keys.length === 0 ? base : `${base}-u-${extension.join('-')}`;
}

/**
 * https://tc39.es/ecma402/#sec-resolvelocale
 * @param {any} locales
 * @param {Record<string, [string | undefined, (value: string) => boolean]>} [relevant] For each Unicode key, the
 *   option that overrides it and which values are supported.
 */
function resolveLocale(locales, relevant = {}) {
  const { base, keywords } = splitTag(
    canonicalList(locales).find((tag) => isSupported(tag)) ?? canonical(realm.setup.locale),
  );
  /** @type {Record<string, string | undefined>} */
  const values = {};
  /** @type {Record<string, string | undefined>} */
  const kept = {};
  for (const [key, [option, supports]] of Object.entries(relevant)) {
    values[key] = [option, keywords[key]].find((value) => value !== undefined && supports(value));
    if (values[key] === keywords[key]) kept[key] = values[key];
  }
  return { locale: joinTag(base, kept), base, values };
}

const symbolsOf = remembered(native.intlSymbols);

/**
 * The entry for the `nu` key in `resolveLocale`.
 * @param {InstanceType<typeof import('./options.js').Options>} options
 * @returns {[string | undefined, (value: string) => boolean]}
 */
const numbering = (options) => [
  options.keyword('numberingSystem'),
  (name) => symbolsOf('en', name).numberingSystem === name,
];

/**
 * Gives a constructor what all of Intl's services have. The three oldest may be called without `new`.
 * @param {any} Class
 * @param {{ callable?: boolean }} [traits]
 * @returns {any}
 */
function service(Class, { callable = false } = {}) {
  const supportedLocalesOf = (/** @type {any} */ locales) => canonicalList(locales).filter((tag) => isSupported(tag));
  const constructor = callable ? new Proxy(Class, { apply: (_, __, list) => new Class(...list) }) : Class;
  Object.defineProperty(Class, 'supportedLocalesOf', { value: supportedLocalesOf, writable: true, configurable: true });
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: `Intl.${Class.name}`, configurable: true });
  Class.prototype.constructor = constructor;
  return constructor;
}

module.exports = {
  canonical,
  canonicalList,
  joinTag,
  localeState,
  numbering,
  resolveLocale,
  service,
  splitTag,
  symbolsOf,
};
