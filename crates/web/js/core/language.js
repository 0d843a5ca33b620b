// Gives the ECMAScript built-ins the run's seed and locale, and what pages expect of V8.
const { slot } = require('./idl.js');
const { installStack } = require('./stack.js');

/** @type {Slot<boolean>} Marks a buffer that stands for a WebAssembly memory, whose bytes must not change hands. */
const pinned = slot('PinnedBuffer');

const LOCALE_METHODS = {
  Date: ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'],
  Number: ['toLocaleString'],
  BigInt: ['toLocaleString'],
  Array: ['toLocaleString'],
  String: ['localeCompare', 'toLocaleLowerCase', 'toLocaleUpperCase'],
};

const toLocale = () => require('../intl/to-locale.js');

/**
 * @param {any} holder
 * @param {Record<string, Function>} methods
 */
function replaceMethods(holder, methods) {
  for (const name in methods) Object.defineProperty(holder, name, { value: methods[name] });
}

function installSort() {
  const { sort, toSorted } = Array.prototype;
  const { from } = Array;
  /** @type {Function} */
  let sortInPlace;
  /** @type {(list: any, compare: Function) => any} */
  const sorted = (list, compare) => (sortInPlace ??= require('./sort.js').sortInPlace)(list, compare);
  replaceMethods(Array.prototype, {
    sort(/** @type {any} */ compare) {
      return typeof compare === 'function' ? sorted(this, compare) : sort.call(this, compare);
    },
    toSorted(/** @type {any} */ compare) {
      return typeof compare === 'function'
        ? sorted(from(/** @type {any} */ (this)), compare)
        : toSorted.call(this, compare);
    },
  });
}

function installDateParser() {
  const Plain = Date;
  const { construct } = Reflect;
  /** @type {(text: string, plain: DateConstructor) => number} */
  let parseDate;
  /** @param {any} text */
  const parse = (text) => (parseDate ??= require('./date-parser.js').parseDate)(`${text}`, Plain);
  /** @param {unknown} value */
  const isText = (value) => typeof value === 'string' || value instanceof String || Array.isArray(value);
  const parsing = new Proxy(Plain, {
    construct: (_, list, Class) =>
      construct(Plain, list.length === 1 && isText(list[0]) ? [parse(list[0])] : list, Class),
  });
  replaceMethods(Plain, { parse });
  replaceMethods(Plain.prototype, { constructor: parsing });
  replaceMethods(realm.global, { Date: parsing });
}

/** QuickJS reports an accessor that a proxy's trap describes as a read-only `undefined`, so that answer is checked. */
function installDescriptors() {
  const { getOwnPropertyDescriptor: describe, getOwnPropertyDescriptors: describeAll } = Object;
  const { getOwnPropertyDescriptor: reflect, ownKeys } = Reflect;
  /** @type {(found: PropertyDescriptor, object: any, key: PropertyKey) => PropertyDescriptor} */
  const mended = (found, object, key) => {
    const pair = found.value === undefined && native.className(object) === 'Proxy' && native.ownAccessors(object, key);
    return pair
      ? { get: pair[0], set: pair[1], enumerable: found.enumerable, configurable: found.configurable }
      : found;
  };
  for (const [holder, plain] of /** @type {const} */ ([
    [Object, describe],
    [Reflect, reflect],
  ])) {
    replaceMethods(holder, {
      getOwnPropertyDescriptor(/** @type {any} */ object, /** @type {PropertyKey} */ key) {
        const found = plain(object, key);
        return found?.writable === false ? mended(found, object, key) : found;
      },
    });
  }
  replaceMethods(Object, {
    getOwnPropertyDescriptors(/** @type {any} */ object) {
      /** @type {any} */
      const all = describeAll(object);
      if (native.className(Object(object)) !== 'Proxy') return all;
      for (const key of ownKeys(all)) if (all[key].writable === false) all[key] = mended(all[key], object, key);
      return all;
    },
  });
}

/** @type {Slot<string>} The source of a pattern that has more groups than the interpreter allows. */
const wholeSource = slot('WholePattern');

function installRegExp() {
  const Plain = realm.global.RegExp;
  const { construct } = Reflect;
  /** @type {(pattern: any, flags: any) => any} */
  const Roomy = function RegExp(pattern, flags) {
    if (!new.target && flags === undefined && pattern?.constructor === Roomy) return pattern;
    const source = wholeSource.peek(pattern);
    if (source) [pattern, flags] = [source, flags ?? pattern.flags];
    try {
      return construct(Plain, [pattern, flags], new.target ?? Plain);
    } catch (error) {
      if (/** @type {Error} */ (error)?.message !== 'too many captures') throw error;
      const shared = require('./many-captures.js').compileInShares(`${pattern}`, `${flags ?? ''}`);
      if (!shared) throw error;
      wholeSource.set(shared, `${pattern}`);
      return shared;
    }
  };
  Object.defineProperties(Roomy, Object.getOwnPropertyDescriptors(Plain));
  replaceMethods(Plain.prototype, { constructor: Roomy });
  replaceMethods(realm.global, { RegExp: Roomy });
}

const NATIVE_BODY = '() {\n    [native code]\n}';

/** The functions of a large script hold only a note of where their text stands. */
function installFunctionText() {
  const plain = Function.prototype.call.bind(Function.prototype.toString);
  replaceMethods(Function.prototype, {
    toString() {
      const text = plain(this);
      if (text[0] === '\x01') return native.excerpt(text);
      return text.endsWith(NATIVE_BODY) ? `${text.slice(0, -NATIVE_BODY.length)}() { [native code] }` : text;
    },
  });
}

function installLanguage() {
  const { global } = realm;
  Math.random = native.random;
  for (const [type, names] of Object.entries(LOCALE_METHODS)) {
    for (const name of names) {
      /** @type {Function} */
      let method;
      replaceMethods(global[type].prototype, {
        [name](/** @type {any[]} */ ...args) {
          return (method ??= /** @type {any} */ (toLocale().methods)[type][name]).apply(this, args);
        },
      });
    }
  }
  for (const name of ['toString', 'toTimeString']) {
    const plain = global.Date.prototype[name];
    replaceMethods(Date.prototype, {
      [name]() {
        const text = plain.call(this);
        return text.includes('GMT') ? `${text} (${toLocale().zoneName(/** @type {any} */ (this))})` : text;
      },
    });
  }
  for (const name of ['transfer', 'transferToFixedLength', 'transferToImmutable']) {
    const plain = global.ArrayBuffer.prototype[name];
    replaceMethods(ArrayBuffer.prototype, {
      [name](/** @type {any} */ length = undefined) {
        if (pinned.peek(this)) throw new TypeError('The buffer of a WebAssembly memory cannot be detached.');
        return plain.call(this, length);
      },
    });
  }
  installDateParser();
  installFunctionText();
  installRegExp();
  installDescriptors();
  installSort();
  installStack();
  // Chromium has neither: one is the interpreter's own, and the other needs cross-origin isolation.
  delete global.InternalError;
  delete global.SharedArrayBuffer;
}

module.exports = { installLanguage, pinned };
