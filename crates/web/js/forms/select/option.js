// https://html.spec.whatwg.org/multipage/form-elements.html#the-option-element
const { behavior } = require('../../core/behavior.js');
const { expose, globals } = require('../../core/idl.js');
const { sameCollection } = require('../../html/collections.js');
const { HTMLElement } = require('../../html/html-element.js');
const { legacyFactory } = require('../../html/legacy-factory.js');
const { boolean, converted, named, reflect, string } = require('../../html/reflect.js');
const { queryAll } = require('../../html/tree.js');
const { isChecked } = require('../state.js');
const { optionText, optionValue, optionsChanged, selectOf, setSelected, settleSelect } = require('./selectedness.js');

class HTMLOptionElement extends HTMLElement {
  get form() {
    const select = selectOf(this);
    return select && native.formOwner(select);
  }

  get selected() {
    return isChecked(this);
  }

  set selected(value) {
    setSelected(this, Boolean(value));
  }

  get text() {
    return optionText(this);
  }

  set text(value) {
    this.textContent = `${value}`;
  }

  get index() {
    const select = selectOf(this);
    return select ? Math.max(native.optionsOf(select).indexOf(this), 0) : 0;
  }
}

reflect(HTMLOptionElement, {
  disabled: boolean,
  label: converted((text, option) => text ?? optionText(option)),
  defaultSelected: named('selected', boolean),
  value: converted((_, option) => optionValue(option)),
});

class HTMLOptGroupElement extends HTMLElement {}

reflect(HTMLOptGroupElement, { disabled: boolean, label: string });

class HTMLDataListElement extends HTMLElement {
  get options() {
    return sameCollection(this, 'options', () => queryAll(this, 'option'));
  }
}

const Option = legacyFactory('Option', HTMLOptionElement, (text = '', value, defaultSelected, selected) => {
  const option = realm.document.createElement('option');
  option.textContent = `${text}`;
  if (value !== undefined) option.setAttribute('value', value);
  if (defaultSelected) option.setAttribute('selected', '');
  native.setState(option, 'checked', Boolean(selected));
  return option;
});

behavior('option', {
  /** @type {AttributeChanged} */
  attributeChanged(option, name) {
    const select = name === 'selected' || (name === 'value' && isChecked(option)) ? selectOf(option) : null;
    if (select) settleSelect(select, option);
  },
});

behavior('optgroup', {
  /** @param {DomNode} group */
  childrenChanged(group) {
    const select = selectOf(group);
    if (select) optionsChanged(select);
  },
});

expose({ HTMLOptionElement, HTMLOptGroupElement, HTMLDataListElement });
globals({ Option });
module.exports = { Option };
