// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
const { fire } = require('../events/event-target.js');
const { BUTTONS, kindOf } = require('./input/types.js');
const { coordinateOf } = require('./press.js');
const { isChecked, isDisabled, stateOf } = require('./state.js');
const { valueOf } = require('./value.js');

/** @typedef {[name: string, value: any]} Entry */

/** @type {Set<DomNode>} */
const constructing = new Set();

/** @param {DomNode} input */
function filesToSubmit(input) {
  const { files } = stateOf(input);
  if (files?.length) return [...files];
  return [require('../file/blob.js').makeFile(new Uint8Array(), '', 'application/octet-stream')];
}

/**
 * @param {DomNode} control
 * @param {string} name
 * @param {string} encoding
 * @returns {any[]}
 */
function valuesOf(control, name, encoding) {
  switch (kindOf(control)) {
    case 'fieldset':
    case 'object':
    case 'output':
      return [];
    case 'select': {
      const { optionValue } = require('./select/selectedness.js');
      return native.selectedOptions(control).flatMap((option) => (isDisabled(option) ? [] : [optionValue(option)]));
    }
    case 'checkbox':
    case 'radio':
      return isChecked(control) ? [valueOf(control)] : [];
    case 'file':
      return filesToSubmit(control);
    case 'hidden':
      return [name.toLowerCase() === '_charset_' ? encoding : valueOf(control)];
    case 'submit':
      return [control.getAttribute('value') ?? 'Submit'];
    default:
      return [valueOf(control)];
  }
}

/**
 * @param {DomNode} control
 * @param {DomNode | null} submitter
 * @param {string} encoding
 * @returns {Entry[]}
 */
function entriesFrom(control, submitter, encoding) {
  const kind = kindOf(control);
  if (isDisabled(control) || (BUTTONS.includes(kind) && control !== submitter) || control.closest('datalist'))
    return [];
  if (native.hasState(control, 'form-associated')) return require('./custom-control.js').customEntries(control);
  const name = control.getAttribute('name');
  if (kind === 'image') {
    return Object.entries(coordinateOf(control)).map(([axis, at]) => [name ? `${name}.${axis}` : axis, `${at}`]);
  }
  if (!name) return [];
  /** @type {Entry[]} */
  const entries = valuesOf(control, name, encoding).map((value) => [name, value]);
  const dirname = control.getAttribute('dirname');
  if (dirname) entries.push([dirname, control.closest('[dir]')?.dir === 'rtl' ? 'rtl' : 'ltr']);
  return entries;
}

/**
 * What the form would submit, after its `formdata` listeners have had their say. Null when called from one of them.
 * @param {DomNode} form
 * @param {DomNode | null} submitter
 * @returns {Entry[] | null}
 */
function entryList(form, submitter = null, encoding = 'UTF-8') {
  if (constructing.has(form)) return null;
  const { FormData, entriesOf } = require('../xhr/form-data.js');
  const formData = new FormData();
  for (const control of native.listedElements(form)) {
    for (const [name, value] of entriesFrom(control, submitter, encoding)) formData.append(name, value);
  }
  constructing.add(form);
  fire(form, 'formdata', { bubbles: true, formData }, 'FormDataEvent');
  constructing.delete(form);
  return [...entriesOf(formData)];
}

module.exports = { entryList };
