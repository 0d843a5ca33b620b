// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
const { inspect } = require('./inspect.js');
const { positionIn, stackOf } = require('./stack.js');
const { noteFailure } = require('./unsupported.js');

let reporting = false;
/** @type {Map<Promise<any>, { reason: any, task: number }>} */
const unhandled = new Map();
const announced = new WeakSet();

/**
 * Returns false if the page cancelled the event.
 * @param {string} type
 * @param {object} init
 * @param {string} interfaceName
 */
function tellPage(type, init, interfaceName) {
  if (!agent.realms.has(realm)) return true;
  return require('../events/event-target.js').fire(realm.global, type, { cancelable: true, ...init }, interfaceName);
}

/** @param {any} error */
function reportException(error) {
  const stack = stackOf(error);
  noteFailure(error, native.taskNumber());
  const { url: filename, line: lineno, column: colno } = positionIn(stack);
  announce({ message: `Uncaught ${inspect(error)}`, error, filename, lineno, colno }, stack);
}

/**
 * Tells the page, then a worker's owner, then the runner, until one of them deals with it.
 * @param {{ message: string, [field: string]: any }} init
 * @param {string} stack
 */
function announce(init, stack) {
  if (!reporting) {
    reporting = true;
    try {
      if (!tellPage('error', init, 'ErrorEvent') || realm.forwardError?.(init, stack)) return;
    } finally {
      reporting = false;
    }
  }
  native.emit({ exception: { message: init.message, stack } });
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
 * @param {Promise<any>} promise
 * @param {any} reason
 * @param {boolean} handled
 */
function trackRejection(promise, reason, handled) {
  if (!handled) {
    if (unhandled.size === 0) native.schedule(announceRejections);
    unhandled.set(promise, { reason, task: native.taskNumber() });
  } else if (!unhandled.delete(promise) && announced.delete(promise)) {
    native.schedule(() =>
      tellPage('rejectionhandled', { promise, reason, cancelable: false }, 'PromiseRejectionEvent'),
    );
  }
}

function announceRejections() {
  const rejections = [...unhandled];
  unhandled.clear();
  for (const [promise, { reason, task }] of rejections) {
    announced.add(promise);
    noteFailure(reason, task);
    if (tellPage('unhandledrejection', { promise, reason }, 'PromiseRejectionEvent')) {
      native.emit({ exception: { message: `Uncaught (in promise) ${inspect(reason)}`, stack: stackOf(reason) } });
    }
  }
}

module.exports = { announce, reportException, trackRejection };
