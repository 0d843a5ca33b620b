// How a person closes dialogs and popovers.
// https://html.spec.whatwg.org/multipage/interaction.html#close-requests
const { behavior } = require('../core/behavior.js');
const { flatContains } = require('./tree.js');

/** @type {Set<DomNode>} Those in this realm's document, so that no click has to search it. */
const dialogs = new Set();

behavior('dialog', {
  connected: (dialog) => dialog.ownerDocument === realm.document && dialogs.add(dialog),
  disconnected: (dialog) => dialogs.delete(dialog),
});

/**
 * Open dialogs and showing popovers, lowest first.
 * @param {DomNode} document
 */
function openLayers(document) {
  const topLayer = native.topLayer(document);
  const inFlow = [...dialogs].filter(
    (dialog) => dialog.ownerDocument === document && dialog.matches('[open][closedby]') && !topLayer.includes(dialog),
  );
  return [...inFlow, ...topLayer];
}

/** @param {DomNode} element */
const isPopover = (element) => native.hasState(element, 'popover-open');

/**
 * What Escape does. Returns whether anything was there to take it.
 * @param {DomNode} document
 */
function requestClose(document) {
  for (const element of openLayers(document).reverse()) {
    if (isPopover(element)) {
      if (element.popover === 'manual') continue;
      require('./popover.js').hidePopover(element);
      return true;
    }
    const { closedBy, requestDialogClose } = require('./elements/dialog.js');
    if (closedBy(element) !== 'none') requestDialogClose(element);
    return true;
  }
  return false;
}

/**
 * Closes what a press on `target` fell outside of. A modal dialog is the target of a press on its backdrop, which only
 * `point` tells from a press on the dialog.
 * @param {DomNode} target
 * @param {{ x: number, y: number }} [point] In the viewport.
 */
function lightDismiss(target, point = undefined) {
  const document = target.ownerDocument ?? target;
  const layers = openLayers(document);
  if (layers.some(isPopover)) require('./popover.js').dismissPopovers(target);
  const dialog = layers.findLast((element) => !isPopover(element));
  if (!dialog) return;
  const { closedBy, requestDialogClose } = require('./elements/dialog.js');
  if (closedBy(dialog) !== 'any') return;
  const outside = target === dialog ? point && !covers(dialog, point) : !flatContains(dialog, target);
  if (outside) requestDialogClose(dialog);
}

/**
 * @param {DomNode} element
 * @param {{ x: number, y: number }} point
 */
function covers(element, { x, y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

module.exports = { lightDismiss, requestClose };
