// How an <input> follows its attributes and answers a click.
const { behavior } = require('../../core/behavior.js');
const { isChecked, isDisabled, stateOf } = require('../state.js');
const { refreshValidity } = require('../validation/validate.js');
const { cloneValue, resanitize, resetValue, syncValue } = require('../value.js');
const { BUTTONS, kindOf, valueMode } = require('./types.js');

/** @param {DomNode} input */
const isCheckable = (input) => valueMode(kindOf(input)) === 'default/on';

/** @param {DomNode} input */
function settle(input) {
  if (kindOf(input) === 'radio') require('./checkable.js').settleCheckedness(input);
  else refreshValidity(input);
}

/**
 * https://html.spec.whatwg.org/multipage/input.html#input-type-change
 * @param {DomNode} input
 */
function changeType(input) {
  const mode = valueMode(kindOf(input));
  if (mode === 'value') return syncValue(input);
  const typed = stateOf(input).dirty ? native.controlValue(input) : '';
  resetValue(input);
  if (typed && mode !== 'filename') input.setAttribute('value', typed);
}

behavior('input', {
  /** @param {DomNode} input */
  created(input) {
    syncValue(input);
    refreshValidity(input);
  },

  connected: settle,

  /** @type {AttributeChanged} */
  attributeChanged(input, name, old, value) {
    switch (name) {
      case 'type':
        if (old !== value) changeType(input);
        return settle(input);
      case 'value':
        if (!stateOf(input).dirty) syncValue(input);
        return refreshValidity(input);
      case 'min':
      case 'max':
      case 'step':
      case 'multiple':
        if (!stateOf(input).editedByUser) resanitize(input);
        return refreshValidity(input);
      case 'name':
      case 'form':
      case 'checked':
      case 'required':
        return old === value ? undefined : settle(input);
      case 'disabled':
      case 'readonly':
      case 'pattern':
      case 'minlength':
      case 'maxlength':
        return refreshValidity(input);
    }
  },

  /**
   * @param {DomNode} source
   * @param {DomNode} copy
   */
  cloned(source, copy) {
    cloneValue(source, copy);
    native.setState(copy, 'checked', isChecked(source));
    for (const state of ['dirty-checkedness', 'indeterminate'])
      native.setState(copy, state, native.hasState(source, state));
  },

  /** @param {DomNode} input */
  activates(input) {
    const type = kindOf(input);
    return BUTTONS.includes(type) ? require('../press.js').hasAction(input) : type === 'file' || isCheckable(input);
  },

  /** @type {Activate} */
  beforeActivate(input, event) {
    if (isCheckable(input)) require('./checkable.js').checkBeforeClick(input, event);
  },

  /** @type {Activate} */
  cancelActivate(input, event) {
    if (isCheckable(input)) require('./checkable.js').undoClick(input, event);
  },

  /** @type {Activate} */
  activate(input, event) {
    const type = kindOf(input);
    if (isCheckable(input)) return require('./checkable.js').finishClick(input, event);
    if (isDisabled(input)) return;
    if (type === 'file') require('./files.js').openChooser(input);
    else require('../press.js').pressButton(input, event);
  },
});
