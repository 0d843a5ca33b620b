// The events that tell a page of a person's change to a control.
// https://html.spec.whatwg.org/multipage/input.html#common-input-element-events
const { fire } = require('../events/event-target.js');
const { stateOf } = require('./state.js');
const { refreshValidity } = require('./validation/validate.js');

/** @param {DomNode} control */
function markInteracted(control) {
  stateOf(control).interacted = true;
  refreshValidity(control);
}

/** @param {DomNode} control */
function fireInputAndChange(control) {
  markInteracted(control);
  fire(control, 'input', { bubbles: true, composed: true });
  fire(control, 'change', { bubbles: true });
}

/**
 * Fires the `change` event that typing left owed, if the value still differs.
 * @param {DomNode} control
 */
function commitEdit(control) {
  const state = stateOf(control);
  const before = state.valueBeforeEdit;
  if (before === null) return;
  state.valueBeforeEdit = null;
  markInteracted(control);
  if (before !== require('./value.js').valueOf(control)) fire(control, 'change', { bubbles: true });
}

module.exports = { commitEdit, fireInputAndChange, markInteracted };
