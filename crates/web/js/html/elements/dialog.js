// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element
const { domError, expose, slot } = require('../../core/idl.js');
const { queueTask } = require('../../core/loop.js');
const { fire } = require('../../events/event-target.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, converted, keywordOf, reflect } = require('../reflect.js');
const { fireBeforeToggle, queueToggle } = require('../toggle-event.js');
const { flatContains } = require('../tree.js');

/** @type {Slot<{ returnValue: string, previousFocus: DomNode | null, cancelling: boolean }>} */
const state = slot('HTMLDialogElement');

/** @param {DomNode} dialog */
const stateOf = (dialog) =>
  state.peek(dialog) ?? state.set(dialog, { returnValue: '', previousFocus: null, cancelling: false });

/** @param {DomNode} dialog */
const isOpen = (dialog) => dialog.hasAttribute('open');

/** @param {DomNode} dialog */
const isModal = (dialog) => native.hasState(dialog, 'modal');

class HTMLDialogElement extends HTMLElement {
  get returnValue() {
    return stateOf(this).returnValue;
  }

  set returnValue(value) {
    stateOf(this).returnValue = `${value}`;
  }

  show() {
    if (!isOpen(this)) openDialog(this, false);
    else if (isModal(this)) refuse('show', 'The dialog is already open as a modal dialog.');
  }

  showModal() {
    if (isOpen(this)) {
      if (!isModal(this)) refuse('showModal', 'The dialog is already open as a non-modal dialog.');
      return;
    }
    if (!this.isConnected) refuse('showModal', 'The element is not in a Document.');
    if (native.hasState(this, 'popover-open')) refuse('showModal', 'The dialog is already open as a Popover.');
    openDialog(this, true);
  }

  /** @param {string} [returnValue] */
  close(returnValue = undefined) {
    closeDialog(this, returnValue);
  }

  /** @param {string} [returnValue] */
  requestClose(returnValue = undefined) {
    requestDialogClose(this, returnValue);
  }
}

/**
 * @param {string} method
 * @param {string} reason
 */
function refuse(method, reason) {
  throw domError('InvalidStateError', `Failed to execute '${method}' on 'HTMLDialogElement': ${reason}`);
}

/**
 * @param {DomNode} dialog
 * @param {boolean} modal
 */
function setModal(dialog, modal) {
  native.setTopLayer(dialog, modal);
  native.setState(dialog, 'modal', modal);
}

/**
 * @param {DomNode} dialog
 * @param {boolean} modal
 * @param {DomNode | null} source
 */
function openDialog(dialog, modal, source = null) {
  if (!fireBeforeToggle(dialog, true, source) || isOpen(dialog) || (modal && !dialog.isConnected)) return;
  queueToggle(dialog, true, source);
  stateOf(dialog).previousFocus = native.focused(dialog.ownerDocument);
  require('../popover.js').hideUnrelated(dialog);
  dialog.setAttribute('open', '');
  if (modal) setModal(dialog, true);
  require('../../focus/initial.js').focusDialog(dialog);
}

/**
 * https://html.spec.whatwg.org/multipage/interactive-elements.html#close-the-dialog
 * @param {DomNode} dialog
 * @param {string} [result]
 * @param {DomNode | null} source
 */
function closeDialog(dialog, result = undefined, source = null) {
  if (!isOpen(dialog)) return;
  fireBeforeToggle(dialog, false, source);
  if (!isOpen(dialog)) return;
  queueTask(() => fire(dialog, 'close'));
  queueToggle(dialog, false, source);
  const wasModal = isModal(dialog);
  const hadFocus = flatContains(dialog, native.focused(dialog.ownerDocument));
  dialog.removeAttribute('open');
  if (wasModal) setModal(dialog, false);

  const current = stateOf(dialog);
  const { previousFocus } = current;
  current.previousFocus = null;
  if (result !== undefined) current.returnValue = `${result}`;
  if (previousFocus && (wasModal || hadFocus)) {
    require('../../focus/focus.js').focus(previousFocus, { preventScroll: true });
  }
}

/**
 * Closes the dialog unless its `cancel` event is cancelled.
 * @param {DomNode} dialog
 * @param {string} [result]
 * @param {DomNode | null} source
 */
function requestDialogClose(dialog, result = undefined, source = null) {
  const current = stateOf(dialog);
  if (!isOpen(dialog) || current.cancelling) return;
  current.cancelling = true;
  const allowed = fire(dialog, 'cancel', { cancelable: true });
  current.cancelling = false;
  if (allowed) closeDialog(dialog, result, source);
}

/**
 * @param {DomNode} dialog
 * @param {string} command
 * @param {DomNode} source
 */
function runDialogCommand(dialog, command, source) {
  if (native.hasState(dialog, 'popover-open')) return;
  const result = source.getAttribute('value') ?? undefined;
  if (command === 'close') closeDialog(dialog, result, source);
  else if (command === 'request-close') requestDialogClose(dialog, result, source);
  else if (!isOpen(dialog)) openDialog(dialog, true, source);
}

/** @param {DomNode} dialog */
function closedBy(dialog) {
  const keyword = keywordOf(dialog.getAttribute('closedby'), ['any', 'closerequest', 'none']);
  return keyword ?? (isModal(dialog) ? 'closerequest' : 'none');
}

reflect(HTMLDialogElement, { open: boolean, closedBy: converted((_, dialog) => closedBy(dialog)) });

expose({ HTMLDialogElement });
module.exports = { HTMLDialogElement, closeDialog, closedBy, requestDialogClose, runDialogCommand };
