const { slot } = require('../core/idl.js');

/**
 * What a form control remembers besides its value and checkedness, which the tree keeps.
 * @typedef {object} ControlState
 * @property {boolean} dirty The value no longer follows the markup.
 * @property {boolean} editedByUser The last change of value was a person's, so length limits apply.
 * @property {boolean} interacted `:user-valid` and `:user-invalid` apply.
 * @property {string | null} valueBeforeEdit Set while a `change` event may be owed.
 * @property {string} customError
 * @property {number} start
 * @property {number} end
 * @property {string} direction
 * @property {any} files
 */

/** @type {Slot<ControlState>} */
const state = slot('FormControl');

/** @param {DomNode} control */
function stateOf(control) {
  return (
    state.peek(control) ??
    state.set(control, {
      dirty: false,
      editedByUser: false,
      interacted: false,
      valueBeforeEdit: null,
      customError: '',
      start: 0,
      end: 0,
      direction: 'forward',
      files: null,
    })
  );
}

/**
 * Checkedness, or the selectedness of an option.
 * @param {DomNode} control
 */
const isChecked = (control) => native.hasState(control, 'checked');

/** @param {DomNode} control */
const isDisabled = (control) => native.hasState(control, 'disabled');

module.exports = { isChecked, isDisabled, stateOf };
