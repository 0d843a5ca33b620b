// https://dom.spec.whatwg.org/#interface-document and https://html.spec.whatwg.org/multipage/dom.html#dom-tree-accessors
const { builtin, expose, illegal, slot } = require('../core/idl.js');
const { HTML, PARENT_METHODS, SVG, constructed, toNode, unscopable } = require('./tree.js');

const implementationOf = slot('implementation');

class Document extends builtin('Node') {
  // @ts-expect-error The node comes from the arena, not from `super`.
  constructor() {
    return constructed(native.createDocument('application/xml', null), new.target);
  }

  get implementation() {
    return implementationOf.peek(this) ?? implementationOf.set(this, require('./implementation.js').create(this));
  }

  get characterSet() {
    return require('../browsing/charset.js').encodingOf(this);
  }

  get charset() {
    return this.characterSet;
  }

  get inputEncoding() {
    return this.characterSet;
  }

  get title() {
    return (titleElement(this)?.textContent ?? '').replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '');
  }

  set title(value) {
    const root = this.documentElement;
    const parent = root?.namespaceURI === SVG ? root : this.head;
    const title = titleElement(this) ?? parent?.appendChild(this.createElementNS(root.namespaceURI, 'title'));
    if (title) title.textContent = `${value}`;
  }

  get dir() {
    return this.documentElement?.dir ?? '';
  }

  set dir(value) {
    if (this.documentElement?.namespaceURI === HTML) this.documentElement.dir = value;
  }

  get all() {
    return require('./all-collection.js').allCollection(this);
  }

  get forms() {
    return matching(this, 'form');
  }

  get images() {
    return matching(this, 'img');
  }

  get embeds() {
    return matching(this, 'embed');
  }

  get plugins() {
    return matching(this, 'embed');
  }

  get scripts() {
    return matching(this, 'script');
  }

  get links() {
    return matching(this, 'a[href], area[href]');
  }

  get anchors() {
    return matching(this, 'a[name]');
  }

  /** @param {string} name */
  getElementsByName(name) {
    return require('./collections.js').liveNodeList(() => native.elementsByName(this, name));
  }

  getSelection() {
    return require('./selection.js').selectionOf(this);
  }

  /** @param {string} name */
  createEvent(name) {
    return require('./create-event.js').createEvent(`${name}`);
  }

  createRange() {
    return require('./range.js').createRange(this, 0, this, 0);
  }

  /** @param {DomNode} root */
  createNodeIterator(root, whatToShow = 0xffffffff, filter = /** @type {any} */ (null)) {
    return require('./node-iterator.js').createNodeIterator(toNode(root), whatToShow, filter);
  }

  /** @param {DomNode} root */
  createTreeWalker(root, whatToShow = 0xffffffff, filter = /** @type {any} */ (null)) {
    return require('./tree-walker.js').createTreeWalker(toNode(root), whatToShow, filter);
  }

  /** @param {string} expression */
  createExpression(expression, resolver = /** @type {any} */ (null)) {
    return new (builtin('XPathEvaluator'))().createExpression(expression, resolver);
  }

  /** @param {DomNode} node */
  createNSResolver(node) {
    return toNode(node);
  }

  /**
   * @param {string} expression
   * @param {DomNode} context
   */
  evaluate(expression, context, resolver = /** @type {any} */ (null), type = 0) {
    return new (builtin('XPathEvaluator'))().evaluate(expression, context, resolver, type);
  }

  /** @param {string} markup */
  static parseHTMLUnsafe(markup) {
    const document = native.createDocument('text/html', null);
    native.parseHtml(document, markup, true);
    return document;
  }
}

class HTMLDocument extends Document {
  constructor() {
    super();
    illegal();
  }
}

class XMLDocument extends Document {
  constructor() {
    super();
    illegal();
  }
}

/**
 * @param {DomNode} document
 * @returns {DomNode | undefined}
 */
function titleElement(document) {
  const root = document.documentElement;
  if (root?.namespaceURI !== SVG) return native.elementsByTagNameNS(document, HTML, 'title')[0];
  return native.elementsByTagNameNS(root, SVG, 'title').find((title) => title.parentNode === root);
}

/**
 * The live collection of a document's HTML elements that match a selector.
 * @param {DomNode} document
 * @param {string} selector
 */
function matching(document, selector) {
  const search = () => [...document.querySelectorAll(selector)].filter((element) => element.namespaceURI === HTML);
  return require('./parent-node.js').searchCollection(document, selector, search, native.treeVersion);
}

unscopable(Document, PARENT_METHODS);
expose({ Document, HTMLDocument, XMLDocument });
