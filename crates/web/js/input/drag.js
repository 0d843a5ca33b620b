// https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model
const { updateActive } = require('./hover.js');
const { hitsUnder, mouseInit, sendPointer, settleCapture } = require('./pointer.js');
const { moduleFor, send } = require('./tree.js');

/** @typedef {import('./pointer.js').Pointer} Pointer */
/** @typedef {import('./pointer.js').Hit} Hit */
/** @typedef {import('./data-transfer.js').Store} Store */
/** @typedef {{ source: DomNode, store: Store, over: Hit | null, operation: string }} Drag */

/** For each `effectAllowed`, the operations that it permits; the first is the default. */
const OPERATIONS = new Map([
  ['none', []],
  ['copy', ['copy']],
  ['move', ['move']],
  ['link', ['link']],
  ['copyLink', ['copy', 'link']],
  ['copyMove', ['copy', 'move']],
  ['linkMove', ['move', 'link']],
]);
const ALL_OPERATIONS = ['copy', 'move', 'link'];

/**
 * Fires one drag event, during which the store is open as far as its type allows.
 * @param {Pointer} pointer
 * @param {Store} store
 * @param {{ target: DomNode, x: number, y: number }} at
 * @param {string} type
 * @param {DomNode | null} [relatedTarget]
 */
function sendDrag(pointer, store, at, type, relatedTarget = null) {
  if (type === 'dragstart') store.mode = 'write';
  if (type === 'drop') store.mode = 'read';
  const dataTransfer = moduleFor(at.target, 'input/data-transfer.js').makeDataTransfer(store);
  const cancelable = type !== 'dragleave' && type !== 'dragend';
  const allowed = send(at.target, type, 'DragEvent', {
    ...mouseInit(pointer, at),
    dataTransfer,
    relatedTarget,
    cancelable,
  });
  store.mode = 'protected';
  return allowed;
}

/**
 * Begins a drag if something that was pressed is draggable and the page agrees.
 * @param {Pointer} pointer
 * @param {Hit & { lineage: DomNode[] }} pressed
 */
function startDrag(pointer, pressed) {
  const source = pressed.lineage.find((element) => element.isConnected && element.draggable);
  if (!source) return;
  const url = source.localName === 'a' ? source.href : source.localName === 'img' && source.src;
  const items = url ? ['text/uri-list', 'text/plain'].map((type) => ({ type, data: url })) : [];
  /** @type {Store} */
  const store = { items, mode: 'protected', dropEffect: 'none', effectAllowed: 'uninitialized' };
  if (!sendDrag(pointer, store, { ...pressed, target: source }, 'dragstart')) return;
  pointer.drag = { source, store, over: null, operation: 'none' };
  sendPointer(pointer, pressed, 'pointercancel', { cancelable: false });
  pointer.pendingCapture = null;
  settleCapture(pointer);
  updateActive(pointer, false);
  continueDrag(pointer, pointer.drag);
}

/**
 * @param {Pointer} pointer
 * @param {Drag} drag
 */
function continueDrag(pointer, drag) {
  const { source, store, over } = drag;
  const hit = hitsUnder(pointer).at(-1);
  if (!hit) return;
  const permitted = OPERATIONS.get(store.effectAllowed) ?? ALL_OPERATIONS;
  store.dropEffect = 'none';
  sendDrag(pointer, store, { ...hit, target: source }, 'drag');
  store.dropEffect = permitted[0] ?? 'none';
  drag.over = hit;
  if (hit.target !== over?.target) {
    sendDrag(pointer, store, hit, 'dragenter', over?.target);
    if (over) sendDrag(pointer, store, { ...hit, target: over.target }, 'dragleave', hit.target);
  }
  const accepted = !sendDrag(pointer, store, hit, 'dragover');
  drag.operation = accepted && permitted.includes(store.dropEffect) ? store.dropEffect : 'none';
}

/**
 * @param {Pointer} pointer
 * @param {Drag} drag
 */
function finishDrag(pointer, drag) {
  continueDrag(pointer, drag);
  pointer.drag = null;
  const { source, store, over, operation } = drag;
  store.dropEffect = operation;
  if (over) sendDrag(pointer, store, over, operation === 'none' ? 'dragleave' : 'drop');
  store.dropEffect = operation;
  sendDrag(pointer, store, { ...(over ?? pointer), target: source }, 'dragend');
}

module.exports = { continueDrag, finishDrag, startDrag };
