// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmlformcontrolscollection-interface
const { builtin, expose, slot } = require('../core/idl.js');
const { htmlCollection, liveNodeList } = require('../dom/collections.js');
const { sameObject } = require('../html/collections.js');
const { isChecked } = require('./state.js');

/** @type {Slot<DomNode>} */
const formOf = slot('HTMLFormControlsCollection');

class HTMLFormControlsCollection extends builtin('HTMLCollection') {
  /** @param {string} name */
  namedItem(name) {
    const found = native.namedControls(formOf(this), `${name}`);
    return found.length > 1 ? radioNodeList(formOf(this), `${name}`) : (found[0] ?? null);
  }
}

class RadioNodeList extends builtin('NodeList') {
  get value() {
    const radio = radiosIn(this).find(isChecked);
    return radio ? radioValue(radio) : '';
  }

  set value(value) {
    const radio = radiosIn(this).find((candidate) => radioValue(candidate) === `${value}`);
    if (radio) require('./input/checkable.js').setChecked(radio, true);
  }
}

/**
 * @param {any} list
 * @returns {DomNode[]}
 */
const radiosIn = (list) => [...list].filter((control) => native.inputType(control) === 'radio');

/** @param {DomNode} radio */
const radioValue = (radio) => radio.getAttribute('value') ?? 'on';

/**
 * @param {DomNode} form
 * @param {string} name
 */
function radioNodeList(form, name) {
  return sameObject(form, `named ${name}`, () => liveNodeList(() => native.namedControls(form, name), RadioNodeList));
}

/**
 * @param {DomNode} form
 * @returns {any}
 */
function controlsCollection(form) {
  return sameObject(form, 'elements', () => {
    const members = () => native.listedElements(form).filter((control) => native.inputType(control) !== 'image');
    const collection = htmlCollection(members, HTMLFormControlsCollection);
    formOf.set(collection, form);
    return collection;
  });
}

expose({ HTMLFormControlsCollection, RadioNodeList });
module.exports = { controlsCollection, radioNodeList };
