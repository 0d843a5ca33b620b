// https://url.spec.whatwg.org/#url-parsing

/**
 * @param {string} input
 * @param {string | null} [base] The document's base URL, or a worker's address, unless given.
 */
const resolve = (input, base = realm.document?.baseURI ?? realm.url) => native.urlResolve(input, base);

/**
 * As `resolve`, with the query in the document's encoding: https://html.spec.whatwg.org/#encoding-parsing-a-url
 * @param {string} input
 * @param {DomNode} [node] The document, or one of its nodes. A worker has none.
 */
function resolveIn(input, node = realm.document) {
  if (!node || !/[^ -~\t\n]/.test(input)) return resolve(input, node?.baseURI);
  const encoding = require('../browsing/charset.js').encodingOf(node.ownerDocument ?? node);
  return native.urlResolveAs(input, node.baseURI, encoding);
}

/** A `%` that starts no escape stays as it is. @param {string} text @returns {string} */
const percentDecode = (text) => native.formParse(`=${text.replace(/[+&]/g, encodeURIComponent)}`)[0][1];

module.exports = { parse: native.urlParts, percentDecode, resolve, resolveIn };
