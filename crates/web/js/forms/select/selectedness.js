// Which options of a <select> are selected.
// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
const { slot } = require('../../core/idl.js');
const { collapseWhitespace, isHtml } = require('../../html/tree.js');
const { refreshValidity } = require('../validation/validate.js');

/**
 * `selected` is the choice of a single select, which yields to a selected option that is inserted. `last` and
 * `children` describe the children when that was settled, so that filling or emptying a list does not search it each time.
 * @type {Slot<{ selected: DomNode | null, last: DomNode | null, children: number }>}
 */
const state = slot('HTMLSelectElement');

/** @param {DomNode} select */
const stateOf = (select) => state.peek(select) ?? state.set(select, { selected: null, last: null, children: 0 });

/** @param {DomNode} select */
function noteChildren(select) {
  Object.assign(stateOf(select), { last: select.lastChild, children: native.childCount(select, false) });
}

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
function settleSelect(select, preferred = undefined, selected = native.selectedOptions(select)) {
  const current = stateOf(select);
  noteChildren(select);
  current.selected = null;
  if (!select.hasAttribute('multiple')) {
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
  const lostOneChild = native.childCount(select, false) === current.children - 1 && current.last?.parentNode === select;
  if (onlyAppended(select) || (lostOneChild && select.contains(current.selected))) {
    noteChildren(select);
    return refreshValidity(select);
  }
  const selected = lostOneChild ? [] : native.selectedOptions(select);
  const inserted = selected.findLast((option) => option !== current.selected);
  settleSelect(select, inserted, selected);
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
