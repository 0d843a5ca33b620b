// https://dom.spec.whatwg.org/#interface-abstractrange
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { NODE_TYPES, toNode } = require('./tree.js');

/**
 * Reads the start or end of a static or live range.
 * @type {Slot<{ node: (atEnd: boolean) => DomNode, offset: (atEnd: boolean) => number }>}
 */
const boundariesOf = slot('AbstractRange');

class AbstractRange {
  constructor() {
    if (new.target === AbstractRange) illegal();
  }

  get startContainer() {
    return boundariesOf(this).node(false);
  }

  get startOffset() {
    return boundariesOf(this).offset(false);
  }

  get endContainer() {
    return boundariesOf(this).node(true);
  }

  get endOffset() {
    return boundariesOf(this).offset(true);
  }

  get collapsed() {
    const { node, offset } = boundariesOf(this);
    return offset(false) === offset(true) && node(false) === node(true);
  }
}

class StaticRange extends AbstractRange {
  /** @param {{ startContainer: DomNode, startOffset: number, endContainer: DomNode, endOffset: number }} init */
  constructor({ startContainer, startOffset, endContainer, endOffset }) {
    super();
    for (const { nodeType } of [toNode(startContainer), toNode(endContainer)]) {
      if (nodeType === NODE_TYPES.DOCUMENT_TYPE_NODE || nodeType === NODE_TYPES.ATTRIBUTE_NODE) {
        throw domError('InvalidNodeTypeError', 'A container must not be a DocumentType or Attribute node.');
      }
    }
    boundariesOf.set(this, {
      node: (atEnd) => (atEnd ? endContainer : startContainer),
      offset: (atEnd) => (atEnd ? endOffset : startOffset) >>> 0,
    });
  }
}

expose({ AbstractRange, StaticRange });
module.exports = { AbstractRange, StaticRange, boundariesOf };
