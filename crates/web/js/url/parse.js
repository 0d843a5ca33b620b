// https://url.spec.whatwg.org/#url-parsing

/**
 * @param {string} input
 * @param {string | null} [base] The document's base URL, or a worker's address, unless given.
 */
const resolve = (input, base = realm.document?.baseURI ?? realm.url) => native.urlResolve(input, base);

/** A `%` that starts no escape stays as it is. @param {string} text @returns {string} */
const percentDecode = (text) => native.formParse(`=${text.replace(/[+&]/g, encodeURIComponent)}`)[0][1];

module.exports = { parse: native.urlParts, percentDecode, resolve };
