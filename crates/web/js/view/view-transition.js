// https://drafts.csswg.org/css-view-transitions/. Nothing is drawn, so a transition ends as soon as its update has.
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { invoke, onFrame, queueTask, requestFrame } = require('../core/loop.js');
const { defineFields, instantiate } = require('./fields.js');

/** @type {Slot<{ skip(): void }>} */
const state = slot('ViewTransition');
/** @type {(() => void)[]} The updates that wait for the frame in which the old state would be captured. */
const waiting = [];

onFrame('focus', () => waiting.splice(0).forEach(queueTask));

class ViewTransition {
  constructor() {
    illegal();
  }

  skipTransition() {
    state(this).skip();
  }
}
defineFields(ViewTransition, state, ['updateCallbackDone', 'ready', 'finished', 'types']);

/**
 * @param {Slot<ViewTransition | null>} activeOf
 * @param {DomNode} document
 * @param {any} options The update, or an object with it.
 */
function startTransition(activeOf, document, options) {
  const { update, types } = typeof options === 'function' ? { update: options, types: undefined } : (options ?? {});
  const [updated, ready, finished] = Array.from({ length: 3 }, () => Promise.withResolvers());
  const leave = () => activeOf.peek(document) === transition && activeOf.set(document, null);
  const skip = () => (leave(), ready.reject(domError('AbortError', 'Transition was skipped')));
  const promises = { updateCallbackDone: updated.promise, ready: ready.promise, finished: finished.promise };
  const transition = instantiate(ViewTransition, state, { ...promises, types: new Set(types), skip });
  // A failed update is reported once.
  for (const { promise } of [ready, finished]) promise.catch(() => {});

  const run = async () => {
    try {
      await update?.();
      updated.resolve(undefined);
      ready.resolve(undefined);
      queueTask(() => (leave(), finished.resolve(undefined)));
    } catch (error) {
      leave();
      for (const { reject } of [updated, ready, finished]) reject(error);
    }
  };
  activeOf.peek(document)?.skipTransition();
  activeOf.set(document, transition);
  waiting.push(() => invoke(run));
  requestFrame();
  return transition;
}

expose({ ViewTransition });

module.exports = { startTransition };
