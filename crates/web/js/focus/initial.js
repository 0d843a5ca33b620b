// Where the focus goes when a dialog or popover opens.
const { blur, focus } = require('./focus.js');
const { autofocusAmong, canHoldFocus } = require('./focusable.js');

/**
 * https://html.spec.whatwg.org/multipage/interactive-elements.html#dialog-focusing-steps
 * @param {DomNode} dialog
 */
function focusDialog(dialog) {
  const delegates = native.focusDelegates(dialog);
  const target =
    autofocusAmong([dialog, ...delegates]) ??
    delegates.find((delegate) => delegate.tabIndex >= 0 && canHoldFocus(delegate)) ??
    dialog;
  if (canHoldFocus(target)) focus(target);
  else if (native.hasState(dialog, 'modal')) blur(dialog.ownerDocument);
}

/**
 * https://html.spec.whatwg.org/multipage/popover.html#popover-focusing-steps
 * @param {DomNode} popover
 */
function focusPopover(popover) {
  if (popover.localName === 'dialog') return focusDialog(popover);
  const target = autofocusAmong([popover, ...native.focusDelegates(popover)]);
  if (target) focus(target);
}

module.exports = { focusDialog, focusPopover };
