// https://w3c.github.io/selection-api/#selection-interface
const { domError, expose, globals, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { beside, checkedPoint, compare, createRange, pointOf, rangeState } = require('./range.js');
const { StaticRange } = require('./static-range.js');
const { NODE_TYPES, toNode } = require('./tree.js');

/** @typedef {import('./range.js').Point} Point */
/** @typedef {{ document: DomNode, range: any, backwards: boolean, changeQueued: boolean }} State */

/** @type {Slot<State>} */
const state = slot('Selection');
/** @type {Slot<Selection>} */
const selectionSlot = slot('selection');

class Selection {
  constructor() {
    illegal();
  }

  get anchorNode() {
    return anchorOf(this)?.[0] ?? null;
  }

  get anchorOffset() {
    return anchorOf(this)?.[1] ?? 0;
  }

  get focusNode() {
    return focusOf(this)?.[0] ?? null;
  }

  get focusOffset() {
    return focusOf(this)?.[1] ?? 0;
  }

  get baseNode() {
    return this.anchorNode;
  }

  get baseOffset() {
    return this.anchorOffset;
  }

  get extentNode() {
    return this.focusNode;
  }

  get extentOffset() {
    return this.focusOffset;
  }

  get isCollapsed() {
    return rangeOf(this)?.collapsed ?? true;
  }

  get rangeCount() {
    return rangeOf(this) ? 1 : 0;
  }

  get type() {
    if (!rangeOf(this)) return 'None';
    return this.isCollapsed ? 'Caret' : 'Range';
  }

  get direction() {
    if (this.isCollapsed) return 'none';
    return state(this).backwards ? 'backward' : 'forward';
  }

  /** @param {number} index */
  getRangeAt(index) {
    if (index >>> 0 >= this.rangeCount) throw domError('IndexSizeError', `${index} is not a valid index.`);
    return rangeOf(this);
  }

  getComposedRanges() {
    return rangeOf(this) ? [new StaticRange(rangeOf(this))] : [];
  }

  /** @param {any} range */
  addRange(range) {
    if (isInDocument(this, pointOf(range, false)[0]) && !rangeOf(this)) hold(this, range, false);
  }

  /** @param {any} range */
  removeRange(range) {
    if (range !== rangeOf(this)) throw domError('NotFoundError', 'The range is not in the selection.');
    hold(this, null, false);
  }

  removeAllRanges() {
    hold(this, null, false);
  }

  empty() {
    hold(this, null, false);
  }

  /** @param {DomNode | null} node */
  collapse(node, offset = 0) {
    if (node === null) hold(this, null, false);
    else select(this, checkedPoint(node, offset));
  }

  /** @param {DomNode | null} node */
  setPosition(node, offset = 0) {
    this.collapse(node, offset);
  }

  collapseToStart() {
    select(this, pointOf(requiredRange(this), false));
  }

  collapseToEnd() {
    select(this, pointOf(requiredRange(this), true));
  }

  /** @param {DomNode} node */
  extend(node, offset = 0) {
    requiredRange(this);
    select(this, anchorOf(this), checkedPoint(node, offset));
  }

  /**
   * @param {DomNode | null} anchorNode
   * @param {number} anchorOffset
   * @param {DomNode | null} focusNode
   * @param {number} focusOffset
   */
  setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset) {
    if (anchorNode === null || focusNode === null) this.collapse(anchorNode, anchorOffset);
    else select(this, checkedPoint(anchorNode, anchorOffset), checkedPoint(focusNode, focusOffset));
  }

  /** @param {DomNode} node */
  selectAllChildren(node) {
    select(this, checkedPoint(node, 0), [node, native.childCount(node, false)]);
  }

  modify(alter = '', direction = '', granularity = '') {
    const [how, way, unit] = [alter, direction, granularity].map((word) => `${word}`.toLowerCase());
    const backwards = way === 'backward' || way === 'left';
    if (!rangeOf(this) || !['move', 'extend'].includes(how) || !(backwards || way === 'forward' || way === 'right'))
      return;
    if (how === 'move' && unit === 'character' && !this.isCollapsed)
      return select(this, pointOf(rangeOf(this), !backwards));
    const focus = require('./selection-text.js').movePoint(focusOf(this), backwards, unit);
    if (focus) select(this, how === 'move' ? focus : anchorOf(this), focus);
  }

  deleteFromDocument() {
    rangeOf(this)?.deleteContents();
  }

  /** @param {DomNode} node */
  containsNode(node, allowPartialContainment = false) {
    const range = rangeOf(this);
    if (toNode(node).getRootNode() !== range?.startContainer.getRootNode()) return false;
    if (!node.parentNode) return allowPartialContainment;
    /** @type {Point[]} */
    const edges =
      node.nodeType === NODE_TYPES.TEXT_NODE
        ? [
            [node, 0],
            [node, node.length],
          ]
        : [beside(node, 0), beside(node, 1)];
    if (allowPartialContainment) edges.reverse();
    return compare(pointOf(range, false), edges[0]) <= 0 && compare(pointOf(range, true), edges[1]) >= 0;
  }

  toString() {
    return require('./selection-text.js').selectedText(state(this).document, rangeOf(this));
  }
}

/**
 * @param {Selection} selection
 * @param {DomNode} node
 */
const isInDocument = (selection, node) => node.getRootNode({ composed: true }) === state(selection).document;

/**
 * The range, unless script has moved it out of the document.
 * @param {Selection} selection
 */
function rangeOf(selection) {
  const { range } = state(selection);
  return range?.startContainer.isConnected ? range : null;
}

/** @param {Selection} selection */
function requiredRange(selection) {
  const range = rangeOf(selection);
  if (!range) throw domError('InvalidStateError', 'There is no selection.');
  return range;
}

/** @param {Selection} selection */
const anchorOf = (selection) => rangeOf(selection) && pointOf(state(selection).range, state(selection).backwards);

/** @param {Selection} selection */
const focusOf = (selection) => rangeOf(selection) && pointOf(state(selection).range, !state(selection).backwards);

/**
 * @param {Selection} selection
 * @param {Point} anchor
 */
function select(selection, anchor, focus = anchor) {
  if (!isInDocument(selection, anchor[0]) || !isInDocument(selection, focus[0])) return;
  const order = compare(anchor, focus);
  const [start, end] = order > 0 ? [focus, anchor] : [order === null ? focus : anchor, focus];
  hold(selection, createRange(...start, ...end), order > 0);
}

/**
 * @param {Selection} selection
 * @param {any} range
 * @param {boolean} backwards
 */
function hold(selection, range, backwards) {
  const own = state(selection);
  const before = [anchorOf(selection), focusOf(selection)].flat();
  if (own.range) rangeState(own.range).onChange = null;
  Object.assign(own, { range, backwards });
  if (range) rangeState(range).onChange = () => changed(own);
  if ([anchorOf(selection), focusOf(selection)].flat().some((part, index) => part !== before[index])) changed(own);
  if (range) focusEditingHost(range.commonAncestorContainer);
}

/**
 * As in Chromium, the focus follows a selection into editable content, but never from another frame.
 * @param {DomNode} node
 */
function focusEditingHost(node) {
  let host = node.nodeType === NODE_TYPES.ELEMENT_NODE ? node : node.parentElement;
  if (!host?.isContentEditable) return;
  while (host.parentElement?.isContentEditable) host = host.parentElement;
  const focused = native.focused(host.ownerDocument);
  const frameHasFocus = host.ownerDocument.hasFocus() && !(focused && native.contentDocument(focused));
  if (frameHasFocus && !host.contains(focused)) require('../focus/focus.js').focus(host, { preventScroll: true });
}

/**
 * https://w3c.github.io/selection-api/#scheduling-selectionchange-event
 * @param {State} own
 */
function changed(own) {
  if (own.changeQueued) return;
  own.changeQueued = true;
  queueTask(() => {
    own.changeQueued = false;
    fire(own.document, 'selectionchange');
  });
}

/**
 * Null for a document that no tab or frame shows.
 * @param {DomNode} document
 */
function selectionOf(document) {
  if (!document.defaultView) return null;
  const known = selectionSlot.peek(document);
  if (known) return known;
  const selection = Object.create(Selection.prototype);
  state.set(selection, { document, range: null, backwards: false, changeQueued: false });
  return selectionSlot.set(document, selection);
}

const getSelection = () => selectionOf(realm.document);

expose({ Selection });
globals({ getSelection });
module.exports = { selectionOf };
