// One finger on a touch screen, with Chromium's events in its order: https://w3c.github.io/touch-events/
const { updateHover } = require('./hover.js');
const { pressDefault, slideDefault } = require('./mouse-defaults.js');
const { FINGER_POINTER_ID, hitsUnder, pointerIn, sendPointer, settleCapture } = require('./pointer.js');
const { lineage, moduleFor, send } = require('./tree.js');

/** @typedef {import('./pointer.js').Pointer} Pointer */
/** @typedef {import('./pointer.js').Hit} Hit */

/**
 * @typedef {object} Contact
 * @property {Hit} start
 * @property {number[]} origin Where the viewport of its frame is in the tab's.
 * @property {boolean} moved It went too far for a tap.
 * @property {boolean} claimed The page cancelled a touch event, so the browser makes nothing of it.
 * @property {boolean} panning The browser has taken it for scrolling, and pointer events have ended.
 */

/** How far a finger may slip in a tap. */
const SLOP = 15;
const [MAIN, SECONDARY] = [0, 2];
const FINGER = { pointerId: FINGER_POINTER_ID, pointerType: 'touch', button: MAIN };
const PRESSING = { ...FINGER, width: 2, height: 2, pressure: 1 };
const UNOBSERVABLE_OUTSIDE = { bubbles: false, cancelable: false, composed: false };

/** @type {Contact | null} */
let contact = null;

/**
 * Pointer events go to what captures them, which at first is what was touched.
 * @param {Pointer} pointer
 * @param {Contact} touching
 */
function place(pointer, { origin, start }) {
  const target = pointer.capture ?? hitsUnder(pointer).at(-1)?.target ?? start.target;
  return { ...start, target, x: pointer.x - origin[0], y: pointer.y - origin[1] };
}

/**
 * Returns false if it was cancelled.
 * @param {Pointer} pointer
 * @param {Contact} touching
 * @param {string} type
 */
function sendTouch(pointer, touching, type) {
  const { document, target } = touching.start;
  const { Touch, makeTouchList } = moduleFor(document, 'events/touch.js');
  const [{ x, y }, [left, top]] = [place(pointer, touching), native.scrollOffset(document)];
  const where = { clientX: x, clientY: y, pageX: x + left, pageY: y + top, screenX: pointer.x, screenY: pointer.y };
  const touch = new Touch({ identifier: 0, target, radiusX: 1, radiusY: 1, force: 1, ...where });
  const remaining = type === 'touchend' ? [] : [touch];
  return send(target, type, 'TouchEvent', {
    touches: makeTouchList(remaining),
    targetTouches: makeTouchList(remaining),
    changedTouches: makeTouchList([touch]),
    cancelable: !touching.panning,
  });
}

/**
 * Returns whether mouse events may follow.
 * @param {Pointer} pointer
 * @param {Hit} hit
 */
function beginPointer(pointer, hit) {
  Object.assign(pointer, { buttons: 1, device: PRESSING, pendingCapture: hit.target });
  sendPointer(pointer, hit, 'pointerover');
  for (const target of lineage(hit.target).reverse()) {
    sendPointer(pointer, { ...hit, target }, 'pointerenter', UNOBSERVABLE_OUTSIDE);
  }
  return sendPointer(pointer, hit, 'pointerdown');
}

/**
 * @param {Pointer} pointer
 * @param {Contact} touching
 * @param {'pointerup' | 'pointercancel'} type
 */
function endPointer(pointer, touching, type) {
  Object.assign(pointer, { buttons: 0, device: FINGER });
  settleCapture(pointer);
  const at = place(pointer, touching);
  sendPointer(pointer, at, type, { cancelable: type === 'pointerup' });
  pointer.pendingCapture = null;
  settleCapture(pointer);
  sendPointer(pointer, at, 'pointerout');
  for (const target of lineage(at.target))
    sendPointer(pointer, { ...at, target }, 'pointerleave', UNOBSERVABLE_OUTSIDE);
}

/**
 * https://w3c.github.io/pointerevents/#the-touch-action-css-property
 * @param {DomNode} target
 * @param {string} axis
 */
function mayPan(target, axis) {
  const allows = new RegExp(`auto|manipulation|pan-${axis}|^$`);
  const view = target.ownerDocument.defaultView;
  return lineage(target).every((element) =>
    allows.test(view.getComputedStyle(element).getPropertyValue('touch-action')),
  );
}

/**
 * Scrolls the innermost box that can go that way.
 * @param {Hit} start
 * @param {number} across
 * @param {number} down
 */
function pan({ document, target }, across, down) {
  const scrolls = (/** @type {DomNode} */ element) =>
    /auto|scroll/.test(document.defaultView.getComputedStyle(element).overflow);
  [...lineage(target).filter(scrolls), document].some((node) => {
    const [left, top] = native.scrollOffset(node);
    native.scrollTo(node, left - across, top - down);
    return `${native.scrollOffset(node)}` !== `${[left, top]}`;
  });
}

/**
 * The mouse events by which a page that knows nothing of touch hears of a tap.
 * @param {Pointer} pointer
 * @param {number} clicks
 */
function tap(pointer, clicks) {
  pointer.device = null;
  const hit = updateHover(pointer);
  if (!hit) return;
  if (!pointer.mouseEventsPrevented) {
    sendPointer(pointer, hit, 'mousemove');
    if (sendPointer(pointer, hit, 'mousedown', { buttons: 1, detail: clicks })) pressDefault(hit, hit.lineage, clicks);
    sendPointer(pointer, hit, 'mouseup', { detail: clicks });
  }
  if (!hit.target.isConnected) return;
  moduleFor(hit.target, 'html/close.js').lightDismiss(hit.target, hit);
  sendPointer(pointer, hit, 'click', { ...FINGER, detail: clicks });
  if (clicks === 2) sendPointer(pointer, hit, 'dblclick', { detail: clicks });
}

/**
 * Above the screen a finger causes nothing.
 * @param {number} x
 * @param {number} y
 */
function mouseMove(x, y) {
  const pointer = pointerIn(realm.document);
  const [across, down] = [x - pointer.x, y - pointer.y];
  Object.assign(pointer, { x, y });
  if (!contact || (across === 0 && down === 0)) return;
  const { start, origin } = contact;
  const [fromX, fromY] = [Math.abs(x - origin[0] - start.x), Math.abs(y - origin[1] - start.y)];
  if (!contact.panning) {
    pointer.device = { ...PRESSING, button: -1 };
    settleCapture(pointer);
    sendPointer(pointer, place(pointer, contact), 'pointermove', { movementX: across, movementY: down });
  }
  if (!contact.moved && Math.hypot(fromX, fromY) <= SLOP) return;
  const isFirst = !contact.moved;
  contact.moved = true;
  if (!sendTouch(pointer, contact, 'touchmove')) contact.claimed = true;
  if (contact.claimed || slideDefault(start.target, place(pointer, contact))) return;
  if (isFirst && mayPan(start.target, fromX > fromY ? 'x' : 'y')) {
    contact.panning = true;
    endPointer(pointer, contact, 'pointercancel');
  }
  if (contact.panning) pan(start, across, down);
}

function mouseDown() {
  const pointer = pointerIn(realm.document);
  const start = hitsUnder(pointer).at(-1);
  if (!start) return;
  const origin = [pointer.x - start.x, pointer.y - start.y];
  contact = { start, origin, moved: false, claimed: false, panning: false };
  pointer.mouseEventsPrevented = !beginPointer(pointer, start);
  contact.claimed = !sendTouch(pointer, contact, 'touchstart');
}

/**
 * @param {number} button The secondary one stands for a long press.
 * @param {number} clicks
 */
function mouseUp(button, clicks) {
  const [pointer, touching] = [pointerIn(realm.document), contact];
  contact = null;
  if (!touching) return;
  const isGesture = !touching.claimed && !touching.moved;
  if (isGesture && button === SECONDARY) sendPointer(pointer, touching.start, 'contextmenu', { button: -1 });
  if (!touching.panning) endPointer(pointer, touching, 'pointerup');
  if (sendTouch(pointer, touching, 'touchend') && isGesture && button === MAIN) tap(pointer, clicks);
}

module.exports = { mouseDown, mouseMove, mouseUp };
