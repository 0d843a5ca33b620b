// What a person finds again on coming back to a page: its scroll position and what they had entered.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#persisted-user-state-restoration

/** @typedef {{ key: string, value?: string, checked?: boolean, selected?: boolean[] }} ControlState */

const NOT_RESTORED = ['password', 'file', 'hidden', 'submit', 'reset', 'button', 'image'];

/** The controls that are restored, each with a key that finds it again in a new copy of the page. */
function controls() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const restored = (/** @type {DomNode} */ control) =>
    !NOT_RESTORED.includes(control.type) &&
    (control.getAttribute('autocomplete') ?? control.form?.getAttribute('autocomplete')) !== 'off';
  return [...realm.document.querySelectorAll('input, textarea, select')].filter(restored).map((control) => {
    const kind = `${control.type} ${control.name}`;
    return { control, key: `${counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind)} ${kind}` };
  });
}

/**
 * @param {{ control: DomNode, key: string }} found
 * @returns {ControlState[]}
 */
function stateOf({ control, key }) {
  if (control.localName === 'select')
    return [{ key, selected: native.optionsOf(control).map((option) => native.hasState(option, 'checked')) }];
  if (control.type === 'checkbox' || control.type === 'radio')
    return [{ key, checked: native.hasState(control, 'checked') }];
  const value = require('../forms/value.js').valueOf(control);
  return value === control.defaultValue ? [] : [{ key, value }];
}

function saveScroll() {
  const { entry } = realm.navigable;
  entry.scroll = realm.hasScrolled ? [realm.global.scrollX, realm.global.scrollY] : [0, 0];
}

function saveControls() {
  realm.navigable.entry.page.controls = controls().flatMap(stateOf);
}

function restoreScroll() {
  const { scroll, scrollRestoration } = realm.navigable.entry;
  if (!scroll || scrollRestoration === 'manual' || !(realm.hasScrolled || scroll[0] || scroll[1])) return;
  realm.document.scrollingElement?.scrollTo(...scroll);
}

function restoreControls() {
  const saved = new Map(
    realm.navigable.entry.page.controls?.map((/** @type {ControlState} */ state) => [state.key, state]),
  );
  for (const { control, key } of saved.size > 0 ? controls() : []) {
    const { value, checked, selected } = saved.get(key) ?? {};
    if (value !== undefined) require('../forms/value.js').setValue(control, value);
    if (checked !== undefined) require('../forms/input/checkable.js').setChecked(control, checked);
    const options = selected && native.optionsOf(control);
    if (options && options.length === selected.length)
      require('../forms/select/selectedness.js').selectOnly(
        control,
        options.filter((_, index) => selected[index]),
      );
  }
}

module.exports = { restoreControls, restoreScroll, saveControls, saveScroll };
