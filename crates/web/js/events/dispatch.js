// https://dom.spec.whatwg.org/#dispatching-events
const { behaviorsOf } = require('../core/behavior.js');
const { slot } = require('../core/idl.js');
const { state } = require('./event.js');

/**
 * @typedef {{ callback: any, capture: boolean, once: boolean, passive: boolean, removed: boolean }} Listener
 * @typedef {{ holder: any, target: any, related: any }} Stop One place on an event's path, and how it sees the targets.
 */

/** @type {Slot<Record<string, Listener[]>>} */
const listenersOf = slot('Listeners');
const { invoke, isNode } = native;
const DOCUMENT = 9;
const FRAGMENT = 11;

/**
 * @param {any} target
 * @param {string} type
 * @param {Listener} listener
 */
function removeListener(target, type, listener) {
  const byType = listenersOf.peek(target);
  listener.removed = true;
  if (byType?.[type]) byType[type] = byType[type].filter((other) => other !== listener);
}

/** @param {DomNode} node */
const isShadowRoot = (node) => node.nodeType === FRAGMENT && node.host !== undefined;

/**
 * The shadow roots around a node, innermost first.
 * @param {any} node
 */
function shadowRootsAround(node) {
  const roots = [];
  for (let root = isNode(node) && node.getRootNode(); root && isShadowRoot(root); root = root.host.getRootNode())
    roots.push(root);
  return roots;
}

/**
 * https://dom.spec.whatwg.org/#retarget
 * @param {any} node
 * @param {any} viewer
 */
function retarget(node, viewer) {
  const roots = shadowRootsAround(node);
  const open = roots.length > 0 ? shadowRootsAround(viewer) : roots;
  for (const root of roots) {
    if (open.includes(root)) break;
    node = root.host;
  }
  return node;
}

/**
 * @param {any} origin
 * @param {any} event The event's state.
 * @returns {Stop[]}
 */
function pathFrom(origin, event) {
  const related = event.relatedTarget;
  if (!isNode(origin)) {
    const path = [];
    for (let holder = origin; holder; holder = parentTarget.peek(holder))
      path.push({ holder, target: origin, related });
    return path;
  }
  const holders = native.eventPath(origin, event.composed);
  const top = holders[holders.length - 1];
  const view = top.nodeType === DOCUMENT && event.type !== 'load' && agent.realmOf(top);
  if (view && view.document === top) holders[holders.length] = view.global;

  const roots = shadowRootsAround(origin);
  const relatedInShadow = related !== null && shadowRootsAround(related).length > 0;
  const path = [];
  let target = origin;
  for (let i = 0; i < holders.length; i++) {
    const holder = holders[i];
    if (roots.length > 0 && holder === roots[0].host) target = roots.shift().host;
    const seen = relatedInShadow ? retarget(related, holder) : related;
    // A move within one shadow tree is nothing to those outside it.
    if (seen === holder && holder === target && (i > 0 || seen !== related)) break;
    path[i] = { holder, target, related: seen };
  }
  return path;
}

/** @type {Slot<any>} Where an event goes next from a target that is not a node. */
const parentTarget = slot('ParentTarget');

/**
 * The first element on the path that does something when it is clicked.
 * @param {Stop[]} path
 * @param {boolean} bubbles
 */
function activationTarget(path, bubbles) {
  for (const { holder, target } of path) {
    if (!isNode(holder) || (!bubbles && holder !== target)) continue;
    const behaviors = behaviorsOf(holder).filter((hooks) => hooks.activate && (hooks.activates?.(holder) ?? true));
    if (behaviors.length > 0) return { element: holder, behaviors };
  }
  return undefined;
}

/**
 * Returns false if the event was cancelled.
 * @param {any} origin
 * @param {any} object
 * @param {any} [shownTarget] What listeners see as the target, if not `origin`.
 */
function dispatch(origin, object, shownTarget) {
  const event = state(object);
  const path = (event.path = pathFrom(origin, event));
  if (shownTarget) path[0].target = shownTarget;
  const activation = event.type === 'click' && event.button !== undefined && activationTarget(path, event.bubbles);
  const runHooks = (/** @type {string} */ name) => {
    if (activation) for (const hooks of activation.behaviors) hooks[name]?.(activation.element, object);
  };

  runHooks('beforeActivate');
  for (let i = path.length - 1; i >= 0 && !event.stopped; i--) visit(path[i], object, event, true);
  for (let i = 0; i < path.length && !event.stopped; i++) {
    if (event.bubbles || path[i].holder === path[i].target || i === 0) visit(path[i], object, event, false);
  }

  const last = path[path.length - 1];
  const hidden = !last || (isNode(last.holder) && isShadowRoot(last.holder));
  event.target = hidden ? null : last.target;
  event.relatedTarget = hidden ? null : last.related;
  event.currentTarget = event.path = null;
  event.phase = 0;
  event.stopped = event.stoppedImmediately = false;
  runHooks(event.canceled ? 'cancelActivate' : 'activate');
  return !event.canceled;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-listener-invoke
 * @param {Stop} stop
 * @param {any} object
 * @param {any} event
 * @param {boolean} capturing
 */
function visit({ holder, target, related }, object, event, capturing) {
  const listeners = listenersOf.peek(holder)?.[event.type];
  if (!listeners) return;
  event.target = target;
  event.relatedTarget = related;
  event.currentTarget = holder;
  event.phase = holder === target || holder === event.path[0].holder ? 2 : capturing ? 1 : 3;
  for (let i = 0; i < listeners.length && !event.stoppedImmediately; i++) {
    const listener = listeners[i];
    if (listener.removed || listener.capture !== capturing) continue;
    if (listener.once) removeListener(holder, event.type, listener);
    const { callback } = listener;
    const home = callback[agent.realmKey] ?? realm;
    const outer = home.currentEvent;
    home.currentEvent = object;
    event.passive = listener.passive;
    if (typeof callback === 'function') invoke(callback, holder, object);
    else invoke(() => callback.handleEvent?.(object));
    event.passive = false;
    home.currentEvent = outer;
  }
}

/**
 * The path, without what closed shadow trees hide from the current listener.
 * @param {any} event
 */
function visiblePath({ path, currentTarget }) {
  const open = shadowRootsAround(currentTarget);
  const visible = (/** @type {DomNode} */ root) => native.shadowMode(root) === 'open' || open.includes(root);
  const holders = Array.from(path ?? [], (/** @type {Stop} */ stop) => stop.holder);
  return holders.filter((holder) => shadowRootsAround(holder).every(visible));
}

module.exports = { dispatch, listenersOf, parentTarget, removeListener, retarget, visiblePath };
