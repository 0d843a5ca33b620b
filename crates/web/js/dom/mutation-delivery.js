// The microtask that delivers mutation records and `slotchange`: https://dom.spec.whatwg.org/#notify-mutation-observers
const { microtask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');

/**
 * An observer may watch the nodes of another realm, so this is shared by all.
 * @type {{ deliverers: Map<number, () => void>, lastId: number, pending: Set<number>, slots: Set<DomNode>, queued: boolean }}
 */
const shared = (agent.mutations ??= { deliverers: new Map(), lastId: 0, pending: new Set(), slots: new Set(), queued: false });

function schedule() {
  if (shared.queued) return;
  shared.queued = true;
  microtask(notify);
}

function notify() {
  const observers = [...shared.pending].sort((a, b) => a - b);
  const slots = [...shared.slots];
  shared.queued = false;
  shared.pending.clear();
  shared.slots.clear();
  for (const id of observers) shared.deliverers.get(id)?.();
  for (const slot of slots) fire(slot, 'slotchange', { bubbles: true });
}

/** @param {number} id */
function recordsQueued(id) {
  shared.pending.add(id);
  schedule();
}

/** @param {DomNode} slot */
function slotChanged(slot) {
  shared.slots.add(slot);
  schedule();
}

/** Observers are notified in the order of their numbers. */
const nextObserverId = () => ++shared.lastId;

module.exports = { deliverers: shared.deliverers, nextObserverId, recordsQueued, slotChanged };
