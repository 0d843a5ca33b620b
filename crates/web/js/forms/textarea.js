// https://html.spec.whatwg.org/multipage/form-elements.html#the-textarea-element
const { behavior } = require('../core/behavior.js');
const { expose } = require('../core/idl.js');
const { HTMLElement } = require('../html/html-element.js');
const { boolean, lengthLimit, reflect, string, unsigned } = require('../html/reflect.js');
const { FORM_OWNER, LABELS, VALIDATION, autocomplete, include } = require('./mixins.js');
const { TEXT_SELECTION } = require('./selection.js');
const { refreshValidity } = require('./validation/validate.js');
const { cloneValue, setValue, valueOf } = require('./value.js');

const CONSTRAINTS = ['required', 'disabled', 'readonly', 'minlength', 'maxlength', 'form'];

class HTMLTextAreaElement extends HTMLElement {
  get type() {
    return 'textarea';
  }

  get value() {
    return valueOf(this);
  }

  set value(value) {
    setValue(this, value === null ? '' : `${value}`);
  }

  /** @type {string} */
  get defaultValue() {
    return this.textContent;
  }

  set defaultValue(value) {
    this.textContent = `${value}`;
  }

  get textLength() {
    return valueOf(this).length;
  }
}

include(HTMLTextAreaElement, FORM_OWNER, LABELS, VALIDATION, TEXT_SELECTION);
reflect(HTMLTextAreaElement, {
  autocomplete,
  cols: unsigned(20, 1),
  dirName: string,
  disabled: boolean,
  maxLength: lengthLimit,
  minLength: lengthLimit,
  name: string,
  placeholder: string,
  readOnly: boolean,
  required: boolean,
  rows: unsigned(2, 1),
  wrap: string,
});

behavior('textarea', {
  created: refreshValidity,
  connected: refreshValidity,
  childrenChanged: refreshValidity,
  cloned: cloneValue,

  /** @type {AttributeChanged} */
  attributeChanged(textarea, name) {
    if (CONSTRAINTS.includes(name)) refreshValidity(textarea);
  },
});

expose({ HTMLTextAreaElement });
