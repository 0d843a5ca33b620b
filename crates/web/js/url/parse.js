// https://url.spec.whatwg.org/#url-parsing

/**
 * @param {string} input
 * @param {string | null} [base] The document's base URL, or a worker's address, unless given.
 */
const resolve = (input, base = realm.document?.baseURI ?? realm.url) => native.urlResolve(input, base);

module.exports = { parse: native.urlParts, resolve };
