// https://fullscreen.spec.whatwg.org/. The screen is the tab, so only the element changes size.
const { onFrame, requestFrame } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { userActivation } = require('../window/user-activation.js');

/** @type {(() => void)[]} */
const pending = [];

onFrame('media', () => pending.splice(0).forEach((step) => step()));

/** @param {() => void} step */
function inNextFrame(step) {
  pending.push(step);
  requestFrame();
}

/**
 * @param {DomNode} document
 * @returns {DomNode | null}
 */
const fullscreenElement = (document) =>
  native.topLayer(document).findLast((element) => native.hasState(element, 'fullscreen')) ?? null;

/** @type {(element: DomNode, type: string) => boolean} */
const announce = (element, type) =>
  fire(element.isConnected ? element : element.ownerDocument, type, { bubbles: true, composed: true });

/** @type {(element: DomNode, on: boolean) => Promise<void>} */
const change = (element, on) =>
  new Promise((resolve) =>
    inNextFrame(() => {
      native.setState(element, 'fullscreen', on && element.isConnected);
      native.setTopLayer(element, on && element.isConnected);
      announce(element, 'fullscreenchange');
      resolve();
    }),
  );

/** @param {DomNode} element */
async function enter(element) {
  if (!element.isConnected || element.localName === 'dialog' || !userActivation.isActive) {
    inNextFrame(() => announce(element, 'fullscreenerror'));
    throw new TypeError('Permissions check failed');
  }
  if (fullscreenElement(element.ownerDocument) !== element) await change(element, true);
}

/** @param {DomNode} document */
async function exit(document) {
  const element = fullscreenElement(document);
  if (!element) throw new TypeError("Failed to execute 'exitFullscreen' on 'Document': Document not active");
  await change(element, false);
}

module.exports = { enter, exit, fullscreenElement };
