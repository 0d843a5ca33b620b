// Which options of a <select> are selected.
// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
const { slot } = require('../../core/idl.js');
const { collapseWhitespace, isHtml } = require('../../html/tree.js');
const { refreshValidity } = require('../validation/validate.js');

/**
 * `selected` is the choice of a single select, which yields to a selected option that is inserted. `last` is the last
 * child when that was settled, so that appending does not look at the earlier options again.
 * @type {Slot<{ selected: DomNode | null, last: DomNode | null }>}
 */
const state = slot('HTMLSelectElement');

/** @param {DomNode} select */
const stateOf = (select) => state.peek(select) ?? state.set(select, { selected: null, last: null });

/**
 * @param {DomNode} option
 * @returns {DomNode | null}
 */
function selectOf(option) {
  const owner = option.closest('select, datalist');
  return isHtml(owner, 'select') ? owner : null;
}

/** @param {DomNode} option */
const optionText = (option) => collapseWhitespace(option.textContent);

/**
 * @param {DomNode} option
 * @returns {string}
 */
const optionValue = (option) => option.getAttribute('value') ?? optionText(option);

/** @param {DomNode} select */
const isDropDown = (select) => !select.hasAttribute('multiple') && !(parseInt(select.getAttribute('size'), 10) > 1);

/**
 * Leaves a single select with one selected option: `preferred` if that is selected.
 * @param {DomNode} select
 * @param {DomNode} [preferred]
 */
function settleSelect(select, preferred = undefined) {
  const current = stateOf(select);
  current.last = select.lastChild;
  current.selected = null;
  if (!select.hasAttribute('multiple')) {
    const selected = native.selectedOptions(select);
    const kept =
      selected.find((option) => option === preferred) ??
      selected.at(-1) ??
      (isDropDown(select) ? native.firstEnabledOption(select) : null);
    for (const option of selected) if (option !== kept) native.setState(option, 'checked', false);
    if (kept) native.setState(kept, 'checked', true);
    current.selected = kept;
  }
  refreshValidity(select);
}

/**
 * Whether all that happened is that unselected options were appended.
 * @param {DomNode} select
 */
function onlyAppended(select) {
  const { selected, last } = stateOf(select);
  if (last?.parentNode !== select || !last.nextSibling || !selected || !select.contains(selected)) return false;
  for (let added = last.nextSibling; added; added = added.nextSibling) {
    if (added.nodeType === 1 && (added.localName !== 'option' || native.hasState(added, 'checked'))) return false;
  }
  return true;
}

/**
 * Follows a change to the list of options.
 * @param {DomNode} select
 */
function optionsChanged(select) {
  const current = stateOf(select);
  if (select.hasAttribute('multiple')) return refreshValidity(select);
  if (onlyAppended(select)) return void (current.last = select.lastChild);
  settleSelect(
    select,
    native.selectedOptions(select).findLast((option) => option !== current.selected),
  );
}

/**
 * Selects these options and no others, which may leave none selected.
 * @param {DomNode} select
 * @param {DomNode[]} options
 */
function selectOnly(select, options) {
  for (const option of native.selectedOptions(select)) {
    if (!options.includes(option)) native.setState(option, 'checked', false);
  }
  for (const option of options) {
    native.setState(option, 'dirty-checkedness', true);
    native.setState(option, 'checked', true);
  }
  stateOf(select).selected = options[0] ?? null;
  refreshValidity(select);
}

/**
 * @param {DomNode} option
 * @param {boolean} selected
 */
function setSelected(option, selected) {
  native.setState(option, 'dirty-checkedness', true);
  if (native.hasState(option, 'checked') === selected) return;
  native.setState(option, 'checked', selected);
  const select = selectOf(option);
  if (select) settleSelect(select, option);
}

/** @param {DomNode} select */
function resetSelect(select) {
  for (const option of native.optionsOf(select)) {
    native.setState(option, 'checked', option.hasAttribute('selected'));
    native.setState(option, 'dirty-checkedness', false);
  }
  settleSelect(select);
}

module.exports = {
  isDropDown,
  optionText,
  optionValue,
  optionsChanged,
  resetSelect,
  selectOf,
  selectOnly,
  setSelected,
  settleSelect,
};
