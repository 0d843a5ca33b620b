// https://tc39.es/ecma402/#collator-objects
const { slot } = require('../core/idl.js');
const { joinTag, resolveLocale, service } = require('./negotiation.js');
const { Options, remembered } = require('./options.js');

const COLLATIONS = [
  'compat',
  'dict',
  'emoji',
  'eor',
  'phonebk',
  'pinyin',
  'searchjl',
  'stroke',
  'trad',
  'unihan',
  'zhuyin',
];
const CASE_ORDERS = ['upper', 'lower', 'false'];

/** @type {Slot<ReturnType<typeof collator>>} */
const state = slot('Intl.Collator');

class Collator {
  /**
   * @param {any} [locales]
   * @param {any} [options]
   */
  constructor(locales = undefined, options = undefined) {
    state.set(this, collator(locales, options));
  }

  get compare() {
    return state(this).compare;
  }

  resolvedOptions() {
    return { ...state(this).resolved };
  }
}

const numberOf = remembered((tag, sensitivity, ignorePunctuation) =>
  native.intlCollator({ tag, sensitivity, ignorePunctuation }),
);

/**
 * @param {any} locales
 * @param {any} given
 */
function collator(locales, given) {
  const options = new Options('Collator', given);
  const usage = options.string('usage', ['sort', 'search'], 'sort');
  const { locale, base, values } = resolveLocale(locales, {
    co: [options.keyword('collation'), (value) => COLLATIONS.includes(value)],
    kf: [options.string('caseFirst', CASE_ORDERS), (value) => CASE_ORDERS.includes(value)],
    kn: [options.boolean('numeric')?.toString(), (value) => value === 'true' || value === 'false'],
  });
  const sensitivity = options.string('sensitivity', ['base', 'accent', 'case', 'variant'], 'variant');
  const ignorePunctuation = options.boolean('ignorePunctuation') ?? false;
  const number = numberOf(joinTag(base, values), sensitivity, ignorePunctuation);
  if (number === null) throw new RangeError('Too many different collators');
  const { co: collation = 'default', kf: caseFirst = 'false', kn } = values;
  return {
    resolved: { locale, usage, sensitivity, ignorePunctuation, collation, numeric: kn === 'true', caseFirst },
    compare: (/** @type {any} */ left, /** @type {any} */ right) => native.intlCompare(number, left, right),
  };
}

module.exports = { Collator: service(Collator, { callable: true }), COLLATIONS, collator };
