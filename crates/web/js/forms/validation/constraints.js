// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints
const { TEMPORAL, TEXTUAL, kindOf } = require('../input/types.js');
const { isChecked, isDisabled, stateOf } = require('../state.js');

const DOMAIN_LABEL = '[a-z\\d](?:[a-z\\d-]{0,61}[a-z\\d])?';
const EMAIL = `^[\\w.!#$%&'*+/=?^\`{|}~-]+@${DOMAIN_LABEL}(?:\\.${DOMAIN_LABEL})*$`;

/**
 * The flags of `ValidityState` that are set.
 * @typedef {Record<string, boolean | undefined>} Flags
 */

/** @type {Map<string, RegExp | null>} */
const compiled = new Map();
const MAX_COMPILED = 256;

/**
 * A pattern that does not compile constrains nothing.
 * @param {string} source
 * @param {string} flags
 * @param {string} text
 */
function matches(source, flags, text) {
  if (!compiled.has(source)) {
    if (compiled.size >= MAX_COMPILED) compiled.clear();
    try {
      compiled.set(source, new RegExp(source, flags));
    } catch {
      compiled.set(source, null);
    }
  }
  return compiled.get(source)?.test(text) ?? true;
}

/** @param {string} text */
const isEmail = (text) => matches(EMAIL, 'i', text);

/**
 * The addresses of a multiple email field, or else the one value.
 * @param {DomNode} control
 * @param {string} value
 */
const partsOf = (control, value) =>
  kindOf(control) === 'email' && control.hasAttribute('multiple') ? value.split(',') : [value];

/**
 * @param {DomNode} control
 * @param {string} kind
 * @param {string} value Not empty.
 * @returns {Flags}
 */
function textFlags(control, kind, value) {
  const parts = partsOf(control, value);
  const pattern = kind === 'textarea' ? null : control.getAttribute('pattern');
  const { editedByUser } = stateOf(control);
  return {
    typeMismatch: kind === 'email' ? !parts.every(isEmail) : kind === 'url' && !isAbsoluteUrl(value),
    patternMismatch: pattern !== null && !parts.every((part) => matches(`^(?:${pattern})$`, 'v', part)),
    tooLong: editedByUser && control.maxLength >= 0 && value.length > control.maxLength,
    tooShort: editedByUser && value.length < control.minLength,
  };
}

/** @param {string} text */
const isAbsoluteUrl = (text) =>
  /^[a-z][a-z\d+.-]*:/i.test(text) && require('../../url/parse.js').resolve(text, 'about:blank') !== null;

/**
 * @param {DomNode} input
 * @param {string} value Not empty.
 * @returns {Flags}
 */
function numericFlags(input, value) {
  const { limitsOf, snap } = require('../input/numeric.js');
  const limits = limitsOf(input);
  const number = limits?.numeric.parse(value) ?? null;
  if (!limits || number === null) return {};
  const [under, over] = [number < limits.min, number > limits.max];
  // Times may wrap past midnight.
  const wraps = limits.min > limits.max && kindOf(input) === 'time';
  return {
    rangeUnderflow: wraps ? under && over : under,
    rangeOverflow: wraps ? under && over : over,
    stepMismatch: snap(number, limits, Math.round) !== number,
  };
}

/** @param {DomNode} select */
function lacksChoice(select) {
  const { isDropDown, optionValue } = require('../select/selectedness.js');
  const [option] = native.selectedOptions(select);
  if (!option) return true;
  const isPlaceholder = isDropDown(select) && option.parentNode === select && native.selectedIndex(select) === 0;
  return isPlaceholder && optionValue(option) === '';
}

/**
 * @param {DomNode} control
 * @returns {Flags}
 */
function builtInFlags(control) {
  const kind = kindOf(control);
  const required = native.hasState(control, 'required');
  switch (kind) {
    case 'select':
      return { valueMissing: required && lacksChoice(control) };
    case 'checkbox':
      return { valueMissing: required && !isChecked(control) };
    case 'radio':
      return { valueMissing: native.lacksRequiredRadio(control) };
    case 'file':
      return { valueMissing: required && !stateOf(control).files?.length };
  }
  const isText = kind === 'textarea' || TEXTUAL.includes(kind);
  if (!isText && kind !== 'number' && !TEMPORAL.includes(kind)) return {};
  const value = require('../value.js').valueOf(control);
  if (value !== '') return isText ? textFlags(control, kind, value) : numericFlags(control, value);
  return {
    valueMissing: required && !isDisabled(control) && !control.hasAttribute('readonly'),
    badInput: !isText && native.controlValue(control) !== '',
  };
}

/**
 * @param {DomNode} control
 * @returns {Flags}
 */
function flagsOf(control) {
  if (native.hasState(control, 'form-associated')) return require('../custom-control.js').customStateOf(control).flags;
  const flags = builtInFlags(control);
  if (stateOf(control).customError) flags.customError = true;
  return flags;
}

/** @param {Flags} flags */
const anyFlag = (flags) => Object.values(flags).includes(true);

module.exports = { anyFlag, flagsOf, isEmail, partsOf };
