// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
const { globals } = require('../core/idl.js');
const {
  clearTimer,
  invoke,
  microtask,
  now,
  onFrame,
  reportException,
  requestFrame,
  setTimer,
} = require('../core/loop.js');

/** Timers nested deeper than this wait at least 4 ms. */
const FREE_NESTING = 5;
const IDLE_PERIOD_MS = 50;

/** @type {Map<number, number>} From the page's handle to the event loop's. */
const timers = new Map();
let lastHandle = 0;
let nesting = 0;

/**
 * @param {any} handler
 * @param {any} timeout
 * @param {any[]} args
 * @param {boolean} repeats
 */
function start(handler, timeout, args, repeats) {
  const handle = ++lastHandle;
  const asked = Math.max(timeout | 0, repeats ? 1 : 0);
  const delay = asked && asked + (agent.timerLateness ?? 0);
  const source = typeof handler === 'function' ? undefined : `${handler}`;
  const arm = () => {
    const level = nesting + 1;
    const run = () => {
      if (!repeats) timers.delete(handle);
      nesting = level;
      if (source === undefined) invoke(handler, realm.global, ...args);
      else native.runScript(source, realm.document?.URL ?? realm.url);
      if (timers.has(handle)) arm();
      nesting = 0;
    };
    timers.set(handle, setTimer(run, level > FREE_NESTING ? Math.max(delay, 4) : delay, repeats));
  };
  arm();
  return handle;
}

/** @param {any} handle */
function stop(handle = 0) {
  if (timers.has(handle | 0)) clearTimer(timers.get(handle | 0));
  timers.delete(handle | 0);
}

/**
 * @param {any} callback
 * @param {string} caller
 */
function required(callback, caller) {
  if (typeof callback !== 'function')
    throw new TypeError(
      `Failed to execute '${caller}' on 'Window': The callback provided as parameter 1 is not a function.`,
    );
  return callback;
}

/** @type {Map<number, { callback: Function, cause: number[] }>} */
const frameCallbacks = new Map();
let lastFrameHandle = 0;

onFrame('callbacks', (time) => {
  const frameCause = native.cause();
  const last = lastFrameHandle;
  for (const [handle, { callback, cause }] of frameCallbacks) {
    if (handle > last) break;
    frameCallbacks.delete(handle);
    // An animation that an earlier step started is not this step's to wait for.
    native.setCause(cause);
    invoke(callback, undefined, time);
  }
  native.setCause(frameCause);
});

/** @type {(handler: any, timeout?: number, ...args: any[]) => number} */
const setTimeout = (handler, timeout = 0, ...args) => start(handler, timeout, args, false);
/** @type {(handler: any, timeout?: number, ...args: any[]) => number} */
const setInterval = (handler, timeout = 0, ...args) => start(handler, timeout, args, true);

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  frameCallbacks.set(++lastFrameHandle, {
    callback: required(callback, 'requestAnimationFrame'),
    cause: native.cause(),
  });
  requestFrame();
  return lastFrameHandle;
}

/** @type {(handle: number) => void} */
const cancelAnimationFrame = (handle) => void frameCallbacks.delete(handle | 0);

/** @param {Function} callback */
function requestIdleCallback(callback) {
  required(callback, 'requestIdleCallback');
  const run = () => {
    const end = now() + IDLE_PERIOD_MS;
    invoke(callback, undefined, { didTimeout: false, timeRemaining: () => Math.max(0, end - now()) });
  };
  return start(run, 4, [], false);
}

/** @param {() => void} callback */
const queueMicrotask = (callback) => microtask(required(callback, 'queueMicrotask'));

globals({
  cancelAnimationFrame,
  cancelIdleCallback: stop,
  clearInterval: stop,
  clearTimeout: stop,
  queueMicrotask,
  reportError: reportException,
  requestAnimationFrame,
  requestIdleCallback,
  setInterval,
  setTimeout,
});
