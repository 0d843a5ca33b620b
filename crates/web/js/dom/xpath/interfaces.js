// https://dom.spec.whatwg.org/#xpath
const { constants, domError, expose, illegal, slot } = require('../../core/idl.js');
const { toNode } = require('../tree.js');
const { compile } = require('./evaluate.js');
const { toBoolean, toNodes, toNumber, toText } = require('./functions.js');
const { parse } = require('./parser.js');

/** @type {Slot<import('./evaluate.js').Compiled>} */
const compiledOf = slot('XPathExpression');
/** @type {Slot<{ type: number, value: any, next: number, version: number }>} */
const state = slot('XPathResult');

const TYPES = {
  ANY_TYPE: 0,
  NUMBER_TYPE: 1,
  STRING_TYPE: 2,
  BOOLEAN_TYPE: 3,
  UNORDERED_NODE_ITERATOR_TYPE: 4,
  ORDERED_NODE_ITERATOR_TYPE: 5,
  UNORDERED_NODE_SNAPSHOT_TYPE: 6,
  ORDERED_NODE_SNAPSHOT_TYPE: 7,
  ANY_UNORDERED_NODE_TYPE: 8,
  FIRST_ORDERED_NODE_TYPE: 9,
};
const ITERATORS = [TYPES.UNORDERED_NODE_ITERATOR_TYPE, TYPES.ORDERED_NODE_ITERATOR_TYPE];
const SNAPSHOTS = [TYPES.UNORDERED_NODE_SNAPSHOT_TYPE, TYPES.ORDERED_NODE_SNAPSHOT_TYPE];
const SINGLES = [TYPES.ANY_UNORDERED_NODE_TYPE, TYPES.FIRST_ORDERED_NODE_TYPE];

/** @type {Record<string, number>} */
const NATURAL_TYPES = {
  number: TYPES.NUMBER_TYPE,
  string: TYPES.STRING_TYPE,
  boolean: TYPES.BOOLEAN_TYPE,
  object: ITERATORS[0],
};
const CONVERSIONS = { [TYPES.NUMBER_TYPE]: toNumber, [TYPES.STRING_TYPE]: toText, [TYPES.BOOLEAN_TYPE]: toBoolean };

class XPathResult {
  constructor() {
    illegal();
  }

  get resultType() {
    return state(this).type;
  }

  get numberValue() {
    return valueAs(this, [TYPES.NUMBER_TYPE]);
  }

  get stringValue() {
    return valueAs(this, [TYPES.STRING_TYPE]);
  }

  get booleanValue() {
    return valueAs(this, [TYPES.BOOLEAN_TYPE]);
  }

  get singleNodeValue() {
    return valueAs(this, SINGLES)[0] ?? null;
  }

  get invalidIteratorState() {
    return ITERATORS.includes(state(this).type) && state(this).version !== native.structureVersion();
  }

  get snapshotLength() {
    return valueAs(this, SNAPSHOTS).length;
  }

  iterateNext() {
    return valueAs(this, ITERATORS)[state(this).next++] ?? null;
  }

  /** @param {number} index */
  snapshotItem(index) {
    return valueAs(this, SNAPSHOTS)[index >>> 0] ?? null;
  }
}

/**
 * @param {XPathResult} result
 * @param {number[]} types
 */
function valueAs(result, types) {
  const { type, value } = state(result);
  if (!types.includes(type)) throw new TypeError('The result is of another type.');
  return value;
}

class XPathExpression {
  constructor() {
    illegal();
  }

  /** @param {DomNode} context */
  evaluate(context, wantedType = 0) {
    const value = compiledOf(this)({ node: toNode(context), position: 1, size: 1 });
    const type = wantedType & 0xffff || NATURAL_TYPES[typeof value];
    const result = Object.create(XPathResult.prototype);
    state.set(result, {
      type,
      value: (CONVERSIONS[type] ?? toNodes)(value),
      next: 0,
      version: native.structureVersion(),
    });
    return result;
  }
}

class XPathEvaluator {
  /** @param {string} source */
  createExpression(source, resolver = /** @type {any} */ (null)) {
    const resolve = (/** @type {string} */ prefix) => {
      const namespace = typeof resolver === 'function' ? resolver(prefix) : resolver?.lookupNamespaceURI(prefix);
      if (!namespace) throw domError('NamespaceError', `The string '${source}' contains unresolvable namespaces.`);
      return `${namespace}`;
    };
    const expression = Object.create(XPathExpression.prototype);
    compiledOf.set(expression, compile(parse(`${source}`, resolve)));
    return expression;
  }

  /** @param {DomNode} node */
  createNSResolver(node) {
    return toNode(node);
  }

  /**
   * @param {string} source
   * @param {DomNode} context
   */
  evaluate(source, context, resolver = /** @type {any} */ (null), type = 0) {
    return this.createExpression(source, resolver).evaluate(context, type);
  }
}

constants(XPathResult, TYPES);
expose({ XPathEvaluator, XPathExpression, XPathResult });
