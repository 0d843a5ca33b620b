// https://w3c.github.io/IntersectionObserver/
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { invoke, onFrame, queueTask, requestFrame } = require('../core/loop.js');
const { DOMRectReadOnly } = require('./dom-rect.js');
const { defineFields, instantiate } = require('./fields.js');
const { topDocument } = require('./top-document.js');

/**
 * `targets` holds the index of the threshold that each was last found under.
 * @type {Slot<{
 *   callback: Function, root: DomNode | null, rootMargin: string, margin: number[], thresholds: readonly number[],
 *   targets: Map<DomNode, number>, queue: IntersectionObserverEntry[],
 * }>}
 */
const state = slot('IntersectionObserver');
const entryState = slot('IntersectionObserverEntry');

/** @type {Set<IntersectionObserver>} */
const observing = new Set();

class IntersectionObserverEntry {
  constructor() {
    illegal();
  }
}
defineFields(IntersectionObserverEntry, entryState, [
  'time',
  'rootBounds',
  'boundingClientRect',
  'intersectionRect',
  'isIntersecting',
  'intersectionRatio',
  'target',
]);

/**
 * https://w3c.github.io/IntersectionObserver/#parse-a-margin
 * @param {string} text
 */
function parseMargin(text) {
  const parts = text.trim() ? text.trim().split(/\s+/) : ['0px'];
  if (parts.length > 4 || !parts.every((part) => /^[+-]?\d*\.?\d+(e[+-]?\d+)?(px|%)$/i.test(part))) {
    throw domError('SyntaxError', 'rootMargin must be specified in pixels or percent.');
  }
  const [top, right = top, bottom = top, left = right] = parts;
  return [top, right, bottom, left];
}

/** @param {any} threshold */
function parseThresholds(threshold) {
  const values = typeof threshold === 'object' && threshold ? Array.from(threshold, Number) : [+threshold];
  if (values.some(Number.isNaN)) throw new TypeError('The provided double value is non-finite.');
  if (values.some((value) => value < 0 || value > 1)) throw new RangeError('Threshold values must be between 0 and 1.');
  return Object.freeze(values.length ? values.sort((a, b) => a - b) : [0]);
}

/** @param {any} target */
function requireElement(target) {
  if (!native.isNode(target) || target.nodeType !== 1) throw new TypeError("parameter 1 is not of type 'Element'.");
}

class IntersectionObserver {
  /**
   * @param {Function} callback
   * @param {any} [options]
   */
  constructor(callback, options = undefined) {
    if (typeof callback !== 'function') throw new TypeError("parameter 1 is not of type 'Function'.");
    const { root = null, rootMargin = '', threshold = 0 } = options ?? {};
    if (root !== null && !native.isNode(root)) throw new TypeError("The root is not of type '(Document or Element)'.");
    const sides = parseMargin(`${rootMargin}`);
    state.set(this, {
      callback,
      root,
      rootMargin: sides.join(' '),
      margin: sides.flatMap((side) => (side.endsWith('%') ? [0, parseFloat(side) / 100] : [parseFloat(side), 0])),
      thresholds: parseThresholds(threshold),
      targets: new Map(),
      queue: [],
    });
  }

  /** @param {DomNode} target */
  observe(target) {
    requireElement(target);
    const { targets } = state(this);
    if (targets.has(target)) return;
    targets.set(target, -1);
    observing.add(this);
    requestFrame();
  }

  /** @param {DomNode} target */
  unobserve(target) {
    requireElement(target);
    const own = state(this);
    own.targets.delete(target);
    own.queue = own.queue.filter((entry) => entryState(entry).target !== target);
    if (!own.targets.size) observing.delete(this);
  }

  disconnect() {
    state(this).targets.clear();
    state(this).queue = [];
    observing.delete(this);
  }

  takeRecords() {
    return state(this).queue.splice(0);
  }
}
defineFields(IntersectionObserver, state, ['root', 'rootMargin', 'thresholds']);

/**
 * https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
 * @param {IntersectionObserver} observer
 * @param {number} time
 */
function update(observer, time) {
  const { root, margin, thresholds, targets, queue } = state(observer);
  const against = root ?? topDocument();
  for (const [target, previous] of targets) {
    const [bounds, area, visible] = native.intersect(target, against, margin);
    const size = bounds[2] * bounds[3];
    const ratio = !visible ? 0 : size ? Math.min((visible[2] * visible[3]) / size, 1) : 1;
    const index = visible ? thresholds.findLastIndex((threshold) => threshold <= ratio) + 1 : 0;
    if (index === previous) continue;
    targets.set(target, index);
    const fields = {
      time,
      target,
      rootBounds: new DOMRectReadOnly(...area),
      boundingClientRect: new DOMRectReadOnly(...bounds),
      intersectionRect: new DOMRectReadOnly(...(visible ?? [])),
      // Chromium says so only from the lowest threshold on.
      isIntersecting: index > 0,
      intersectionRatio: ratio,
    };
    queue.push(instantiate(IntersectionObserverEntry, entryState, fields));
  }
}

onFrame('intersection', (time) => {
  for (const observer of observing) update(observer, time);
  const waiting = [...observing].filter((observer) => state(observer).queue.length);
  if (!waiting.length) return;
  queueTask(() => {
    for (const observer of waiting) {
      const { callback, queue } = state(observer);
      if (queue.length) invoke(callback, observer, queue.splice(0), observer);
    }
  });
});

expose({ IntersectionObserver, IntersectionObserverEntry });
