// What Chromium says, in English, about an invalid control. Pages show these words, so journeys look for them.
const { limitsOf, snap } = require('../input/numeric.js');
const { kindOf } = require('../input/types.js');
const { stateOf } = require('../state.js');
const { valueOf } = require('../value.js');
const { flagsOf, isEmail, partsOf } = require('./constraints.js');

/** @type {Record<string, string | undefined>} */
const MISSING = {
  checkbox: 'Please check this box if you want to proceed.',
  radio: 'Please select one of these options.',
  file: 'Please select a file.',
  select: 'Please select an item in the list.',
};

/** @param {string} address */
function emailMessage(address) {
  const at = address.indexOf('@');
  if (address === '') return 'Please enter a non-empty email address.';
  if (at < 0) return `Please include an '@' in the email address. '${address}' is missing an '@'.`;
  const [local, domain] = [address.slice(0, at), address.slice(at + 1)];
  if (local === '') return `Please enter a part followed by '@'. '${address}' is incomplete.`;
  if (domain === '') return `Please enter a part following '@'. '${address}' is incomplete.`;
  const [inLocal] = /[^\w.!#$%&'*+/=?^`{|}~-]/u.exec(local) ?? [];
  if (inLocal) return `A part followed by '@' should not contain the symbol '${inLocal}'.`;
  const [inDomain] = /[^a-zA-Z\d.-]/u.exec(domain) ?? [];
  if (inDomain) return `A part following '@' should not contain the symbol '${inDomain}'.`;
  return /^\.|\.\.|\.$/.test(domain)
    ? `'.' is used at a wrong position in '${domain}'.`
    : 'Please enter an email address.';
}

/**
 * A value as the control shows it in the United States.
 * @param {string} value
 */
function localized(value) {
  return value
    .replace(/^(\d+)-(\d\d)-(\d\d)(T?)/, (_, year, month, day, time) => `${month}/${day}/${year}${time && ', '}`)
    .replace(/(\d\d)(:[\d:.]+)$/, (_, hour, rest) => `${hour % 12 || 12}${rest} ${hour < 12 ? 'AM' : 'PM'}`);
}

/**
 * @param {DomNode} input
 * @param {import('./constraints.js').Flags} flags
 */
function numericMessage(input, flags) {
  const limits = /** @type {import('../input/numeric.js').Limits} */ (limitsOf(input));
  const { min, max, numeric } = limits;
  /** @param {number} number */
  const show = (number) => localized(numeric.format(number));
  const isNumber = kindOf(input) === 'number';
  if (flags.rangeUnderflow || flags.rangeOverflow) {
    if (isNumber && min === max) return `Value must be ${show(min)}.`;
    if (flags.rangeUnderflow)
      return `Value must be ${isNumber ? `greater than or equal to ${min}` : `${show(min)} or later`}.`;
    return `Value must be ${isNumber ? `less than or equal to ${max}` : `${show(max)} or earlier`}.`;
  }
  const value = numeric.parse(valueOf(input)) ?? 0;
  const around = [snap(value, limits, Math.floor), snap(value, limits, Math.ceil)];
  const [first, second] = around.filter((number) => number >= min && number <= max).map(show);
  const nearest = second ? `two nearest valid values are ${first} and ${second}` : `nearest valid value is ${first}`;
  return `Please enter a valid value. The ${nearest}.`;
}

/**
 * @param {DomNode} control
 * @param {import('./constraints.js').Flags} flags
 */
function textMessage(control, flags) {
  const value = valueOf(control);
  if (flags.typeMismatch) {
    if (kindOf(control) === 'url') return 'Please enter a URL.';
    return emailMessage(partsOf(control, value).find((part) => !isEmail(part)) ?? value);
  }
  if (flags.patternMismatch) return 'Please match the requested format.';
  const using = `(you are currently using ${value.length} character${value.length === 1 ? '' : 's'})`;
  if (flags.tooLong) return `Please shorten this text to ${control.maxLength} characters or less ${using}.`;
  return `Please lengthen this text to ${control.minLength} characters or more ${using}.`;
}

/** @param {DomNode} control */
function validationMessage(control) {
  if (!native.willValidate(control)) return '';
  const flags = flagsOf(control);
  const kind = kindOf(control);
  if (flags.customError) return stateOf(control).customError;
  if (flags.badInput) {
    if (kind === 'number') return 'Please enter a number.';
    return 'Please enter a valid value. The field is incomplete or has an invalid date.';
  }
  if (flags.valueMissing) {
    if (kind === 'file' && control.hasAttribute('multiple')) return 'Please select one or more files.';
    return MISSING[kind] ?? 'Please fill out this field.';
  }
  if (flags.typeMismatch || flags.patternMismatch || flags.tooLong || flags.tooShort)
    return textMessage(control, flags);
  return flags.rangeUnderflow || flags.rangeOverflow || flags.stepMismatch ? numericMessage(control, flags) : '';
}

module.exports = { validationMessage };
