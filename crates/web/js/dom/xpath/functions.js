// The core function library and its conversions: https://www.w3.org/TR/1999/REC-xpath-19991116/#corelib
const { documentOf } = require('../tree.js');

/** @typedef {DomNode[] | string | number | boolean} Value A node set is in document order. */
/** @typedef {{ node: DomNode, position: number, size: number }} Context */

const FOLLOWING = 4;

/** @param {Value} value */
function toNodes(value) {
  if (!Array.isArray(value)) throw new TypeError('The result is not a node set.');
  return value;
}

/**
 * @param {Value} value
 * @returns {string}
 */
function toText(value) {
  if (typeof value !== 'object') return `${value}`;
  return (value[0]?.documentElement ?? value[0])?.textContent ?? '';
}

/** @param {Value} value */
function toNumber(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  const text = toText(value);
  return /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : NaN;
}

/** @param {Value} value */
const toBoolean = (value) => (typeof value === 'object' ? value.length > 0 : !!value);

/** @param {DomNode[]} nodes */
const inDocumentOrder = (nodes) =>
  [...new Set(nodes)].sort((a, b) => (a.compareDocumentPosition(b) & FOLLOWING ? -1 : 1));

/** @param {string} text */
const words = (text) => text.split(/[\t\n\r ]+/).filter(Boolean);

/**
 * A function of strings, whose first defaults to the context node.
 * @param {(...texts: string[]) => Value} body
 * @returns {(context: Context, ...values: Value[]) => Value}
 */
const ofText =
  (body) =>
  (context, first = [context.node], ...rest) =>
    body(toText(first), ...rest.map(toText));

/**
 * @param {(node: DomNode) => string | null | undefined} read
 * @returns {(context: Context, nodes?: Value) => string}
 */
const ofNode = (read) => (context, nodes) => {
  const node = nodes === undefined ? context.node : toNodes(nodes)[0];
  return (node && read(node)) ?? '';
};

/** @type {Record<string, [number, number, (context: Context, ...values: any[]) => Value]>} The least and most operands, and the body. */
const FUNCTIONS = {
  last: [0, 0, (context) => context.size],
  position: [0, 0, (context) => context.position],
  count: [1, 1, (_, nodes) => toNodes(nodes).length],
  id: [1, 1, elementsById],
  'local-name': [0, 1, ofNode((node) => node.localName ?? node.target)],
  'namespace-uri': [0, 1, ofNode((node) => node.namespaceURI)],
  name: [0, 1, ofNode((node) => (node.prefix ? `${node.prefix}:${node.localName}` : (node.localName ?? node.target)))],
  string: [0, 1, ofText((text) => text)],
  concat: [2, Infinity, ofText((...texts) => texts.join(''))],
  'starts-with': [2, 2, (_, text, start) => toText(text).startsWith(toText(start))],
  contains: [2, 2, (_, text, part) => toText(text).includes(toText(part))],
  'substring-before': [2, 2, ofText((text, part) => text.substring(0, text.indexOf(part)))],
  'substring-after': [
    2,
    2,
    ofText((text, part) => (text.includes(part) ? text.slice(text.indexOf(part) + part.length) : '')),
  ],
  substring: [2, 3, substring],
  'string-length': [0, 1, ofText((text) => text.length)],
  'normalize-space': [0, 1, ofText((text) => words(text).join(' '))],
  translate: [
    3,
    3,
    ofText((text, from, to) => text.replace(/./gs, (it) => (from.includes(it) ? to.charAt(from.indexOf(it)) : it))),
  ],
  boolean: [1, 1, (_, value) => toBoolean(value)],
  not: [1, 1, (_, value) => !toBoolean(value)],
  true: [0, 0, () => true],
  false: [0, 0, () => false],
  lang: [1, 1, hasLanguage],
  number: [0, 1, (context, value = [context.node]) => toNumber(value)],
  sum: [1, 1, (_, nodes) => toNodes(nodes).reduce((sum, node) => sum + toNumber([node]), 0)],
  floor: [1, 1, (_, value) => Math.floor(toNumber(value))],
  ceiling: [1, 1, (_, value) => Math.ceil(toNumber(value))],
  round: [1, 1, (_, value) => Math.round(toNumber(value))],
};

/**
 * @param {Context} context
 * @param {Value} value
 */
function elementsById(context, value) {
  const ids = words(Array.isArray(value) ? value.map((node) => toText([node])).join(' ') : toText(value));
  return inDocumentOrder(ids.map((id) => documentOf(context.node).getElementById(id)).filter(Boolean));
}

/**
 * @param {Context} _
 * @param {Value} text
 * @param {Value} start
 * @param {Value} [length]
 */
function substring(_, text, start, length) {
  const from = Math.round(toNumber(start));
  const to = length === undefined ? Infinity : from + Math.round(toNumber(length));
  return from < to ? toText(text).substring(from - 1, to - 1) : '';
}

/**
 * @param {Context} context
 * @param {Value} wanted
 */
function hasLanguage({ node }, wanted) {
  for (let holder = node.ownerElement ?? node; holder; holder = holder.parentElement) {
    const language = holder.getAttribute?.('xml:lang');
    if (typeof language === 'string')
      return `${language}-`.toLowerCase().startsWith(`${toText(wanted)}-`.toLowerCase());
  }
  return false;
}

/**
 * @param {string} name
 * @param {number} count
 */
const accepts = (name, count) =>
  Object.hasOwn(FUNCTIONS, name) && count >= FUNCTIONS[name][0] && count <= FUNCTIONS[name][1];

/** @param {string} name */
const bodyOf = (name) => FUNCTIONS[name][2];

module.exports = { accepts, bodyOf, inDocumentOrder, toBoolean, toNodes, toNumber, toText };
