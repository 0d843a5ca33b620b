// https://html.spec.whatwg.org/multipage/popover.html
const { domError, slot } = require('../core/idl.js');
const { associatedElement } = require('./reflect.js');
const { fireBeforeToggle, queueToggle } = require('./toggle-event.js');
const { flatContains } = require('./tree.js');

/** @type {Slot<{ previousFocus: DomNode | null, hiding: boolean }>} */
const state = slot('Popover');

/** @param {DomNode} element */
const isShowing = (element) => native.hasState(element, 'popover-open');

/**
 * The showing popovers that close on their own, lowest first.
 * @param {DomNode} document
 * @returns {DomNode[]}
 */
function dismissiblePopovers(document) {
  return native.topLayer(document).filter((element) => isShowing(element) && element.popover !== 'manual');
}

/**
 * https://html.spec.whatwg.org/multipage/popover.html#check-popover-validity
 * @param {DomNode} element
 * @param {boolean} expectShowing
 * @param {boolean} throws
 */
function isValid(element, expectShowing, throws) {
  /** @type {(name: string, reason: string) => false} */
  const refuse = (name, reason) => {
    if (throws) throw domError(name, reason);
    return false;
  };
  if (!element.hasAttribute('popover')) {
    return refuse('NotSupportedError', 'Not supported on elements that are not popovers.');
  }
  if (isShowing(element) !== expectShowing) return false;
  if (!element.isConnected) return refuse('InvalidStateError', 'Invalid on disconnected popover elements.');
  if (native.hasState(element, 'modal')) return refuse('InvalidStateError', 'The dialog is already open as a dialog.');
  return true;
}

/**
 * The highest showing popover that holds one of the nodes.
 * @param {DomNode} document
 * @param {(DomNode | null)[]} nodes
 */
function topmostAround(document, nodes) {
  return dismissiblePopovers(document).findLast((open) => nodes.some((node) => flatContains(open, node))) ?? null;
}

/**
 * Hides the dismissible popovers above `endpoint`, or all of them.
 * @param {DomNode} document
 * @param {DomNode | null} endpoint
 */
function hideUntil(document, endpoint, { onlyHints = false } = {}) {
  const stack = dismissiblePopovers(document);
  const above = stack.slice(endpoint ? stack.indexOf(endpoint) + 1 : 0).reverse();
  for (const popover of above) {
    if (!onlyHints || popover.popover === 'hint') hidePopover(popover, { restoreFocus: false });
  }
}

/**
 * Hides the popovers that have nothing to do with an element that is about to open.
 * @param {DomNode} element
 * @param {DomNode | null} source
 */
function hideUnrelated(element, source = null) {
  const document = element.ownerDocument;
  const ancestor = topmostAround(document, [native.flatParent(element), source]);
  hideUntil(document, ancestor, { onlyHints: element.popover === 'hint' });
}

/**
 * https://html.spec.whatwg.org/multipage/popover.html#show-popover
 * @param {DomNode} element
 * @param {{ throws?: boolean, source?: DomNode | null }} [how]
 */
function showPopover(element, { throws = false, source = null } = {}) {
  if (!isValid(element, false, throws) || !fireBeforeToggle(element, true, source)) return;
  const dismissible = element.popover !== 'manual';
  if (dismissible) hideUnrelated(element, source);
  if (!isValid(element, false, throws)) return;

  const document = element.ownerDocument;
  const isFirst = dismissible && dismissiblePopovers(document).length === 0;
  state.set(element, { previousFocus: isFirst ? native.focused(document) : null, hiding: false });
  native.setImplicitAnchor(element, source);
  native.setTopLayer(element, true);
  native.setState(element, 'popover-open', true);
  require('../focus/initial.js').focusPopover(element);
  queueToggle(element, true, source);
}

/**
 * https://html.spec.whatwg.org/multipage/popover.html#hide-popover-algorithm
 * @param {DomNode} element
 * @param {{ throws?: boolean, restoreFocus?: boolean, source?: DomNode | null }} [how]
 */
function hidePopover(element, { throws = false, restoreFocus = true, source = null } = {}) {
  if (!isValid(element, true, throws)) return;
  const popover = state(element);
  if (popover.hiding) return;
  popover.hiding = true;
  const document = element.ownerDocument;
  if (element.popover !== 'manual') hideUntil(document, element);
  fireBeforeToggle(element, false, source);

  const hadFocus = flatContains(element, native.focused(document));
  native.setTopLayer(element, false);
  native.setState(element, 'popover-open', false);
  queueToggle(element, false, source);
  if (restoreFocus && hadFocus && popover.previousFocus) {
    require('../focus/focus.js').focus(popover.previousFocus, { preventScroll: true });
  }
}

/**
 * The popover that a button shows and hides, by either kind of attribute.
 * @param {DomNode} button
 */
function invokedBy(button) {
  const target = associatedElement(button, 'popovertarget') ?? associatedElement(button, 'commandfor');
  return target?.hasAttribute('popover') ? target : null;
}

/**
 * https://html.spec.whatwg.org/multipage/popover.html#popover-light-dismiss
 * @param {DomNode} target What was pressed.
 */
function dismissPopovers(target) {
  const document = target.ownerDocument;
  if (dismissiblePopovers(document).length === 0) return;
  const nodes = [target];
  for (let node = /** @type {DomNode | null} */ (target); node; node = native.flatParent(node)) {
    const invoked = node.localName === 'button' || node.localName === 'input' ? invokedBy(node) : null;
    if (invoked && isShowing(invoked)) nodes.push(invoked);
  }
  hideUntil(document, topmostAround(document, nodes));
}

/**
 * @param {DomNode} popover
 * @param {string} action `toggle`, `show` or `hide`.
 * @param {DomNode} source
 */
function invokePopover(popover, action, source) {
  if (isShowing(popover)) {
    if (action !== 'show') hidePopover(popover, { source });
  } else if (action !== 'hide') {
    showPopover(popover, { source });
  }
}

module.exports = { dismissPopovers, hidePopover, hideUnrelated, invokePopover, showPopover };
