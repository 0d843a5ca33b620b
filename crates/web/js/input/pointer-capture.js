// https://w3c.github.io/pointerevents/#extensions-to-the-element-interface
const { domError, partial } = require('../core/idl.js');

/** @param {unknown} pointerId */
const isMouse = (pointerId) => Number(pointerId) === require('./pointer.js').MOUSE_POINTER_ID;

/** @param {unknown} pointerId */
function requireMouse(pointerId) {
  if (!isMouse(pointerId)) throw domError('NotFoundError', 'No active pointer with the given id is found.');
}

partial('Element', {
  /** @param {number} pointerId */
  setPointerCapture(pointerId) {
    requireMouse(pointerId);
    if (!this.isConnected) throw domError('InvalidStateError', 'The element is not connected.');
    if (agent.pointer?.buttons) agent.pointer.pendingCapture = this;
  },

  /** @param {number} pointerId */
  releasePointerCapture(pointerId) {
    requireMouse(pointerId);
    if (agent.pointer?.pendingCapture === this) agent.pointer.pendingCapture = null;
  },

  /** @param {number} pointerId */
  hasPointerCapture(pointerId) {
    return agent.pointer?.pendingCapture === this && isMouse(pointerId);
  },
});
