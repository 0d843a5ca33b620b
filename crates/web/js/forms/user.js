// What a person can do to a form control. The input code calls these.
const { syntheticClick } = require('../html/activation.js');
const { commitEdit, fireInputAndChange } = require('./change.js');
const { TEMPORAL, TYPED, kindOf, sanitize } = require('./input/types.js');
const { isSubmitButton } = require('./press.js');
const { moveSelection, selectionOf } = require('./selection.js');
const { isChecked, isDisabled, stateOf } = require('./state.js');
const { refreshValidity } = require('./validation/validate.js');
const { setValue, valueOf } = require('./value.js');

/**
 * The text of a field that takes typing, as it stands now; null for any other element.
 * @param {DomNode} control
 */
function textControl(control) {
  const kind = kindOf(control);
  if (kind !== 'textarea' && !(control.localName === 'input' && TYPED.includes(kind))) return null;
  return {
    ...selectionOf(control),
    value: native.controlValue(control),
    readOnly: !native.hasState(control, 'read-write'),
    maxLength: kind === 'number' ? -1 : control.maxLength,
    multiline: kind === 'textarea',

    /** @type {(start: number, end: number, direction?: string) => void} */
    select: (start, end, direction) => void moveSelection(control, start, end, direction),

    /**
     * Fires nothing: `input` is the caller's, and `change` is owed until the edit is committed.
     * @param {string} text
     * @param {number} caret
     */
    edit(text, caret) {
      const state = stateOf(control);
      state.valueBeforeEdit ??= valueOf(control);
      state.dirty = state.editedByUser = true;
      native.setControlValue(control, text);
      moveSelection(control, caret, caret);
      refreshValidity(control);
    },
  };
}

/**
 * Sets a date, slider or colour, with its events. Returns false if the control cannot hold the text.
 * @param {DomNode} input
 * @param {string} text
 */
function setValueAsUser(input, text) {
  const value = sanitize(input, text);
  if (value === '' && text !== '') return false;
  if (value === valueOf(input)) return true;
  setValue(input, value);
  stateOf(input).valueBeforeEdit = null;
  fireInputAndChange(input);
  return true;
}

/**
 * @param {DomNode} select
 * @param {DomNode[]} options
 */
function chooseOptions(select, options) {
  require('./select/selectedness.js').selectOnly(
    select,
    select.hasAttribute('multiple') ? options : options.slice(0, 1),
  );
  fireInputAndChange(select);
}

/** @type {typeof import('./input/files.js').chooseFiles} */
const chooseFiles = (input, files) => require('./input/files.js').chooseFiles(input, files);

/** @param {DomNode} control */
const blocksImplicitSubmission = (control) => TYPED.includes(kindOf(control)) || TEMPORAL.includes(kindOf(control));

/**
 * What Enter does in a field.
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
 * @param {DomNode} control
 */
function implicitSubmit(control) {
  commitEdit(control);
  const form = native.formOwner(control);
  if (!form) return;
  const controls = native.listedElements(form);
  const defaultButton = controls.find(isSubmitButton);
  if (defaultButton) {
    if (!isDisabled(defaultButton)) syntheticClick(defaultButton, { trusted: true });
  } else if (blocksImplicitSubmission(control) && controls.filter(blocksImplicitSubmission).length === 1) {
    require('./submit.js').requestSubmit(form, null);
  }
}

/** @type {Record<string, number | undefined>} */
const MOVES_IN_LIST = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Home: -Infinity, End: Infinity };
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 };

/**
 * @param {DomNode} select
 * @param {string} key
 */
function selectKey(select, key) {
  const options = native.optionsOf(select).filter((option) => isChecked(option) || !isDisabled(option));
  const index = options.findIndex(isChecked);
  const move = MOVES_IN_LIST[key];
  if (move === undefined && !/^\S$/u.test(key)) return false;
  const next =
    move === undefined
      ? [...options.slice(index + 1), ...options].find((option) =>
          option.label.toLowerCase().startsWith(key.toLowerCase()),
        )
      : options[Math.min(Math.max(index + move, 0), options.length - 1)];
  if (next && next !== options[index]) chooseOptions(select, [next]);
  return true;
}

/**
 * @param {DomNode} radio
 * @param {string} key
 */
function radioKey(radio, key) {
  if (!key.startsWith('Arrow')) return false;
  const { focus, isFocusable } = require('../focus/focus.js');
  const group = native.radioGroup(radio).filter(isFocusable);
  const next = group.at((group.indexOf(radio) + (MOVES_IN_LIST[key] ?? 0)) % group.length);
  if (next && next !== radio) {
    focus(next, { visible: true });
    syntheticClick(next, { trusted: true });
  }
  return true;
}

/**
 * @param {DomNode} input
 * @param {string} key
 */
function stepKey(input, key) {
  const { limitsOf, stepped } = require('./input/numeric.js');
  const limits = limitsOf(input);
  const isSlider = kindOf(input) === 'range';
  if (!limits) return false;
  if (isSlider && (key === 'Home' || key === 'End'))
    return setValueAsUser(input, `${key === 'Home' ? limits.min : limits.max}`);
  const count = isSlider || key === 'ArrowUp' || key === 'ArrowDown' ? STEPS[key] : undefined;
  if (count === undefined || (!isSlider && input.hasAttribute('readonly'))) return false;
  const next = stepped(valueOf(input), count, limits);
  if (next !== null) setValueAsUser(input, next);
  return true;
}

/**
 * The default action of a key on a control that is not text. Returns whether it has one.
 * @param {DomNode} control
 * @param {string} key
 */
function keyDefault(control, key) {
  if (isDisabled(control)) return false;
  switch (kindOf(control)) {
    case 'select':
      return selectKey(control, key);
    case 'radio':
      return radioKey(control, key);
    case 'number':
    case 'range':
      return stepKey(control, key);
    default:
      return false;
  }
}

module.exports = { chooseFiles, chooseOptions, implicitSubmit, keyDefault, setValueAsUser, textControl };
