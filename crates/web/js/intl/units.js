// https://tc39.es/ecma402/#sec-measurement-unit-identifiers
const { remembered } = require('./options.js');

const UNITS = `acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram
  hectare hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian
  milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit terabyte
  week yard year`.split(/\s+/);

/**
 * ICU4X has no names for these, so every locale gets the English ones: short, narrow, and long if irregular.
 * @type {Record<string, string[]>}
 */
const ENGLISH = {
  bit: [' bit', 'bit'],
  byte: [' byte', 'B'],
  celsius: ['°C', '°C', 'degree Celsius', 'degrees Celsius'],
  degree: [' deg', '°'],
  fahrenheit: ['°F', '°', 'degree Fahrenheit', 'degrees Fahrenheit'],
  gigabit: [' Gb', 'Gb'],
  gigabyte: [' GB', 'GB'],
  kilobit: [' kb', 'kb'],
  kilobyte: [' kB', 'kB'],
  megabit: [' Mb', 'Mb'],
  megabyte: [' MB', 'MB'],
  percent: ['%', '%', 'percent', 'percent'],
  petabyte: [' PB', 'PB'],
  terabit: [' Tb', 'Tb'],
  terabyte: [' TB', 'TB'],
};
/** @type {Record<string, string>} */
const DENOMINATORS = { second: 's', hour: 'h', day: 'd', week: 'w', month: 'm', year: 'y' };

/** @param {string} unit */
function isUnit(unit) {
  const simple = unit.split('-per-');
  return simple.length <= 2 && simple.every((name) => UNITS.includes(name));
}

/**
 * @param {string} locale
 * @param {string} unit
 * @param {string} width
 * @returns {PluralForms}
 */
function simplePatterns(locale, unit, width) {
  if (!ENGLISH[unit]) return native.intlUnit(locale, unit, width) ?? { other: `{0} ${unit}` };
  const [short, narrow, one = unit, other = `${unit}s`] = ENGLISH[unit];
  if (width === 'long') return { one: `{0} ${one}`, other: `{0} ${other}` };
  return { other: `{0}${width === 'short' ? short : narrow}` };
}

/** The patterns of a simple or compound unit, given a locale, the unit and a width. */
const unitPatterns = remembered((locale, unit, width) => {
  const [numerator, denominator] = unit.split('-per-');
  const patterns = simplePatterns(locale, numerator, width);
  if (!denominator) return patterns;
  if (unit === 'mile-per-hour' && width !== 'long' && locale.startsWith('en')) {
    return { other: width === 'short' ? '{0} mph' : '{0}mph' };
  }
  const { one, other } = simplePatterns(locale, denominator, width);
  const name = (width !== 'long' && DENOMINATORS[denominator]) || (one ?? other).replace('{0}', '').trim();
  const per = (native.intlPerUnit(locale, width) ?? '{0}/{1}').replace('{1}', name);
  return Object.fromEntries(Object.entries(patterns).map(([category, form]) => [category, per.replace('{0}', form)]));
});

module.exports = { UNITS, isUnit, unitPatterns };
