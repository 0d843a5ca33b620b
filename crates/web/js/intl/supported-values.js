// https://tc39.es/ecma402/#sec-intl.supportedvaluesof

const NUMBERING_SYSTEMS =
  `adlm arab arabext beng cakm deva gujr guru hanidec hmnp java khmr knda laoo latn mlym mong mtei
  mymr nkoo olck orya tamldec telu thai tibt vaii`.split(/\s+/);

/** @type {Record<string, () => string[]>} */
const VALUES = {
  calendar: () => ['gregory', 'iso8601'],
  collation: () => [...require('./collator.js').COLLATIONS],
  currency: () => native.intlCurrencies(),
  numberingSystem: () => NUMBERING_SYSTEMS.filter((name) => native.intlSymbols('en', name).numberingSystem === name),
  timeZone: () => native.intlZones().map(require('./time-zone.js').legacyName).sort(),
  unit: () => [...require('./units.js').UNITS],
};

/** @param {any} key */
function supportedValuesOf(key) {
  if (!Object.hasOwn(VALUES, `${key}`)) throw new RangeError(`Invalid key : ${key}`);
  return VALUES[key]();
}

module.exports = { supportedValuesOf };
