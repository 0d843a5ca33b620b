// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
//
//   reflect(HTMLTrackElement, { src: url, default: boolean, htmlFor: named('for', string) });
const { domError, slot } = require('../core/idl.js');
const { REFERRER_POLICIES } = require('../fetch/referrer-policy.js');
const { parseFloatingPoint, parseInteger, toDouble } = require('./microsyntax.js');

/**
 * Makes the accessors for one content attribute.
 * @typedef {(attribute: string) => { get(this: DomNode): any, set(this: DomNode, value: any): void }} Kind
 */

/**
 * Each attribute is its property's name in lower case, unless `named` says otherwise.
 * @param {{ prototype: object }} Interface
 * @param {Record<string, Kind>} properties
 */
function reflect(Interface, properties) {
  for (const name in properties) {
    const { get, set } = properties[name](name.toLowerCase());
    Object.defineProperty(Interface.prototype, name, { get, set, enumerable: true, configurable: true });
  }
}

/** @type {(attribute: string, kind: Kind) => Kind} */
const named = (attribute, kind) => () => kind(attribute);

/**
 * A kind from its two conversions. A `write` that gives null removes the attribute.
 * @param {(text: string | null, element: DomNode) => any} read
 * @param {(value: any) => string | null} write
 * @returns {Kind}
 */
function converted(read, write = (value) => `${value}`) {
  return (attribute) => ({
    get() {
      return read(this.getAttribute(attribute), this);
    },
    set(value) {
      const text = write(value);
      if (text === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, text);
    },
  });
}

/** @type {Kind} */
const string = (attribute) => ({
  get() {
    return this.getAttribute(attribute) ?? '';
  },
  set(value) {
    this.setAttribute(attribute, value);
  },
});

/** @param {any} value */
const orRemove = (value) => (value === null || value === undefined ? null : `${value}`);

const nullableString = converted((text) => text, orRemove);

/** A string to which null is assigned as the empty string. */
const legacyString = converted(
  (text) => text ?? '',
  (value) => (value === null ? '' : `${value}`),
);

const boolean = converted(
  (text) => text !== null,
  (value) => (value ? '' : null),
);

/**
 * @param {DomNode} element
 * @param {string} text
 * @returns {string | null}
 */
const resolveAgainst = (element, text) => require('../url/parse.js').resolveIn(text, element);

const url = converted((text, element) => (text === null ? '' : (resolveAgainst(element, text) ?? text)));

/** A URL that is the document's own when the attribute is missing or empty. */
const actionUrl = converted((text, element) =>
  text ? (resolveAgainst(element, text) ?? text) : element.ownerDocument.URL,
);

const integer = (fallback = 0) =>
  converted(
    (text) => parseInteger(text) ?? fallback,
    (value) => `${value | 0}`,
  );

/** `maxLength` and its like: -1 when missing, and never set to a negative number. */
const lengthLimit = converted(
  (text) => Math.max(parseInteger(text) ?? -1, -1),
  (value) => {
    if ((value | 0) < 0) throw domError('IndexSizeError', `The value provided (${value}) is not positive or 0.`);
    return `${value | 0}`;
  },
);

/** Values under `least` give way to the fallback; those over `most` are clamped. */
const unsigned = (fallback = 0, least = 0, most = Infinity) =>
  converted(
    (text) => {
      const number = parseInteger(text) ?? -1;
      return number < least ? fallback : Math.min(number, most);
    },
    (value) => `${(value | 0) < least ? fallback : value | 0}`,
  );

const double = (fallback = 0) =>
  converted(
    (text) => parseFloatingPoint(text) ?? fallback,
    (value) => `${toDouble(value)}`,
  );

/**
 * @param {string | null} text
 * @param {readonly string[]} keywords
 */
function keywordOf(text, keywords) {
  const keyword = text?.toLowerCase();
  return keyword !== undefined && keywords.includes(keyword) ? keyword : undefined;
}

/**
 * A `missing` default of null makes the property nullable.
 * @param {readonly string[]} keywords
 * @param {string | null} missing
 * @param {string | null} invalid
 */
const enumerated = (keywords, missing = '', invalid = missing) =>
  converted(
    (text) => (text === null ? missing : (keywordOf(text, keywords) ?? invalid)),
    missing === null ? orRemove : undefined,
  );

/** @type {(supported?: string[]) => Kind} */
const tokens = (supported) => (attribute) => ({
  get() {
    return require('../dom/token-list.js').tokenList(this, attribute, supported);
  },
  set(value) {
    this.setAttribute(attribute, value);
  },
});

/**
 * Elements assigned by script, by attribute. They count for as long as the attribute stays empty.
 * @type {Slot<Record<string, DomNode[]>>}
 */
const assignedElements = slot('ReflectedElements');

/**
 * @param {DomNode} owner
 * @param {string} attribute
 * @param {(text: string) => string[]} idsOf
 * @returns {DomNode[] | null}
 */
function associatedElements(owner, attribute, idsOf) {
  const text = owner.getAttribute(attribute);
  if (text === null) return null;
  if (text === '') return assignedElements.peek(owner)?.[attribute] ?? [];
  const { elementById } = require('./tree.js');
  return idsOf(text)
    .map((id) => elementById(owner, id))
    .filter(Boolean);
}

/**
 * @param {DomNode} owner
 * @param {string} attribute
 * @param {DomNode[] | null} targets
 */
function assignElements(owner, attribute, targets) {
  if (targets?.some((target) => !native.isNode(target))) throw new TypeError("Failed to convert value to 'Element'.");
  (assignedElements.peek(owner) ?? assignedElements.set(owner, {}))[attribute] = targets ?? [];
  if (attribute.startsWith('aria-')) native.setAriaElements(owner, attribute, targets, false);
  if (targets) owner.setAttribute(attribute, '');
  else owner.removeAttribute(attribute);
}

/**
 * @param {DomNode} owner
 * @param {string} attribute
 */
const associatedElement = (owner, attribute) => associatedElements(owner, attribute, (id) => [id])?.[0] ?? null;

/** @type {Kind} */
const element = (attribute) => ({
  get() {
    return associatedElement(this, attribute);
  },
  set(value) {
    assignElements(this, attribute, value ? [value] : null);
  },
});

/** @type {Kind} */
const elements = (attribute) => ({
  get() {
    const found = associatedElements(this, attribute, (text) => text.trim().split(/\s+/));
    return found && Object.freeze(found);
  },
  set(value) {
    assignElements(this, attribute, value ? [...value] : null);
  },
});

const crossOrigin = enumerated(['anonymous', 'use-credentials'], null, 'anonymous');
const fetchPriority = enumerated(['high', 'low', 'auto'], 'auto');
const referrerPolicy = enumerated(REFERRER_POLICIES);

module.exports = {
  actionUrl,
  associatedElement,
  boolean,
  converted,
  crossOrigin,
  double,
  element,
  elements,
  enumerated,
  fetchPriority,
  integer,
  keywordOf,
  legacyString,
  lengthLimit,
  named,
  nullableString,
  referrerPolicy,
  reflect,
  resolveAgainst,
  string,
  tokens,
  unsigned,
  url,
};
