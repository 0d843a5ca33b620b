// https://w3c.github.io/webcrypto/#cryptokey-interface
const { expose, illegal, slot } = require('../core/idl.js');

/**
 * Plain data that never changes, so clones of a key share it.
 * @typedef {object} Key
 * @property {string} type
 * @property {boolean} extractable
 * @property {Record<string, any>} algorithm
 * @property {string[]} usages
 * @property {Uint8Array} material A secret, a curve's point or an RSA modulus.
 */

/** @type {Slot<{ key: Key, algorithm: object, usages: string[] }>} */
const state = slot('CryptoKey');

class CryptoKey {
  constructor() {
    illegal();
  }

  get type() {
    return state(this).key.type;
  }

  get extractable() {
    return state(this).key.extractable;
  }

  get algorithm() {
    return state(this).algorithm;
  }

  get usages() {
    return state(this).usages;
  }
}

/**
 * @param {Key} key
 * @returns {CryptoKey}
 */
function makeKey(key) {
  const object = Object.create(CryptoKey.prototype);
  const algorithm = require('../messaging/clone.js').structuredClone(key.algorithm);
  state.set(object, { key, algorithm, usages: [...key.usages] });
  return object;
}

/** @param {any} value */
function keyState(value) {
  if (!state.peek(value)) throw new TypeError("The provided value is not of type 'CryptoKey'.");
  return state(value).key;
}

expose({ CryptoKey });
module.exports = { keyState, makeKey };
