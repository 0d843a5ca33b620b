// https://dom.spec.whatwg.org/#interface-eventtarget
const { builtin, domError, expose, slot } = require('../core/idl.js');
const { dispatch, listenersOf, removeListener } = require('./dispatch.js');
const { state: eventState } = require('./event.js');

/** @type {Slot<Realm>} Set on a global object, and readable through its WindowProxy. */
const realmOfGlobal = slot('Global');
const PASSIVE_BY_DEFAULT = ['touchstart', 'touchmove', 'wheel', 'mousewheel'];

/** @param {any} receiver */
const targetOf = (receiver) => (receiver == null ? realm.global : (realmOfGlobal.peek(receiver)?.global ?? receiver));

/** @param {any} options */
const captures = (options) => (typeof options === 'object' && options !== null ? !!options.capture : !!options);

class EventTarget {
  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  addEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    const capture = captures(options);
    const { once, passive, signal } = typeof options === 'object' && options !== null ? options : NO_OPTIONS;
    if (callback == null || signal?.aborted) return;
    if (typeof callback !== 'function' && typeof callback !== 'object') {
      throw new TypeError(
        "Failed to execute 'addEventListener' on 'EventTarget': parameter 2 is not of type 'Object'.",
      );
    }
    type = `${type}`;
    const listener = {
      callback,
      capture,
      once: !!once,
      passive: !!(passive ?? isPassiveByDefault(target, type)),
      removed: false,
    };
    if (!addListener(target, type, listener)) return;
    if (signal) require('./abort.js').onAbort(signal, () => removeListener(target, type, listener));
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  removeEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    const listener = find(listenersOf.peek(target)?.[`${type}`], callback, captures(options));
    if (listener) removeListener(target, `${type}`, listener);
  }

  /** @param {any} event */
  dispatchEvent(event) {
    const failure = "Failed to execute 'dispatchEvent' on 'EventTarget':";
    const state = eventState.peek(event);
    if (!state) throw new TypeError(`${failure} parameter 1 is not of type 'Event'.`);
    if (state.path) throw domError('InvalidStateError', `${failure} The event is already being dispatched.`);
    state.trusted = false;
    return dispatch(targetOf(this), event);
  }
}

/** @type {any} */
const NO_OPTIONS = {};

/**
 * @param {any} target
 * @param {string} type
 */
function isPassiveByDefault(target, type) {
  if (!PASSIVE_BY_DEFAULT.includes(type) || !realm.document) return false;
  return [realm.global, realm.document, realm.document.documentElement, realm.document.body].includes(target);
}

/**
 * @param {import('./dispatch.js').Listener[] | undefined} list
 * @param {any} callback
 * @param {boolean} capture
 */
function find(list, callback, capture) {
  for (let i = 0; i < list?.length; i++)
    if (list[i].callback === callback && list[i].capture === capture) return list[i];
  return undefined;
}

/** @param {typeof realm} owner @param {any} target */
function watchSize(owner, target) {
  if (target === owner.global && owner.navigable?.parent) owner.require('view/frame-events.js').watchSize();
}

/**
 * Returns false for a duplicate. Lists are replaced, never changed, so a dispatch in progress needs no copy.
 * @param {any} target
 * @param {string} type
 * @param {import('./dispatch.js').Listener} listener
 */
function addListener(target, type, listener) {
  const byType = listenersOf.peek(target) ?? listenersOf.set(target, Object.create(null));
  const list = byType[type];
  if (find(list, listener.callback, listener.capture)) return false;
  byType[type] = list ? [...list, listener] : [listener];
  if (!list && native.isNode(target)) native.noteListener(target, type);
  if (!list && type === 'resize') watchSize(agent.realmOf(target), target);
  return true;
}

/**
 * Adds a listener of the engine's own, and returns a function that removes it.
 * @param {any} target
 * @param {string} type
 * @param {(event: any) => void} callback
 */
function listen(target, type, callback, capture = false) {
  const listener = { callback, capture, once: false, passive: false, removed: false };
  addListener(target, type, listener);
  return () => removeListener(target, type, listener);
}

/**
 * A trusted event.
 * @param {string} interfaceName
 * @param {string} type
 * @param {object} [init]
 */
function createEvent(interfaceName, type, init) {
  const event = new (builtin(interfaceName))(type, init);
  eventState(event).trusted = true;
  return event;
}

/**
 * Dispatches a trusted event. Returns false if it was cancelled.
 * @param {any} target
 * @param {string} type
 * @param {object} [init]
 */
const fire = (target, type, init, interfaceName = 'Event') => dispatch(target, createEvent(interfaceName, type, init));

/**
 * @param {any} target
 * @param {string} type
 */
const hasListeners = (target, type) => listenersOf.peek(target)?.[type]?.length > 0;

/** @param {any} target */
function removeAllListeners(target) {
  for (const list of Object.values(listenersOf.peek(target) ?? {}))
    for (const listener of list) listener.removed = true;
  listenersOf.set(target, undefined);
  slot('EventHandlers').set(target, undefined);
}

expose({ EventTarget });

module.exports = {
  EventTarget,
  createEvent,
  dispatch,
  fire,
  hasListeners,
  listen,
  realmOfGlobal,
  removeAllListeners,
  targetOf,
};
