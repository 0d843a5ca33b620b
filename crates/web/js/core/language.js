// Gives the ECMAScript built-ins the run's seed and locale.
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
  // Chromium has neither: one is the interpreter's own, and the other needs cross-origin isolation.
  delete global.InternalError;
  delete global.SharedArrayBuffer;
}

module.exports = { installLanguage };
