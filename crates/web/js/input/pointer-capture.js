// https://w3c.github.io/pointerevents/#extensions-to-the-element-interface
const { domError, partial } = require('../core/idl.js');

/** @param {unknown} pointerId */
function isActive(pointerId) {
  const { FINGER_POINTER_ID, MOUSE_POINTER_ID } = require('./pointer.js');
  return Number(pointerId) === (realm.setup.touch ? FINGER_POINTER_ID : MOUSE_POINTER_ID);
}

/** @param {unknown} pointerId */
function requireActive(pointerId) {
  if (!isActive(pointerId)) throw domError('NotFoundError', 'No active pointer with the given id is found.');
}

partial('Element', {
  /** @param {number} pointerId */
  setPointerCapture(pointerId) {
    requireActive(pointerId);
    if (!this.isConnected) throw domError('InvalidStateError', 'The element is not connected.');
    if (agent.pointer?.buttons) agent.pointer.pendingCapture = this;
  },

  /** @param {number} pointerId */
  releasePointerCapture(pointerId) {
    requireActive(pointerId);
    if (agent.pointer?.pendingCapture === this) agent.pointer.pendingCapture = null;
  },

  /** @param {number} pointerId */
  hasPointerCapture(pointerId) {
    return agent.pointer?.pendingCapture === this && isActive(pointerId);
  },
});
