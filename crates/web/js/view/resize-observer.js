// https://drafts.csswg.org/resize-observer/
const { expose, illegal, slot } = require('../core/idl.js');
const { invoke, onFrame, requestFrame } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { DOMRectReadOnly } = require('./dom-rect.js');
const { defineFields, instantiate } = require('./fields.js');

/** @typedef {{ byBorder: boolean, width: number, height: number }} Observation */

/** @type {Slot<{ callback: Function, order: number, targets: Map<DomNode, Observation> }>} */
const state = slot('ResizeObserver');
const entryState = slot('ResizeObserverEntry');
const sizeState = slot('ResizeObserverSize');

/** @type {Set<ResizeObserver>} */
const observing = new Set();
let created = 0;

class ResizeObserverSize {
  constructor() {
    illegal();
  }
}
defineFields(ResizeObserverSize, sizeState, ['inlineSize', 'blockSize']);

class ResizeObserverEntry {
  constructor() {
    illegal();
  }
}
defineFields(ResizeObserverEntry, entryState, [
  'target',
  'contentRect',
  'contentBoxSize',
  'borderBoxSize',
  'devicePixelContentBoxSize',
]);

/** @param {any} target */
function requireElement(target) {
  if (!native.isNode(target) || target.nodeType !== 1) throw new TypeError("parameter 1 is not of type 'Element'.");
}

class ResizeObserver {
  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError("parameter 1 is not of type 'Function'.");
    state.set(this, { callback, order: created++, targets: new Map() });
  }

  /**
   * @param {DomNode} target
   * @param {{ box?: string }} [options]
   */
  observe(target, options = undefined) {
    requireElement(target);
    const { targets } = state(this);
    const byBorder = options?.box === 'border-box';
    if (targets.get(target)?.byBorder === byBorder) return;
    // No box has this size, so that the first observation is always reported.
    targets.set(target, { byBorder, width: -1, height: -1 });
    observing.add(this);
    requestFrame();
  }

  /** @param {DomNode} target */
  unobserve(target) {
    requireElement(target);
    const { targets } = state(this);
    targets.delete(target);
    if (!targets.size) observing.delete(this);
  }

  disconnect() {
    state(this).targets.clear();
    observing.delete(this);
  }
}

/**
 * @param {number} inlineSize
 * @param {number} blockSize
 */
const sizes = (inlineSize, blockSize) =>
  Object.freeze([instantiate(ResizeObserverSize, sizeState, { inlineSize, blockSize })]);

/**
 * Takes the target's size as reported.
 * @param {DomNode} target
 * @param {Observation} observation
 */
function makeEntry(target, observation) {
  const [x, y, width, height, borderWidth, borderHeight] = native.observedBoxes(target);
  [observation.width, observation.height] = observation.byBorder ? [borderWidth, borderHeight] : [width, height];
  return instantiate(ResizeObserverEntry, entryState, {
    target,
    contentRect: new DOMRectReadOnly(x, y, width, height),
    contentBoxSize: sizes(width, height),
    borderBoxSize: sizes(borderWidth, borderHeight),
    devicePixelContentBoxSize: sizes(Math.round(width), Math.round(height)),
  });
}

/**
 * @param {DomNode} target
 * @param {Observation} observation
 */
function hasChanged(target, { byBorder, width, height }) {
  const boxes = native.observedBoxes(target);
  const at = byBorder ? 4 : 2;
  return boxes[at] !== width || boxes[at + 1] !== height;
}

/** @param {DomNode} element */
function depthOf(element) {
  let depth = 0;
  for (let node = element; node; node = node.assignedSlot ?? node.parentNode ?? (node.nodeType === 11 && node.host))
    depth++;
  return depth;
}

/**
 * Reports the changes deeper than `limit`. Returns the shallowest depth reported, and whether any change was left out.
 * @param {number} limit
 */
function broadcast(limit) {
  let [shallowest, skipped] = [Infinity, false];
  /** @type {Map<ResizeObserver, DomNode[]>} */
  const active = new Map();
  for (const observer of observing) {
    for (const [target, observation] of state(observer).targets) {
      if (!hasChanged(target, observation)) continue;
      const depth = depthOf(target);
      skipped ||= depth <= limit;
      if (depth <= limit) continue;
      shallowest = Math.min(shallowest, depth);
      if (!active.get(observer)?.push(target)) active.set(observer, [target]);
    }
  }
  for (const [observer, changed] of [...active].sort(([a], [b]) => state(a).order - state(b).order)) {
    const { callback, targets } = state(observer);
    const entries = changed.flatMap((target) => {
      const observation = targets.get(target);
      return observation ? [makeEntry(target, observation)] : [];
    });
    if (entries.length) invoke(callback, observer, entries, observer);
  }
  return { shallowest, skipped };
}

// https://drafts.csswg.org/resize-observer/#html-event-loop
onFrame('resize', () => {
  let round = broadcast(0);
  while (round.shallowest !== Infinity) round = broadcast(round.shallowest);
  if (!round.skipped) return;
  const message = 'ResizeObserver loop completed with undelivered notifications.';
  fire(realm.global, 'error', { message, cancelable: true }, 'ErrorEvent');
  requestFrame();
});

expose({ ResizeObserver, ResizeObserverEntry, ResizeObserverSize });
