// https://encoding.spec.whatwg.org/#interface-textencoder
const { expose } = require('../core/idl.js');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    return native.encode(`${input}`.toWellFormed());
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    const text = `${source}`.toWellFormed();
    const bytes = native.encode(text);
    if (bytes.length <= destination.length) {
      destination.set(bytes);
      return { read: text.length, written: bytes.length };
    }
    let written = destination.length;
    while (isContinuation(bytes[written])) written--;
    const whole = bytes.subarray(0, written);
    destination.set(whole);
    return { read: native.decodeAs(whole, 'utf-8', false)?.length, written };
  }
}

/** @param {number} byte */
const isContinuation = (byte) => (byte & 0xc0) === 0x80;

expose({ TextEncoder });
module.exports = { TextEncoder };
