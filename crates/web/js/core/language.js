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

function installLanguage() {
  const { global } = realm;
  Math.random = native.random;
  for (const [type, names] of Object.entries(LOCALE_METHODS)) {
    for (const name of names) {
      replaceMethods(global[type].prototype, {
        [name](/** @type {any[]} */ ...args) {
          return /** @type {any} */ (toLocale().methods)[type][name].apply(this, args);
        },
      });
    }
  }
  for (const name of ['toString', 'toTimeString']) {
    const plain = global.Date.prototype[name];
    replaceMethods(Date.prototype, {
      [name]() {
        const text = plain.call(this);
        return text.includes('GMT') ? `${text} (${toLocale().zoneName(this)})` : text;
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
  installStack();
  // Chromium has neither: one is the interpreter's own, and the other needs cross-origin isolation.
  delete global.InternalError;
  delete global.SharedArrayBuffer;
}

module.exports = { installLanguage, pinned };
