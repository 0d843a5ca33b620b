// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { indexed, instantiate } = require('./indexed.js');

/**
 * @typedef {object} DeclarationState
 * @property {DeclarationHolder} holder
 * @property {any} [rule]
 * @property {(text: string) => void} [save] Keeps the edits of a holder that is text.
 * @property {(name: string) => string | undefined} [descriptor] Reads the block of an at-rule.
 * @property {{ pseudo?: string, names?: string[] }} [computed]
 */

/** @type {Slot<DeclarationState>} */
const state = slot('CSSStyleDeclaration');

/**
 * @param {DeclarationState} block
 * @param {string} name
 */
function read({ holder, computed, descriptor }, name) {
  if (computed) return native.computedValue(/** @type {DomNode} */ (holder), name, computed.pseudo);
  return descriptor?.(name) ?? native.declaredValue(holder, name);
}

/**
 * @param {DeclarationState} block
 * @param {string} name
 * @param {any} value
 * @param {boolean} [important]
 */
function write(block, name, value, important) {
  if (block.computed) throw readOnly();
  const text = native.declare(block.holder, name, value === null ? '' : value, important);
  if (text !== null) block.save?.((block.holder = text));
}

const readOnly = () => domError('NoModificationAllowedError', 'These styles are computed, and therefore read-only.');

/** @param {DeclarationState} block */
function namesOf({ holder, computed }) {
  if (!computed) return native.declaredNames(holder);
  return computed.names?.length
    ? computed.names
    : (computed.names = native.computedNames(/** @type {DomNode} */ (holder)));
}

class CSSStyleDeclaration {
  constructor() {
    illegal();
  }

  get cssText() {
    const { holder, computed } = state(this);
    return computed ? '' : native.declarationText(holder);
  }

  set cssText(value) {
    const block = state(this);
    if (block.computed) throw readOnly();
    const text = native.replaceDeclarations(block.holder, value === null ? '' : value);
    if (text !== null) block.save?.((block.holder = text));
  }

  get length() {
    return namesOf(state(this)).length;
  }

  get parentRule() {
    return state(this).rule ?? null;
  }

  get cssFloat() {
    return read(state(this), 'float');
  }

  set cssFloat(value) {
    write(state(this), 'float', value);
  }

  /** @param {number} index */
  item(index) {
    return namesOf(state(this))[index >>> 0] ?? '';
  }

  /** @param {string} name */
  getPropertyValue(name) {
    return read(state(this), name);
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    const { holder, computed } = state(this);
    return !computed && native.isDeclaredImportant(holder, name) ? 'important' : '';
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @param {string | null} [priority]
   */
  setProperty(name, value, priority = '') {
    const flag = `${priority ?? ''}`.toLowerCase();
    if (flag === '' || flag === 'important') write(state(this), name, value, flag !== '');
  }

  /** @param {string} name */
  removeProperty(name) {
    const old = read(state(this), name);
    write(state(this), name, '');
    return old;
  }
}

expose({ CSSStyleDeclaration });

/**
 * There are some 1,500 attributes for CSS properties, so each is defined when a page first names it.
 * @param {string | symbol} attribute
 */
function defineAttribute(attribute) {
  const name = typeof attribute === 'string' && native.propertyOfAttribute(attribute);
  if (!name) return false;
  return Reflect.defineProperty(CSSStyleDeclaration.prototype, attribute, {
    get() {
      return read(state(this), name);
    },
    set(value) {
      write(state(this), name, value);
    },
    enumerable: true,
    configurable: true,
  });
}

/** @param {string} name */
const attributeOf = (name) => name.replace(/^-/, '').replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

indexed(CSSStyleDeclaration, {
  get: (target, key, receiver) =>
    Reflect.get(defineAttribute(key) ? CSSStyleDeclaration.prototype : target, key, receiver),
  set: (target, key, value, receiver) =>
    Reflect.set(defineAttribute(key) ? CSSStyleDeclaration.prototype : target, key, value, receiver),
  has: (target, key) => defineAttribute(key) || key in target,
  ownKeys: () => native.propertyNames().map(attributeOf),
  getOwnPropertyDescriptor: (_, key) =>
    defineAttribute(key) ? Reflect.getOwnPropertyDescriptor(CSSStyleDeclaration.prototype, key) : undefined,
});

/** @param {DeclarationState} block */
const makeDeclaration = (block) => instantiate(CSSStyleDeclaration, state, block);

module.exports = { makeDeclaration };
