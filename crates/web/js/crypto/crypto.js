// https://w3c.github.io/webcrypto/#crypto-interface
const { domError, expose, globals, illegal } = require('../core/idl.js');

const MAX_RANDOM_BYTES = 65536;

class Crypto {
  constructor() {
    illegal();
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    const failure = "Failed to execute 'getRandomValues' on 'Crypto':";
    if (!ArrayBuffer.isView(array)) throw new TypeError(`${failure} parameter 1 is not of type 'ArrayBufferView'.`);
    const { buffer, byteOffset, byteLength } = array;
    if (!/int/i.test(native.className(array))) {
      throw domError('TypeMismatchError', `${failure} The provided ArrayBufferView is not an integer array type.`);
    }
    if (byteLength > MAX_RANDOM_BYTES) {
      const limit = `the number of bytes of entropy available via this API (${MAX_RANDOM_BYTES})`;
      throw domError(
        'QuotaExceededError',
        `${failure} The ArrayBufferView's byte length (${byteLength}) exceeds ${limit}.`,
      );
    }
    new Uint8Array(buffer, byteOffset, byteLength).set(native.randomBytes(byteLength));
    return array;
  }

  randomUUID() {
    const bytes = native.randomBytes(16);
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return bytes.toHex().replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }

  get subtle() {
    return require('./subtle.js').subtle;
  }
}

const crypto = Object.create(Crypto.prototype);

expose({ Crypto });
globals({ crypto });
module.exports = { Crypto, crypto };
