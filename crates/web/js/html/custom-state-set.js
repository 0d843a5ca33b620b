// https://html.spec.whatwg.org/multipage/custom-elements.html#customstateset
const { expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<{ element: DomNode, names: Set<string> }>} */
const state = slot('CustomStateSet');

class CustomStateSet {
  constructor() {
    illegal();
  }

  get size() {
    return state(this).names.size;
  }

  /** @param {string} name */
  has(name) {
    return state(this).names.has(`${name}`);
  }

  /** @param {string} name */
  add(name) {
    change(this, (names) => names.add(`${name}`));
    return this;
  }

  /** @param {string} name */
  delete(name) {
    return change(this, (names) => names.delete(`${name}`));
  }

  clear() {
    change(this, (names) => names.clear());
  }

  /**
   * @param {(value: string, key: string, set: CustomStateSet) => void} callback
   * @param {any} [thisArg]
   */
  forEach(callback, thisArg = undefined) {
    for (const name of state(this).names) callback.call(thisArg, name, name, this);
  }

  entries() {
    return state(this).names.entries();
  }

  keys() {
    return state(this).names.keys();
  }

  values() {
    return state(this).names.values();
  }

  [Symbol.iterator]() {
    return state(this).names.values();
  }
}

/**
 * Keeps `:state()` in step.
 * @template T
 * @param {CustomStateSet} set
 * @param {(names: Set<string>) => T} edit
 */
function change(set, edit) {
  const { element, names } = state(set);
  const result = edit(names);
  native.setCustomStates(element, [...names]);
  return result;
}

/** @param {DomNode} element */
function makeStateSet(element) {
  const set = Object.create(CustomStateSet.prototype);
  state.set(set, { element, names: new Set() });
  return set;
}

expose({ CustomStateSet });
module.exports = { makeStateSet };
