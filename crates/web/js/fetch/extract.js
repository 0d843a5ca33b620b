// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
const { viewOf } = require('../encoding/bytes.js');

/**
 * The name of a platform object's interface, so that its module is loaded only when it is met.
 * @param {any} value
 */
const tagOf = (value) => (typeof value === 'object' ? value?.[Symbol.toStringTag] : undefined);

/**
 * The bytes and media type of any body but a stream.
 * @param {any} value
 * @returns {{ bytes: Uint8Array, type: string | null, isText?: boolean }}
 */
function extractBytes(value) {
  if (typeof value === 'object') {
    const view = viewOf(value);
    if (view) return { bytes: view.slice(), type: null };
    if (tagOf(value) === 'URLSearchParams') {
      return {
        bytes: native.encode(`${value}`),
        type: 'application/x-www-form-urlencoded;charset=UTF-8',
      };
    }
    const bytes = require('../file/blob.js').bytesOf(value);
    if (bytes) return { bytes, type: value.type || null };
    const { encodeMultipart, entriesOf } = require('../xhr/form-data.js');
    const entries = entriesOf(value);
    if (entries) return encodeMultipart(entries);
  }
  return {
    bytes: native.encode(`${value}`.toWellFormed()),
    type: 'text/plain;charset=UTF-8',
    isText: true,
  };
}

/**
 * https://encoding.spec.whatwg.org/#utf-8-decode
 * @param {Uint8Array} bytes
 */
function decodeUtf8(bytes) {
  const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return native.decodeAs(marked ? bytes.subarray(3) : bytes, 'utf-8', false) ?? '';
}

module.exports = { decodeUtf8, extractBytes, tagOf };
