// https://html.spec.whatwg.org/multipage/input.html#the-input-element
const { domError, expose } = require('../../core/idl.js');
const { HTMLElement } = require('../../html/html-element.js');
const { POPOVER_TARGET_PROPERTIES } = require('../../html/invokers.js');
const { boolean, converted, lengthLimit, named, reflect, string, unsigned, url } = require('../../html/reflect.js');
const { elementById, isHtml } = require('../../html/tree.js');
const { FORM_OWNER, LABELS, SUBMITTER_PROPERTIES, VALIDATION, autocomplete, include } = require('../mixins.js');
const { TEXT_SELECTION } = require('../selection.js');
const { isChecked, isDisabled } = require('../state.js');
const { setValue, valueOf } = require('../value.js');
const { kindOf } = require('./types.js');

const TYPES_WITH_DATE = ['date', 'month', 'week', 'time'];

class HTMLInputElement extends HTMLElement {
  get value() {
    return valueOf(this);
  }

  set value(value) {
    setValue(this, value === null ? '' : `${value}`);
  }

  get checked() {
    return isChecked(this);
  }

  set checked(value) {
    require('./checkable.js').setChecked(this, Boolean(value));
  }

  get indeterminate() {
    return native.hasState(this, 'indeterminate');
  }

  set indeterminate(value) {
    native.setState(this, 'indeterminate', Boolean(value));
  }

  get files() {
    return kindOf(this) === 'file' ? require('./files.js').selectedFiles(this) : null;
  }

  set files(list) {
    if (list && kindOf(this) === 'file') require('./files.js').setFiles(this, list);
  }

  get list() {
    const id = this.getAttribute('list');
    const list = id ? elementById(this, id) : null;
    return isHtml(list, 'datalist') ? list : null;
  }

  get valueAsNumber() {
    return numberOf(this) ?? NaN;
  }

  set valueAsNumber(value) {
    const number = Number(value);
    if (Math.abs(number) === Infinity) throw new TypeError('The value provided is infinite.');
    const numeric = numericType(this);
    if (!numeric) throw domError('InvalidStateError', 'This input element does not support Number values.');
    setValue(this, Number.isNaN(number) ? '' : numeric.format(number));
  }

  get valueAsDate() {
    const number = TYPES_WITH_DATE.includes(kindOf(this)) ? numberOf(this) : null;
    if (number === null) return null;
    return new Date(kindOf(this) === 'month' ? require('./dates.js').midnight(1970, number + 1, 1) : number);
  }

  set valueAsDate(date) {
    const type = kindOf(this);
    if (!TYPES_WITH_DATE.includes(type)) {
      throw domError('InvalidStateError', 'This input element does not support Date values.');
    }
    const time = date ? Date.prototype.getTime.call(date) : NaN;
    const number = date && type === 'month' ? (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth() : time;
    setValue(this, Number.isNaN(time) ? '' : (numericType(this)?.format(number) ?? ''));
  }

  stepUp(count = 1) {
    step(this, count | 0);
  }

  stepDown(count = 1) {
    step(this, -(count | 0));
  }

  /** Of the pickers, only the file chooser is something that a journey can answer. */
  showPicker() {
    if (isDisabled(this)) throw domError('InvalidStateError', 'showPicker() cannot be used on immutable controls.');
    if (kindOf(this) === 'file') require('./files.js').openChooser(this);
  }
}

/** @param {DomNode} input */
const numericType = (input) => require('./numeric.js').NUMERIC_TYPES[kindOf(input)];

/** @param {DomNode} input */
const numberOf = (input) => numericType(input)?.parse(valueOf(input)) ?? null;

/**
 * @param {DomNode} input
 * @param {number} count
 */
function step(input, count) {
  const { limitsOf, stepped } = require('./numeric.js');
  const limits = limitsOf(input);
  if (!limits) throw domError('InvalidStateError', 'This form element is not steppable.');
  if (limits.step === null)
    throw domError('InvalidStateError', 'This form element does not have an allowed value step.');
  const next = stepped(valueOf(input), count, limits);
  if (next !== null) setValue(input, next);
}

include(HTMLInputElement, FORM_OWNER, LABELS, VALIDATION, TEXT_SELECTION);
reflect(HTMLInputElement, {
  ...SUBMITTER_PROPERTIES,
  ...POPOVER_TARGET_PROPERTIES,
  type: converted((_, input) => native.inputType(input)),
  accept: string,
  alt: string,
  autocomplete,
  defaultChecked: named('checked', boolean),
  defaultValue: named('value', string),
  dirName: string,
  disabled: boolean,
  height: unsigned(),
  max: string,
  maxLength: lengthLimit,
  min: string,
  minLength: lengthLimit,
  multiple: boolean,
  name: string,
  pattern: string,
  placeholder: string,
  readOnly: boolean,
  required: boolean,
  size: unsigned(20, 1),
  src: url,
  step: string,
  width: unsigned(),
  align: string,
  useMap: string,
  webkitdirectory: boolean,
  incremental: boolean,
});

expose({ HTMLInputElement });
