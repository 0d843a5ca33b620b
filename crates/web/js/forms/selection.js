// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
const { domError, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { SELECTABLE, TYPED, kindOf } = require('./input/types.js');
const { stateOf } = require('./state.js');
const { setValue } = require('./value.js');

/** @type {Slot<Set<string>>} */
const queuedEvents = slot('SelectionEvents');

/**
 * @param {DomNode} control
 * @param {string} type
 */
function queueOnce(control, type) {
  const queued = queuedEvents.peek(control) ?? queuedEvents.set(control, new Set());
  if (queued.has(type)) return;
  queued.add(type);
  queueTask(() => {
    queued.delete(type);
    fire(control, type, { bubbles: true });
  });
}

/**
 * The selection, within the value as it is now.
 * @param {DomNode} control
 */
function selectionOf(control) {
  const { start, end, direction } = stateOf(control);
  const { length } = native.controlValue(control);
  return { start: Math.min(start, length), end: Math.min(end, length), direction };
}

/**
 * Returns whether the selection changed.
 * @param {DomNode} control
 * @param {number} start
 * @param {number} end
 * @param {string | null} [direction]
 */
function moveSelection(control, start, end, direction = undefined) {
  const state = stateOf(control);
  const old = { start: state.start, end: state.end, direction: state.direction };
  state.end = Math.min(end, native.controlValue(control).length);
  state.start = Math.min(start, state.end);
  state.direction = direction === 'backward' ? direction : 'forward';
  const changed = old.start !== state.start || old.end !== state.end || old.direction !== state.direction;
  if (changed) queueOnce(control, 'selectionchange');
  return changed;
}

/** @param {DomNode} control */
const hasSelectionApi = (control) => control.localName === 'textarea' || SELECTABLE.includes(kindOf(control));

/** @param {DomNode} control */
function requireSelectionApi(control) {
  if (hasSelectionApi(control)) return;
  throw domError('InvalidStateError', `The input element's type ('${kindOf(control)}') does not support selection.`);
}

/**
 * @param {DomNode} control
 * @param {{ start: number, end: number, direction?: string | null }} selection
 */
function setRange(control, { start, end, direction }) {
  requireSelectionApi(control);
  if (moveSelection(control, start >>> 0, end >>> 0, direction)) queueOnce(control, 'select');
}

/**
 * Where the selection goes when `length` characters replace those from `start` to `end`.
 * @param {{ start: number, end: number }} old
 * @param {{ start: number, end: number, length: number }} edit
 * @param {string} mode
 */
function selectionAfter(old, { start, end, length }, mode) {
  const newEnd = start + length;
  if (mode === 'select') return { start, end: newEnd };
  if (mode === 'start') return { start, end: start };
  if (mode === 'end') return { start: newEnd, end: newEnd };
  /** @type {(position: number, ifInside: number) => number} */
  const follow = (position, ifInside) =>
    position > end ? position + newEnd - end : position > start ? ifInside : position;
  return { start: follow(old.start, start), end: follow(old.end, newEnd) };
}

/** @type {import('./mixins.js').Mixin} */
const TEXT_SELECTION = {
  get selectionStart() {
    return hasSelectionApi(this) ? selectionOf(this).start : null;
  },

  set selectionStart(start) {
    const old = selectionOf(this);
    setRange(this, { ...old, start: Number(start), end: Math.max(old.end, Number(start) >>> 0) });
  },

  get selectionEnd() {
    return hasSelectionApi(this) ? selectionOf(this).end : null;
  },

  set selectionEnd(end) {
    setRange(this, { ...selectionOf(this), end: Number(end) });
  },

  get selectionDirection() {
    return hasSelectionApi(this) ? selectionOf(this).direction : null;
  },

  set selectionDirection(direction) {
    setRange(this, { ...selectionOf(this), direction });
  },

  select() {
    if (this.localName !== 'textarea' && !TYPED.includes(kindOf(this))) return;
    if (moveSelection(this, 0, Infinity)) queueOnce(this, 'select');
    // Chromium focuses too, and copying with execCommand relies on it.
    require('../focus/focus.js').focus(this, { preventScroll: true });
  },

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} [direction]
   */
  setSelectionRange(start, end, direction = undefined) {
    setRange(this, { start, end, direction });
  },

  /**
   * @param {string} replacement
   * @param {number} [from]
   * @param {number} [to]
   */
  setRangeText(replacement, from = undefined, to = undefined, mode = 'preserve') {
    requireSelectionApi(this);
    const old = selectionOf(this);
    const [first, last] = from === undefined ? [old.start, old.end] : [from >>> 0, Number(to) >>> 0];
    if (first > last) throw domError('IndexSizeError', `The start (${first}) is larger than the end (${last}).`);
    const [value, text] = [native.controlValue(this), `${replacement}`];
    const [start, end] = [Math.min(first, value.length), Math.min(last, value.length)];
    setValue(this, value.slice(0, start) + text + value.slice(end));
    setRange(this, selectionAfter(old, { start, end, length: text.length }, mode));
  },
};

module.exports = { TEXT_SELECTION, moveSelection, selectionOf };
