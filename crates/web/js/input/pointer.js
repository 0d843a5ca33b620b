// The one mouse or finger: where it is, what it is over, and the events that it sends.
// https://w3c.github.io/pointerevents/
const { lineage, send } = require('./tree.js');

/** @typedef {{ document: DomNode, target: DomNode, x: number, y: number }} Hit A point in one document's viewport. */

/**
 * @typedef {object} Pointer
 * @property {DomNode} document The top document that the pointer is in.
 * @property {number} x
 * @property {number} y
 * @property {number} buttons
 * @property {(Hit & { lineage: DomNode[] })[]} over What it is over in each frame, outermost first.
 * @property {DomNode[]} active The elements that match `:active`.
 * @property {(Hit & { mayDrag: boolean, lineage: DomNode[] }) | null} pressed
 * @property {boolean} mouseEventsPrevented A cancelled `pointerdown` holds back mouse events until the release.
 * @property {DomNode | null} capture
 * @property {DomNode | null} pendingCapture
 * @property {import('./drag.js').Drag | null} drag
 * @property {object | null} [device] What a finger's pointer events say in place of a mouse's.
 */

const MOUSE_POINTER_ID = 1;
const FINGER_POINTER_ID = 2;
const CONTROLS = new Set(['button', 'input', 'select', 'textarea', 'option']);
const WITHHELD_FROM_DISABLED = new Set(['mousedown', 'mouseup', 'click', 'dblclick', 'auxclick']);
const POINTER_EVENTS = /pointer|^(click|auxclick|contextmenu)$/;

/**
 * The pointer, which starts afresh in each top document.
 * @param {DomNode} document
 * @returns {Pointer}
 */
function pointerIn(document) {
  if (agent.pointer?.document !== document) {
    agent.pointer = {
      document,
      x: 0,
      y: 0,
      buttons: 0,
      over: [],
      active: [],
      pressed: null,
      mouseEventsPrevented: false,
      capture: null,
      pendingCapture: null,
      drag: null,
    };
  }
  return agent.pointer;
}

/**
 * What lies under the pointer in each frame, outermost first. A capturing element stands in for what is hit.
 * @param {Pointer} pointer
 */
function hitsUnder(pointer) {
  /** @type {Hit[]} */
  const hits = [];
  let { x, y } = pointer;
  /** @type {DomNode | null} */
  let document = pointer.document;
  while (document) {
    const captured = pointer.capture?.ownerDocument === document ? pointer.capture : null;
    /** @type {DomNode | null} */
    const target = captured ?? native.hitTest(document, x, y) ?? document.documentElement;
    if (!target) break;
    hits.push({ document, target, x, y });
    document = captured ? null : native.contentDocument(target);
    if (document) {
      const [left, top] = native.frameOrigin(target);
      x -= left;
      y -= top;
    }
  }
  return hits;
}

/**
 * The members that mouse and drag events share. Unlike pointer events, they have whole coordinates.
 * @param {Pointer} pointer
 * @param {{ x: number, y: number }} at
 */
function mouseInit(pointer, at) {
  return {
    clientX: Math.floor(at.x),
    clientY: Math.floor(at.y),
    screenX: Math.floor(pointer.x),
    screenY: Math.floor(pointer.y),
    buttons: pointer.buttons,
  };
}

/** @param {DomNode} target */
function isInDisabledControl(target) {
  return lineage(target).some((element) => CONTROLS.has(element.localName) && native.hasState(element, 'disabled'));
}

/**
 * Fires a mouse or pointer event. Returns false if it was cancelled.
 * @param {Pointer} pointer
 * @param {{ target: DomNode, x: number, y: number }} at
 * @param {string} type
 * @param {object} [init]
 */
function sendPointer(pointer, at, type, init) {
  if (WITHHELD_FROM_DISABLED.has(type) && isInDisabledControl(at.target)) return true;
  const common = mouseInit(pointer, at);
  if (!POINTER_EVENTS.test(type)) return send(at.target, type, 'MouseEvent', { ...common, ...init });
  const device = { pointerId: MOUSE_POINTER_ID, pointerType: 'mouse', width: 1, height: 1 };
  const exact = type.includes('pointer') && {
    clientX: at.x,
    clientY: at.y,
    button: -1,
    isPrimary: true,
    pressure: pointer.buttons ? 0.5 : 0,
  };
  return send(at.target, type, 'PointerEvent', { ...common, ...device, ...exact, ...pointer.device, ...init });
}

/**
 * https://w3c.github.io/pointerevents/#process-pending-pointer-capture
 * @param {Pointer} pointer
 */
function settleCapture(pointer) {
  if (pointer.pendingCapture && !pointer.pendingCapture.isConnected) pointer.pendingCapture = null;
  const { capture, pendingCapture } = pointer;
  if (capture === pendingCapture) return;
  pointer.capture = pendingCapture;
  const at = pointer.over.at(-1) ?? pointer;
  /** @type {(target: DomNode, type: string) => void} */
  const tell = (target, type) => sendPointer(pointer, { target, x: at.x, y: at.y }, type, { cancelable: false });
  if (capture) tell(capture.isConnected ? capture : capture.ownerDocument, 'lostpointercapture');
  if (pendingCapture) tell(pendingCapture, 'gotpointercapture');
}

module.exports = { FINGER_POINTER_ID, MOUSE_POINTER_ID, hitsUnder, mouseInit, pointerIn, sendPointer, settleCapture };
