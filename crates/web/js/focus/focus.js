// https://html.spec.whatwg.org/multipage/interaction.html#focus-processing-model
//
// Each document has at most one focused element. When that is an iframe, the focus goes on into its document.
const { slot } = require('../core/idl.js');
const { onFrame } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { TEMPORAL, TYPED, kindOf } = require('../forms/input/types.js');
const { focusableArea, isFocusable } = require('./focusable.js');

/**
 * By document: where Tab goes on from while nothing is focused.
 * @type {Slot<{ node: DomNode | null }>}
 */
const startingPoint = slot('FocusStartingPoint');

/** @typedef {{ visible?: boolean, preventScroll?: boolean }} FocusOptions */

/**
 * This module in the realm of `node`, where its events have to be made.
 * @param {DomNode} node
 */
const inRealmOf = (node) => agent.realmOf(node).require('focus/focus.js');

/**
 * @param {DomNode} element
 * @param {FocusOptions} [options] `visible` says whether a key or the pointer did it; script leaves it out.
 */
function focus(element, { visible = undefined, preventScroll = false } = {}) {
  const target = focusableArea(element);
  if (!target) return;
  if (visible !== undefined) agent.focusedByPointer = !visible;
  const inner = native.contentDocument(target);
  enterDocument(inner ?? target.ownerDocument);
  if (!inner) inRealmOf(target).moveFocus(target);
  if (!preventScroll && native.focused(target.ownerDocument) === target) reveal(target);
}

/**
 * Takes the focus from a document's elements and gives it to the document itself.
 * @param {DomNode} document
 * @param {DomNode | null} from Where Tab should go on from, such as the text that was clicked.
 */
function blur(document, from = null) {
  enterDocument(document);
  inRealmOf(document).release(document, null);
  if (from) startingPoint.set(document, { node: from });
}

/** @param {DomNode} element */
function blurElement(element) {
  const document = element.ownerDocument;
  const focused = native.focused(document);
  if (focused === element || (native.delegatesFocus(element) && native.hasState(element, 'focus'))) blur(document);
}

/**
 * The innermost document that has the focus, in the tab that `document` is in.
 * @param {DomNode} document
 * @returns {DomNode}
 */
function focusedDocument(document) {
  let current = document;
  for (let frame; (frame = native.frameOwner(current));) current = frame.ownerDocument;
  for (;;) {
    const focused = native.focused(current);
    const inner = focused && native.contentDocument(focused);
    if (!inner) return current;
    current = inner;
  }
}

/**
 * Moves the focus from one frame to another.
 * @param {DomNode} document
 */
function enterDocument(document) {
  const old = focusedDocument(document);
  if (old === document) return;
  inRealmOf(old).release(old, null);
  for (let frame = native.frameOwner(old); frame; frame = native.frameOwner(frame.ownerDocument)) {
    native.setFocused(frame.ownerDocument, null);
  }
  for (let frame = native.frameOwner(document); frame; frame = native.frameOwner(frame.ownerDocument)) {
    native.setFocused(frame.ownerDocument, frame);
  }
  inRealmOf(old).fireAtWindow('blur');
  inRealmOf(document).fireAtWindow('focus');
}

/** @param {string} type */
function fireAtWindow(type) {
  fire(realm.global, type, {}, 'FocusEvent');
}

/**
 * @param {DomNode} target
 * @param {'focus' | 'blur' | 'focusin' | 'focusout'} type
 * @param {DomNode | null} relatedTarget
 */
function fireFocusEvent(target, type, relatedTarget) {
  const bubbles = type === 'focusin' || type === 'focusout';
  fire(target, type, { bubbles, composed: true, relatedTarget, view: realm.document.defaultView }, 'FocusEvent');
}

/**
 * Unfocuses the focused element. Returns false if a listener put the focus somewhere of its own choosing.
 * @param {DomNode} document
 * @param {DomNode | null} next
 */
function release(document, next) {
  const old = native.focused(document);
  if (!old) return true;
  native.setFocused(document, null);
  startingPoint.set(document, { node: old });
  if (old.localName === 'input' || old.localName === 'textarea') require('../forms/change.js').commitEdit(old);
  fireFocusEvent(old, 'blur', native.focused(document) ? null : next);
  fireFocusEvent(old, 'focusout', native.focused(document) ? null : next);
  return native.focused(document) === null;
}

/**
 * Chromium tells the focused element before it leaves the tree, so the events still bubble.
 * @param {DomNode} leaving It holds the focus.
 */
function releaseForRemoval(leaving) {
  const document = leaving.ownerDocument;
  const focused = native.focused(document);
  if (!focused || native.contentDocument(focused)) return;
  let before = leaving.previousSibling;
  while (before?.lastChild) before = before.lastChild;
  before ??= native.flatParent(leaving);
  inRealmOf(document).release(document, null);
  startingPoint.set(document, { node: before });
}

/** @param {DomNode} target */
function moveFocus(target) {
  const document = target.ownerDocument;
  const old = native.focused(document);
  if (old === target || !release(document, target) || !native.mayTakeFocus(target)) return;
  native.setFocused(document, target);
  native.setState(target, 'focus-visible', !agent.focusedByPointer || takesText(target));
  if (target.isContentEditable && !takesTextAsControl(target)) placeCaret(target);
  fireFocusEvent(target, 'focus', old);
  if (native.focused(document) === target) fireFocusEvent(target, 'focusin', old);
}

/** @param {DomNode} element */
function takesTextAsControl(element) {
  const kind = kindOf(element);
  return kind === 'textarea' || (element.localName === 'input' && (TYPED.includes(kind) || TEMPORAL.includes(kind)));
}

/** @param {DomNode} element */
const takesText = (element) => takesTextAsControl(element) || element.isContentEditable;

/**
 * An editing host that gains focus gains the caret too, at its start.
 * @param {DomNode} host
 */
function placeCaret(host) {
  const selection = host.ownerDocument.getSelection();
  if (selection.anchorNode && host.contains(selection.anchorNode)) return;
  let start = host;
  while (start.firstChild && (start.firstChild.nodeType === 3 || start.firstChild.hasChildNodes()))
    start = start.firstChild;
  selection.collapse(start, 0);
}

/** @param {DomNode} element */
function reveal(element) {
  element.scrollIntoViewIfNeeded(true);
}

/**
 * @param {DomNode} document
 * @param {boolean} backwards
 */
function focusNext(document, backwards) {
  require('./sequential.js').focusNext(focusedDocument(document), backwards);
}

/** @param {DomNode} document */
function sequentialStart(document) {
  const start = native.focused(document) ?? startingPoint.peek(document)?.node;
  return start?.isConnected ? start : null;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#focus-fixup-rule
onFrame('focus', () => {
  const focused = native.focused(realm.document);
  if (focused && !isFocusable(focused)) blur(realm.document);
});

module.exports = {
  blur,
  blurElement,
  fireAtWindow,
  focus,
  focusNext,
  focusedDocument,
  isFocusable,
  moveFocus,
  release,
  releaseForRemoval,
  sequentialStart,
};
