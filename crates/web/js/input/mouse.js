// Moving, pressing and releasing the mouse, with Chromium's events in its order.
const { onFrame } = require('../core/loop.js');
const { updateActive, updateHover } = require('./hover.js');
const { pressDefault, slideDefault } = require('./mouse-defaults.js');
const { pointerIn, sendPointer, settleCapture } = require('./pointer.js');
const { commonAncestor, moduleFor } = require('./tree.js');

/** @typedef {import('./pointer.js').Pointer} Pointer */

/** The bit of `MouseEvent.buttons` for each `MouseEvent.button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
const [MAIN, SECONDARY] = [0, 2];
const DRAG_THRESHOLD = 4;

// The page can move under a still pointer.
onFrame('focus', () => {
  const { pointer } = agent;
  if (pointer?.document === realm.document && pointer.over.length > 0 && !pointer.drag) updateHover(pointer);
});

/** @param {Pointer} pointer */
function locate(pointer) {
  settleCapture(pointer);
  return updateHover(pointer);
}

/**
 * @param {number} x
 * @param {number} y
 */
function mouseMove(x, y) {
  const pointer = pointerIn(realm.document);
  const known = pointer.over.length > 0;
  const movement = {
    movementX: known ? Math.round(x - pointer.x) : 0,
    movementY: known ? Math.round(y - pointer.y) : 0,
  };
  Object.assign(pointer, { x, y });
  if (pointer.drag) return require('./drag.js').continueDrag(pointer, pointer.drag);
  const hit = locate(pointer);
  if (!hit) return;
  sendPointer(pointer, hit, 'pointermove', movement);
  if (!pointer.mouseEventsPrevented) sendPointer(pointer, hit, 'mousemove', movement);
  const { pressed } = pointer;
  if (!pressed?.mayDrag || pressed.document !== hit.document) return;
  if (slideDefault(pressed.target, hit)) return;
  if (Math.max(Math.abs(hit.x - pressed.x), Math.abs(hit.y - pressed.y)) < DRAG_THRESHOLD) return;
  pressed.mayDrag = false;
  require('./drag.js').startDrag(pointer, pressed);
}

/**
 * @param {number} button
 * @param {number} clicks
 */
function mouseDown(button, clicks) {
  const pointer = pointerIn(realm.document);
  const hit = locate(pointer);
  if (!hit) return;
  pointer.buttons |= BUTTON_BITS[button];
  const pressed = { ...hit, mayDrag: false };
  pointer.pressed = pressed;
  updateActive(pointer, true);
  pointer.mouseEventsPrevented = !sendPointer(pointer, hit, 'pointerdown', { button });
  // A listener may have removed the target; its nearest remaining ancestor then takes over.
  const at = { ...hit, target: hit.lineage.find((element) => element.isConnected) ?? hit.target };
  if (!pointer.mouseEventsPrevented && sendPointer(pointer, at, 'mousedown', { button, detail: clicks })) {
    pressDefault(at, hit.lineage, button === MAIN ? clicks : 0);
    pressed.mayDrag = button === MAIN;
  }
  const menuAt = button === SECONDARY && updateHover(pointer);
  if (menuAt) sendPointer(pointer, menuAt, 'contextmenu', { button });
}

/**
 * @param {number} button
 * @param {number} clicks
 */
function mouseUp(button, clicks) {
  const pointer = pointerIn(realm.document);
  const { pressed, mouseEventsPrevented } = pointer;
  const hit = pointer.drag ? undefined : locate(pointer);
  pointer.buttons &= ~BUTTON_BITS[button];
  Object.assign(pointer, { pressed: null, mouseEventsPrevented: false });
  updateActive(pointer, false);
  if (pointer.drag) return require('./drag.js').finishDrag(pointer, pointer.drag);
  if (!hit) return;
  if (pressed?.target.isConnected) moduleFor(pressed.target, 'html/close.js').lightDismiss(pressed.target, pressed);
  const { capture } = pointer;
  sendPointer(pointer, hit, 'pointerup', { button });
  if (!mouseEventsPrevented) sendPointer(pointer, hit, 'mouseup', { button, detail: clicks });
  pointer.pendingCapture = null;
  settleCapture(pointer);
  if (!pressed?.target.isConnected) return;
  const released = hit.lineage.find((element) => element.isConnected);
  const target = capture ?? (released && commonAncestor(pressed.target, released));
  if (!target) return;
  const init = { button, detail: clicks };
  sendPointer(pointer, { ...hit, target }, button === MAIN ? 'click' : 'auxclick', init);
  if (button === MAIN && clicks === 2) sendPointer(pointer, { ...hit, target }, 'dblclick', init);
}

module.exports = { mouseDown, mouseMove, mouseUp };
