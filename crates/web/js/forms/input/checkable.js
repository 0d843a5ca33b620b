// https://html.spec.whatwg.org/multipage/input.html#checkbox-state-(type=checkbox)
// https://html.spec.whatwg.org/multipage/input.html#radio-button-state-(type=radio)
const { slot } = require('../../core/idl.js');
const { isChecked } = require('../state.js');
const { refreshValidity } = require('../validation/validate.js');

/**
 * By click event, what to put back if it is cancelled.
 * @type {Slot<{ checked: boolean, indeterminate: boolean, checkedRadio: DomNode | undefined }>}
 */
const beforeClick = slot('PreActivation');

/**
 * Radio buttons that were parsed together are settled in order, so the last checked one wins.
 * @type {Slot<true>}
 */
const settled = slot('SettledRadio');

/**
 * Keeps at most one radio button of a group checked, and the validity of each right.
 * @param {DomNode} input
 */
function settleCheckedness(input) {
  if (native.inputType(input) !== 'radio') return refreshValidity(input);
  settled.set(input, true);
  const checked = isChecked(input);
  const affectsGroup = native.hasRequiredRadio(input) || native.hasState(input, 'invalid');
  if (!checked && !affectsGroup) return refreshValidity(input);
  const group = native.radioGroup(input);
  const rivals = checked ? group.filter((other) => other !== input && settled.peek(other)) : [];
  for (const rival of rivals) native.setState(rival, 'checked', false);
  for (const member of affectsGroup ? group : [input]) refreshValidity(member);
}

/**
 * @param {DomNode} input
 * @param {boolean} checked
 */
function setChecked(input, checked) {
  native.setState(input, 'dirty-checkedness', true);
  if (checked === isChecked(input)) return;
  native.setState(input, 'checked', checked);
  settleCheckedness(input);
}

/** @param {DomNode} input */
function resetChecked(input) {
  native.setState(input, 'checked', input.hasAttribute('checked'));
  native.setState(input, 'dirty-checkedness', false);
  settleCheckedness(input);
}

/**
 * Listeners of the click see the new state.
 * @param {DomNode} input
 * @param {object} event
 */
function checkBeforeClick(input, event) {
  const isRadio = native.inputType(input) === 'radio';
  const checked = isChecked(input);
  const checkedRadio = isRadio ? native.radioGroup(input).find(isChecked) : undefined;
  beforeClick.set(event, { checked, indeterminate: native.hasState(input, 'indeterminate'), checkedRadio });
  if (!isRadio) native.setState(input, 'indeterminate', false);
  setChecked(input, isRadio || !checked);
}

/**
 * @param {DomNode} input
 * @param {object} event
 */
function undoClick(input, event) {
  const before = beforeClick.peek(event);
  if (!before) return;
  native.setState(input, 'indeterminate', before.indeterminate);
  if (before.checkedRadio) setChecked(before.checkedRadio, true);
  else setChecked(input, before.checked);
}

/**
 * @param {DomNode} input
 * @param {object} event
 */
function finishClick(input, event) {
  const changed = native.inputType(input) === 'checkbox' || beforeClick.peek(event)?.checked === !isChecked(input);
  if (changed && input.isConnected) require('../change.js').fireInputAndChange(input);
}

module.exports = { checkBeforeClick, finishClick, resetChecked, setChecked, settleCheckedness, undoClick };
