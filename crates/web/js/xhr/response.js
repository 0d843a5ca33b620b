// https://xhr.spec.whatwg.org/#response-body
const { builtin } = require('../core/idl.js');
const { concatenate } = require('../encoding/bytes.js');
const { decodeUtf8 } = require('../fetch/extract.js');
const { essence, getHeader, parameter } = require('../fetch/header-list.js');
const { STATES } = require('./state.js');

/** @typedef {import('./state.js').XhrState} XhrState */

/** @param {XhrState} own */
function bytesOf({ exchange }) {
  if (exchange.chunks.length !== 1) exchange.chunks = [concatenate(exchange.chunks)];
  return exchange.chunks[0];
}

/** @param {XhrState} own */
const declaredType = (own) => getHeader(own.exchange.head.headers, 'content-type');

/** @param {XhrState} own */
const finalType = (own) => essence(own.overrideType ?? declaredType(own)) || 'text/xml';

/**
 * https://xhr.spec.whatwg.org/#text-response
 * @param {XhrState} own
 */
function responseText(own) {
  const { exchange } = own;
  if (!exchange.head || exchange.received === 0) return '';
  if (exchange.decoded?.of !== exchange.received) {
    const charset = parameter(own.overrideType, 'charset') ?? parameter(declaredType(own), 'charset');
    const [bytes, type] = [bytesOf(own), finalType(own)];
    const isMarkup = own.responseType === 'document' || (own.responseType === '' && type.endsWith('xml'));
    const label = isMarkup ? require('../browsing/charset.js').statedEncoding(bytes, charset, type) : charset;
    exchange.decoded = {
      text: native.decode(bytes, label ?? 'utf-8'),
      of: exchange.received,
    };
  }
  return exchange.decoded.text;
}

/**
 * https://xhr.spec.whatwg.org/#the-response-attribute
 * @param {XhrState} own
 */
function responseObject(own) {
  if (own.responseType === 'document') return responseDocument(own);
  return once(own, () => {
    if (own.responseType === 'arraybuffer') return bytesOf(own).slice().buffer;
    if (own.responseType === 'blob') return require('../file/blob.js').makeBlob(bytesOf(own), finalType(own));
    try {
      return JSON.parse(decodeUtf8(bytesOf(own)));
    } catch {
      return null;
    }
  });
}

/**
 * https://xhr.spec.whatwg.org/#document-response
 * @param {XhrState} own
 */
function responseDocument(own) {
  return once(own, () => {
    const type = finalType(own);
    const isHtml = type === 'text/html' && own.responseType === 'document';
    if (own.exchange.received === 0 || !(isHtml || /^(text|application)\/xml$|\+xml$/.test(type))) return null;
    const DOMParser = builtin('DOMParser');
    const known = isHtml || ['text/xml', 'image/svg+xml', 'application/xhtml+xml'].includes(type);
    const document = new DOMParser().parseFromString(responseText(own), known ? type : 'application/xml');
    return isHtml || document.getElementsByTagName('parsererror').length === 0 ? document : null;
  });
}

/**
 * @param {XhrState} own
 * @param {() => unknown} make
 */
function once({ readyState, exchange }, make) {
  if (readyState !== STATES.DONE || !exchange.head) return null;
  if (exchange.object === undefined) exchange.object = make();
  return exchange.object;
}

module.exports = { responseDocument, responseObject, responseText };
