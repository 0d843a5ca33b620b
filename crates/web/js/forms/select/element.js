// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
const { behavior } = require('../../core/behavior.js');
const { expose } = require('../../core/idl.js');
const { sameObject } = require('../../html/collections.js');
const { HTMLElement } = require('../../html/html-element.js');
const { boolean, reflect, string, unsigned } = require('../../html/reflect.js');
const { FORM_OWNER, LABELS, VALIDATION, autocomplete, include } = require('../mixins.js');
const { refreshValidity } = require('../validation/validate.js');
const { addOption, optionsCollection, selectIndex, setLength } = require('./options-collection.js');
const { optionValue, optionsChanged, selectOnly, settleSelect } = require('./selectedness.js');

class HTMLSelectElement extends HTMLElement {
  get type() {
    return this.hasAttribute('multiple') ? 'select-multiple' : 'select-one';
  }

  get options() {
    return optionsCollection(this);
  }

  get length() {
    return optionsCollection(this).length;
  }

  set length(value) {
    setLength(this, value);
  }

  get selectedOptions() {
    const { htmlCollection } = require('../../dom/collections.js');
    return sameObject(this, 'selectedOptions', () => htmlCollection(() => native.selectedOptions(this)));
  }

  get selectedIndex() {
    return native.selectedIndex(this);
  }

  set selectedIndex(index) {
    selectIndex(this, index);
  }

  get value() {
    const [option] = native.selectedOptions(this);
    return option ? optionValue(option) : '';
  }

  set value(value) {
    const wanted = value === null ? null : `${value}`;
    const option = native.optionsOf(this).find((candidate) => optionValue(candidate) === wanted);
    selectOnly(this, option ? [option] : []);
  }

  /** @param {number} index */
  item(index) {
    return optionsCollection(this).item(index);
  }

  /** @param {string} name */
  namedItem(name) {
    return optionsCollection(this).namedItem(name);
  }

  /**
   * @param {DomNode} element
   * @param {DomNode | number | null} before
   */
  add(element, before = null) {
    addOption(this, element, before);
  }

  /** @param {number} [index] */
  remove(index = undefined) {
    if (arguments.length === 0) super.remove();
    else optionsCollection(this).remove(index);
  }

  [Symbol.iterator]() {
    return native.optionsOf(this).values();
  }
}

include(HTMLSelectElement, FORM_OWNER, LABELS, VALIDATION);
reflect(HTMLSelectElement, {
  autocomplete,
  disabled: boolean,
  multiple: boolean,
  name: string,
  required: boolean,
  size: unsigned(),
});
native.namedGetter(
  HTMLSelectElement.prototype,
  (select, key) => (/^\d+$/.test(key) ? optionsCollection(select)[key] : undefined),
  (select, key, option) => /^\d+$/.test(key) && Reflect.set(optionsCollection(select), key, option),
);

behavior('select', {
  created: optionsChanged,
  childrenChanged: optionsChanged,
  connected: refreshValidity,

  /** @type {AttributeChanged} */
  attributeChanged(select, name, old, value) {
    if (old === value) return;
    if (name === 'multiple' || name === 'size') settleSelect(select, native.selectedOptions(select)[0]);
    else if (name === 'required' || name === 'disabled' || name === 'form') refreshValidity(select);
  },
});

expose({ HTMLSelectElement });
