// https://fetch.spec.whatwg.org/#terminology-headers

/** @typedef {[string, string][]} HeaderList Names are in lower case. */

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const FORBIDDEN_NAMES = new Set(
  `accept-charset accept-encoding access-control-request-headers access-control-request-method connection
   content-length cookie cookie2 date dnt expect host keep-alive origin referer set-cookie te trailer
   transfer-encoding upgrade user-agent via`.split(/\s+/),
);

/** @param {string} text */
const isToken = (text) => TOKEN.test(text);

/** @param {string} value */
const normalizeValue = (value) => value.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');

/** @param {string} value */
const isValue = (value) => !/[\0\n\r\u0100-\uffff]/.test(value);

/** @param {string} name */
const isForbiddenName = (name) => FORBIDDEN_NAMES.has(name) || name.startsWith('sec-') || name.startsWith('proxy-');

/** @param {string} method */
const isForbiddenMethod = (method) => /^(connect|trace|track)$/i.test(method);

/** @param {string} method */
const normalizeMethod = (method) =>
  /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;

/**
 * https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header
 * @param {string} name
 * @param {string} value
 */
function isSafelisted(name, value) {
  if (value.length > 128) return false;
  if (name !== 'content-type') return name === 'accept' || name === 'accept-language' || name === 'content-language';
  return ['application/x-www-form-urlencoded', 'multipart/form-data', 'text/plain'].includes(essence(value));
}

/**
 * @param {HeaderList} list
 * @param {string} name
 */
function getHeader(list, name) {
  let combined = null;
  for (const [key, value] of list) {
    if (key === name) combined = combined === null ? value : `${combined}, ${value}`;
  }
  return combined;
}

/**
 * https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
 * @param {HeaderList} list
 */
function sortAndCombine(list) {
  /** @type {HeaderList} */
  const combined = [];
  for (const [name, value] of list.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b)))) {
    const last = combined.at(-1);
    if (last?.[0] === name && name !== 'set-cookie') last[1] += `, ${value}`;
    else combined.push([name, value]);
  }
  return combined;
}

/**
 * A media type without its parameters.
 * @param {string | null} type
 */
const essence = (type) => (type ?? '').split(/[;,]/)[0].trim().toLowerCase();

/**
 * @param {string | null} header
 * @param {string} name
 */
function parameter(header, name) {
  const match = new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;\\s]*))`, 'i').exec(header ?? '');
  return match && (match[1] ?? match[2]);
}

module.exports = {
  essence,
  getHeader,
  isForbiddenMethod,
  isForbiddenName,
  isSafelisted,
  isToken,
  isValue,
  normalizeMethod,
  normalizeValue,
  parameter,
  sortAndCombine,
};
