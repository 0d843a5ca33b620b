// Turns plain classes into Web IDL interfaces: https://webidl.spec.whatwg.org/#js-interfaces
const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
const { ownKeys } = Reflect;
const { manifest } = agent;
const { global } = realm;

/** @type {Map<string, any>} What files have exposed, whatever the page has done to the global since. */
const exposed = new Map();
/** @type {Map<string, object[]>} Members that wait for their interface. */
const waiting = new Map();
/** @type {Map<string, Function>} The getters that stand for globals which are not loaded yet. */
const placeholders = new Map();

/**
 * @param {string} name
 * @returns {Slot<any>}
 */
function slot(name) {
  let key = agent.slots.get(name);
  if (!key) agent.slots.set(name, (key = native.privateSymbol(name)));
  const access = (/** @type {any} */ object) => {
    const value = object?.[key];
    if (value === undefined) throw new TypeError('Illegal invocation');
    return value;
  };
  access.peek = (/** @type {any} */ value) => value?.[key];
  access.set = (/** @type {any} */ object, /** @type {any} */ value) => (object[key] = value);
  return access;
}

/**
 * @param {string} name
 * @param {any} value
 * @param {boolean} enumerable
 */
function defineGlobal(name, value, enumerable) {
  placeholders.delete(name);
  defineProperty(global, name, { value, writable: true, configurable: true, enumerable });
}

/**
 * @param {string} name
 * @param {any} value
 * @param {boolean} enumerable
 */
function publish(name, value, enumerable) {
  exposed.set(name, value);
  const placeholder = placeholders.get(name);
  if (placeholder && getOwnPropertyDescriptor(global, name)?.get === placeholder) defineGlobal(name, value, enumerable);
}

/**
 * Gives the global every name that a file exposes. Reading one loads its file.
 * @param {(name: string, path: string) => boolean} wanted
 */
function installGlobals(wanted) {
  for (const files of [manifest.interfaces, manifest.globals]) {
    const enumerable = files === manifest.globals;
    for (const name in files) {
      if (!wanted(name, files[name])) continue;
      if (exposed.has(name)) {
        defineGlobal(name, exposed.get(name), enumerable);
        continue;
      }
      const get = () => builtin(name);
      const set = (/** @type {any} */ value) => defineGlobal(name, value, enumerable);
      placeholders.set(name, get);
      defineProperty(global, name, { get, set, configurable: true, enumerable });
    }
  }
}

/**
 * The engine's own interface or global of this name.
 * @param {string} name
 */
function builtin(name) {
  if (!exposed.has(name)) {
    const path = manifest.interfaces[name] ?? manifest.globals[name];
    if (path) realm.require(path);
  }
  return exposed.get(name);
}

/**
 * @param {any} object
 * @param {string[]} except
 */
function makeEnumerable(object, except) {
  for (const name of getOwnPropertyNames(object)) {
    if (!except.includes(name)) Reflect.defineProperty(object, name, ENUMERABLE);
  }
}
const ENUMERABLE = { enumerable: true };

/** @param {Record<string, any>} interfaces */
function expose(interfaces) {
  for (const name in interfaces) {
    const Interface = interfaces[name];
    const { prototype } = Interface;
    // A second name for an interface, such as `Image` or `webkitURL`, leaves it as it is.
    if (prototype && !getOwnPropertyDescriptor(prototype, Symbol.toStringTag)) {
      makeEnumerable(prototype, ['constructor']);
      makeEnumerable(Interface, ['length', 'name', 'prototype']);
      defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
      native.installMembers(name, holderOf(name, Interface));
    }
    publish(name, Interface, false);
    for (const members of waiting.get(name) ?? []) mixIn(holderOf(name, Interface), members);
    waiting.delete(name);
    for (const path of manifest.partials[name] ?? []) realm.requireSoon(path);
  }
}

/**
 * @param {string} name
 * @param {any} Interface
 */
const holderOf = (name, Interface) => (name === 'Window' ? global : Interface.prototype);

/**
 * @param {object} holder
 * @param {object} members
 */
function mixIn(holder, members) {
  for (const key of ownKeys(members)) defineProperty(holder, key, getOwnPropertyDescriptor(members, key));
}

/**
 * @param {string | string[]} names
 * @param {Record<string | symbol, any> & ThisType<any>} members
 */
function partial(names, members) {
  for (const name of typeof names === 'string' ? [names] : names) {
    if (exposed.has(name)) mixIn(holderOf(name, exposed.get(name)), members);
    else waiting.set(name, [...(waiting.get(name) ?? []), members]);
  }
}

/** @param {Record<string, any>} values */
function globals(values) {
  for (const name in values) publish(name, values[name], true);
}

/**
 * @param {any} Interface
 * @param {Record<string, number>} values
 */
function constants(Interface, values) {
  for (const name in values) {
    const descriptor = { value: values[name], enumerable: true };
    defineProperty(Interface, name, descriptor);
    if (Interface.prototype) defineProperty(Interface.prototype, name, descriptor);
  }
}

/**
 * Members for `partial` that a page may overwrite: https://webidl.spec.whatwg.org/#Replaceable
 * @param {Record<string, () => any>} getters
 */
function replaceable(getters) {
  const members = {};
  for (const name in getters) {
    const set = (/** @type {any} */ value) => defineGlobal(name, value, true);
    defineProperty(members, name, { get: getters[name], set, enumerable: true, configurable: true });
  }
  return members;
}

/** @returns {never} */
function illegal() {
  throw new TypeError('Illegal constructor');
}

/**
 * @param {string} name
 * @param {string} [message]
 * @returns {Error}
 */
function domError(name, message = '') {
  return new (builtin('DOMException'))(message, name);
}

module.exports = {
  builtin,
  constants,
  domError,
  expose,
  globals,
  illegal,
  installGlobals,
  partial,
  replaceable,
  slot,
};
