// https://dom.spec.whatwg.org/#interface-node
// Most members of the node interfaces are native: see src/dom.
const { constants, expose, illegal, slot } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { NODE_TYPES, constructed } = require('./tree.js');

const childNodesOf = slot('childNodes');

class Node extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get childNodes() {
    return childNodesOf.peek(this) ?? childNodesOf.set(this, require('./collections.js').childNodeList(this));
  }
}

constants(Node, {
  ...NODE_TYPES,
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
});

class CharacterData extends Node {}

class Text extends CharacterData {
  // @ts-expect-error The node comes from the document, not from `super`.
  constructor(data = '') {
    return constructed(realm.document.createTextNode(data), new.target);
  }
}

class Comment extends CharacterData {
  // @ts-expect-error The node comes from the document, not from `super`.
  constructor(data = '') {
    return constructed(realm.document.createComment(data), new.target);
  }
}

class CDATASection extends Text {
  constructor() {
    super();
    illegal();
  }
}

class ProcessingInstruction extends CharacterData {}

class DocumentType extends Node {}

class Attr extends Node {}

class DocumentFragment extends Node {
  // @ts-expect-error The node comes from the document, not from `super`.
  constructor() {
    return constructed(realm.document.createDocumentFragment(), new.target);
  }
}

expose({
  Node,
  CharacterData,
  Text,
  Comment,
  CDATASection,
  ProcessingInstruction,
  DocumentType,
  Attr,
  DocumentFragment,
});
module.exports = { Node };
