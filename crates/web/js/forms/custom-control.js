// https://html.spec.whatwg.org/multipage/custom-elements.html#form-associated-custom-elements
const { slot } = require('../core/idl.js');
const { invoke } = require('../core/loop.js');

/**
 * `form` and `disabled` are what the element was last told.
 * @typedef {object} CustomControl
 * @property {any} value Null, a string, a file, or an array of entries.
 * @property {import('./validation/constraints.js').Flags} flags
 * @property {string} message
 * @property {DomNode | null} anchor
 * @property {DomNode | null} form
 * @property {boolean} disabled
 */

/** @type {Slot<CustomControl>} */
const state = slot('CustomControl');

/** @param {DomNode} element */
const customStateOf = (element) =>
  state.peek(element) ??
  state.set(element, { value: null, flags: {}, message: '', anchor: null, form: null, disabled: false });

/**
 * @param {DomNode} element
 * @param {string} name
 * @param {...any} args
 */
function notify(element, name, ...args) {
  const callback = element[name];
  if (typeof callback === 'function') invoke(callback, element, ...args);
}

/**
 * Tells the element of a new form owner, or that it has been disabled or enabled.
 * @param {DomNode} element
 */
function followForm(element) {
  const control = customStateOf(element);
  const [form, disabled] = [native.formOwner(element), native.hasState(element, 'disabled')];
  require('./validation/validate.js').refreshValidity(element);
  if (control.form !== form) notify(element, 'formAssociatedCallback', (control.form = form));
  if (control.disabled !== disabled) notify(element, 'formDisabledCallback', (control.disabled = disabled));
}

/**
 * @param {DomNode} element
 * @returns {import('./entry-list.js').Entry[]}
 */
function customEntries(element) {
  const { value } = customStateOf(element);
  if (Array.isArray(value)) return value;
  const name = element.getAttribute('name');
  return name && value !== null ? [[name, value]] : [];
}

/**
 * What to focus in order to show that a control is invalid.
 * @param {DomNode} control
 */
const validationAnchor = (control) => state.peek(control)?.anchor ?? control;

module.exports = { customEntries, customStateOf, followForm, notify, validationAnchor };
