// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#resetting-a-form
const { fire } = require('../events/event-target.js');
const { stateOf } = require('./state.js');
const { refreshValidity } = require('./validation/validate.js');
const { resetValue } = require('./value.js');

/** @type {Set<DomNode>} */
const resetting = new Set();

/** @param {DomNode} control */
function resetControl(control) {
  stateOf(control).interacted = false;
  switch (control.localName) {
    case 'input':
      resetValue(control);
      return require('./input/checkable.js').resetChecked(control);
    case 'textarea':
      resetValue(control);
      return refreshValidity(control);
    case 'select':
      return require('./select/selectedness.js').resetSelect(control);
    case 'output':
      return require('./output.js').resetOutput(control);
  }
  if (native.hasState(control, 'form-associated')) require('./custom-control.js').notify(control, 'formResetCallback');
}

/** @param {DomNode} form */
function resetForm(form) {
  if (resetting.has(form)) return;
  resetting.add(form);
  try {
    if (fire(form, 'reset', { bubbles: true, cancelable: true })) native.listedElements(form).forEach(resetControl);
  } finally {
    resetting.delete(form);
  }
}

module.exports = { resetForm };
