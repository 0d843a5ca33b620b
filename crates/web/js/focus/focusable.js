// https://html.spec.whatwg.org/multipage/interaction.html#focusable-area

/** @param {DomNode} element */
function canHoldFocus(element) {
  if (!native.mayTakeFocus(element) || !native.checkVisibility(element, false, true)) return false;
  const frame = native.frameOwner(element.ownerDocument);
  return !frame || native.mayTakeFocus(frame);
}

/** @param {DomNode[]} candidates */
const autofocusAmong = (candidates) =>
  candidates.find((candidate) => candidate.hasAttribute('autofocus') && canHoldFocus(candidate));

/**
 * The element that takes the focus when `element` is asked to, if any.
 * https://html.spec.whatwg.org/multipage/interaction.html#get-the-focusable-area
 * @param {DomNode} element
 * @returns {DomNode | undefined}
 */
function focusableArea(element) {
  if (!native.delegatesFocus(element)) return canHoldFocus(element) ? element : undefined;
  const focused = native.focused(element.ownerDocument);
  // What is only slotted into the shadow tree is not part of it.
  const delegates = native.focusDelegates(element).filter((delegate) => !element.contains(delegate));
  return (
    delegates.find((delegate) => delegate === focused) ?? autofocusAmong(delegates) ?? delegates.find(canHoldFocus)
  );
}

/** @param {DomNode} element */
const isFocusable = (element) => focusableArea(element) !== undefined;

module.exports = { autofocusAmong, canHoldFocus, focusableArea, isFocusable };
