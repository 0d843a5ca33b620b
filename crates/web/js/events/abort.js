// https://dom.spec.whatwg.org/#aborting-ongoing-activities
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { setTimer } = require('../core/loop.js');
const { EventTarget, fire } = require('./event-target.js');
const { eventHandlers } = require('./handlers.js');

/** @type {Slot<{ aborted: boolean, reason: any, steps: Set<() => void> }>} */
const signalState = slot('AbortSignal');
/** @type {Slot<AbortSignal>} */
const signalOf = slot('AbortController');

class AbortSignal extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  /** @param {any} [reason] */
  static abort(reason = undefined) {
    const signal = createSignal();
    abort(signal, reason);
    return signal;
  }

  /** @param {number} milliseconds */
  static timeout(milliseconds) {
    const signal = createSignal();
    setTimer(() => abort(signal, domError('TimeoutError', 'signal timed out')), milliseconds);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const signal = createSignal();
    for (const source of signals) {
      if (source.aborted) abort(signal, source.reason);
      else onAbort(source, () => abort(signal, source.reason));
    }
    return signal;
  }

  get aborted() {
    return signalState(this).aborted;
  }

  get reason() {
    return signalState(this).reason;
  }

  throwIfAborted() {
    if (signalState(this).aborted) throw signalState(this).reason;
  }
}

class AbortController {
  constructor() {
    signalOf.set(this, createSignal());
  }

  get signal() {
    return signalOf(this);
  }

  /** @param {any} [reason] */
  abort(reason = undefined) {
    abort(signalOf(this), reason);
  }
}

/** @returns {AbortSignal} */
function createSignal() {
  const signal = Object.create(AbortSignal.prototype);
  signalState.set(signal, { aborted: false, reason: undefined, steps: new Set() });
  return signal;
}

/**
 * @param {AbortSignal} signal
 * @param {any} reason
 */
function abort(signal, reason = domError('AbortError', 'signal is aborted without reason')) {
  const state = signalState(signal);
  if (state.aborted) return;
  state.aborted = true;
  state.reason = reason;
  for (const step of state.steps) step();
  state.steps.clear();
  fire(signal, 'abort');
}

/**
 * Runs `step` when the signal aborts, before any listener. Returns a function that withdraws it.
 * @param {AbortSignal} signal
 * @param {() => void} step
 */
function onAbort(signal, step) {
  const { steps } = signalState(signal);
  steps.add(step);
  return () => steps.delete(step);
}

eventHandlers(AbortSignal, ['abort']);
expose({ AbortController, AbortSignal });

module.exports = { AbortController, AbortSignal, onAbort };
