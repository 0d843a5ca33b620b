// This realm's view of the event loop: https://html.spec.whatwg.org/multipage/webappapis.html#event-loops

/** The steps of a rendering frame, in order. */
const PHASES = ['scroll', 'media', 'animations', 'callbacks', 'resize', 'intersection', 'focus'];

/** @type {((time: number) => void)[][]} */
const frameSteps = PHASES.map(() => /** @type {any[]} */ ([]));
const then = Function.prototype.call.bind(Promise.prototype.then);
const resolved = Promise.resolve();
// `then` looks here for the class of its result, which pages may have changed on the prototype.
Object.defineProperty(resolved, 'constructor', { value: undefined });

/** @type {(task: () => void) => void} */
const queueTask = (task) => void native.schedule(task);

/** @param {() => void} job */
function microtask(job) {
  then(resolved, () => {
    try {
      job();
    } catch (error) {
      reportException(error);
    }
  });
}

/** @param {any} error */
const reportException = (error) => require('./errors.js').reportException(error);

/** @param {string} text */
const warn = (text) => native.emit({ console: { level: 'warn', text } });

/** Milliseconds since this realm's navigation began. */
const now = () => native.clock() - (realm.timeOrigin ?? 0);

/**
 * @param {string} phase
 * @param {(time: number) => void} step
 */
function onFrame(phase, step) {
  frameSteps[PHASES.indexOf(phase)].push(step);
}

/** https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering */
function runFrame() {
  const time = now();
  for (const steps of frameSteps) {
    for (const step of steps) {
      try {
        step(time);
      } catch (error) {
        reportException(error);
      }
    }
  }
}

/** Runs waiting microtasks, unless page code is on the stack. */
const checkpoint = () => native.invoke(Function.prototype);

module.exports = {
  checkpoint,
  clearTimer: native.unschedule,
  invoke: native.invoke,
  microtask,
  now,
  onFrame,
  queueTask,
  reportException,
  requestFrame: native.requestFrame,
  runFrame,
  setTimer: native.schedule,
  warn,
};
