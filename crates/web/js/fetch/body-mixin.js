// https://fetch.spec.whatwg.org/#body-mixin
const { decodeUtf8 } = require('./extract.js');
const { essence, getHeader, parameter } = require('./header-list.js');
const { listOf } = require('./headers.js');

/** @typedef {InstanceType<typeof import('./body.js').Body>} Body */
/** @typedef {InstanceType<typeof import('./headers.js').Headers>} Headers */

/**
 * @param {Function} Class
 * @param {(object: any) => { body: Body | null, headers: Headers }} stateOf
 */
function includeBody(Class, stateOf) {
  /**
   * https://fetch.spec.whatwg.org/#concept-body-consume-body
   * @template T
   * @param {unknown} object
   * @param {(bytes: Uint8Array, type: string | null) => T} convert
   */
  async function consume(object, convert) {
    const { body, headers } = stateOf(object);
    if (body?.unusable) throw new TypeError(`Failed to read the body of '${Class.name}': body stream already read`);
    return convert(body ? await body.readAll() : new Uint8Array(), getHeader(listOf(headers), 'content-type'));
  }

  const members = {
    get body() {
      return stateOf(this).body?.toStream() ?? null;
    },
    get bodyUsed() {
      return stateOf(this).body?.disturbed ?? false;
    },
    arrayBuffer() {
      return consume(this, (bytes) => bytes.slice().buffer);
    },
    blob() {
      return consume(this, (bytes, type) => require('../file/blob.js').makeBlob(bytes, essence(type)));
    },
    bytes() {
      return consume(this, (bytes) => bytes.slice());
    },
    formData() {
      return consume(this, parseForm);
    },
    json() {
      return consume(this, (bytes) => JSON.parse(decodeUtf8(bytes)));
    },
    text() {
      return consume(this, decodeUtf8);
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

/**
 * @param {Uint8Array} bytes
 * @param {string | null} type
 */
function parseForm(bytes, type) {
  const { makeFormData } = require('../xhr/form-data.js');
  if (essence(type) === 'application/x-www-form-urlencoded') {
    const URLSearchParams = require('../core/idl.js').builtin('URLSearchParams');
    return makeFormData([...new URLSearchParams(`&${decodeUtf8(bytes)}`)]);
  }
  const boundary = essence(type) === 'multipart/form-data' && parameter(type, 'boundary');
  const entries = boundary && require('../xhr/multipart.js').parseMultipart(bytes, boundary);
  if (!entries) throw new TypeError('The body is not form data.');
  return makeFormData(entries);
}

module.exports = { includeBody };
