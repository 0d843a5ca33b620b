// The value of an <input> or <textarea>. The engine uses these functions and never the `value` property, which
// frameworks wrap in order to tell their own changes from a person's.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-fe-value
const { domError } = require('../core/idl.js');
const { kindOf, sanitize, valueMode } = require('./input/types.js');
const { stateOf } = require('./state.js');
const { refreshValidity } = require('./validation/validate.js');

/**
 * The tree keeps what the person sees, which may be half a number; script gets it sanitised.
 * @param {DomNode} control
 * @returns {string}
 */
function valueOf(control) {
  const kind = kindOf(control);
  switch (valueMode(kind)) {
    case 'default':
      return control.getAttribute('value') ?? '';
    case 'default/on':
      return control.getAttribute('value') ?? 'on';
    case 'filename': {
      const file = stateOf(control).files?.[0];
      return file ? `C:\\fakepath\\${file.name}` : '';
    }
    default: {
      const shown = native.controlValue(control);
      // A number that is being typed counts without its trailing point.
      return sanitize(
        control,
        kind === 'number' && stateOf(control).editedByUser ? shown.replace(/^\+|\.$/g, '') : shown,
      );
    }
  }
}

/**
 * @param {DomNode} control
 * @param {string} text
 */
function setValue(control, text) {
  const mode = valueMode(kindOf(control));
  if (mode === 'filename') return clearFiles(control, text);
  if (mode !== 'value') return void control.setAttribute('value', text);

  const state = stateOf(control);
  const value = sanitize(control, text);
  const changed = value !== native.controlValue(control);
  native.setControlValue(control, value);
  state.dirty = true;
  if (changed) {
    state.editedByUser = false;
    state.start = state.end = value.length;
    state.direction = 'forward';
  }
  refreshValidity(control);
}

/**
 * @param {DomNode} input
 * @param {string} text
 */
function clearFiles(input, text) {
  if (text !== '') {
    const reason = 'This input element accepts a filename, which may only be programmatically set to the empty string.';
    throw domError('InvalidStateError', reason);
  }
  const { files } = stateOf(input);
  if (files) require('../file/file-list.js').replaceFiles(files, []);
  refreshValidity(input);
}

/**
 * Follows the markup again, unless the value is dirty.
 * @param {DomNode} control
 */
function syncValue(control) {
  if (!stateOf(control).dirty) native.setControlValue(control, null);
  resanitize(control);
}

/** @param {DomNode} control */
function resanitize(control) {
  if (valueMode(kindOf(control)) !== 'value') return;
  const shown = native.controlValue(control);
  const value = sanitize(control, shown);
  if (value !== shown) native.setControlValue(control, value);
}

/** @param {DomNode} control */
function resetValue(control) {
  const state = stateOf(control);
  Object.assign(state, { dirty: false, editedByUser: false, valueBeforeEdit: null });
  if (state.files) clearFiles(control, '');
  syncValue(control);
}

/**
 * @param {DomNode} source
 * @param {DomNode} copy
 */
function cloneValue(source, copy) {
  if (!stateOf(source).dirty) return;
  stateOf(copy).dirty = true;
  native.setControlValue(copy, native.controlValue(source));
  refreshValidity(copy);
}

module.exports = { cloneValue, resanitize, resetValue, setValue, syncValue, valueOf };
