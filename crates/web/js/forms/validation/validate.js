// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraint-validation
const { behavior } = require('../../core/behavior.js');
const { stateOf } = require('../state.js');
const { anyFlag, flagsOf } = require('./constraints.js');

/** @param {DomNode} control */
const isInvalid = (control) => native.willValidate(control) && anyFlag(flagsOf(control));

/**
 * Brings `:valid`, `:invalid` and their relatives up to date, for the control and the groups that hold it.
 * @param {DomNode} control
 */
function refreshValidity(control) {
  const flags = native.willValidate(control) ? flagsOf(control) : {};
  const outOfRange = Boolean(flags.rangeUnderflow || flags.rangeOverflow);
  native.setValidity(control, anyFlag(flags), stateOf(control).interacted, outOfRange);
}

/**
 * Fires `invalid` at each invalid control. To `report` is to focus the first whose event was not cancelled.
 * @param {DomNode[]} controls
 * @param {{ report: boolean }} how
 */
function validate(controls, { report }) {
  const { fire } = require('../../events/event-target.js');
  const invalid = controls.filter(isInvalid);
  const unhandled = invalid.filter((control) => fire(control, 'invalid', { cancelable: true }));
  if (report && unhandled.length > 0) focusFirst(unhandled);
  return invalid.length === 0;
}

/** @param {DomNode[]} controls */
function focusFirst(controls) {
  const { focus, isFocusable } = require('../../focus/focus.js');
  const { validationAnchor } = require('../custom-control.js');
  const target = controls.map(validationAnchor).find(isFocusable);
  if (target) return focus(target);
  const name = controls[0].getAttribute('name') ?? '';
  require('../../core/loop.js').warn(`An invalid form control with name='${name}' is not focusable.`);
}

behavior(['input', 'select', 'textarea'], {
  /** @param {DomNode} control */
  disconnected(control) {
    if (!native.hasState(control, 'invalid')) return;
    // The groups that it has left are no longer known.
    control.ownerDocument.querySelectorAll('form:invalid, fieldset:invalid').forEach(native.refreshGroupValidity);
  },
});

module.exports = { refreshValidity, validate };
